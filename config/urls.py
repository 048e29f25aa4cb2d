from django.contrib import admin
from django.urls import URLPattern, URLResolver, include, path
from django.views.i18n import JavaScriptCatalog, set_language

from config.http import api_docs, health, problems

api: list[URLPattern | URLResolver] = [
    path("schema/", api_docs.schema, name="schema"),
    path("docs/", api_docs.DocsPage.as_view(), name="api-docs"),
    path("", include("tournaments.matches.api.urls")),
    path("", include("tournaments.clubs.api")),
    path("", include("tournaments.api.urls")),
    path("", include("tournaments.seasons.api")),
    path("", include("tournaments.webhooks.api")),
    path("", include("tournaments.mail.api")),
    path("", include("tournaments.offers.api")),
]

urlpatterns = [
    path("healthz", health.healthz, name="healthz"),
    path("api/v1/", include(api)),
    path("admin/", admin.site.urls),
    path("language/", set_language, name="set_language"),
    path("language/catalog.js", JavaScriptCatalog.as_view(), name="javascript-catalog"),
    path("", include("tournaments.web.urls")),
    path("", include("tournaments.mail.pages")),
    path("", include("tournaments.seasons.pages")),
    path("", include("tournaments.matches.page_urls")),
]

handler400 = handler403 = handler404 = problems.client_error
handler500 = problems.server_error
