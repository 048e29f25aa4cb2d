from django.contrib.admin.apps import SimpleAdminConfig


class AdminConfig(SimpleAdminConfig):
    """Discovers nothing, so that no installed package adds pages that are not scoped to a club."""

    default_site = "tournaments.admin.site.Site"
