from typing import Any

from django.contrib.admin import AdminSite
from django.contrib.auth.forms import AuthenticationForm
from django.http import HttpRequest
from django.urls import URLPattern, URLResolver, include, path
from django.utils.translation import gettext_lazy as _

from tournaments.accounts.selectors import users_named
from tournaments.admin import printouts
from tournaments.admin.lists import PlayerAdmin, TournamentAdmin
from tournaments.admin.urls import ROUTES
from tournaments.clubs.models import Player
from tournaments.models import Tournament

ACCOUNT_PAGES = {"login", "logout", "password_change", "password_change_done"}


class SignInForm(AuthenticationForm):
    def clean_username(self) -> str:
        """The name as it is stored, so that all its spellings share one count of failures."""
        typed: str = self.cleaned_data["username"]
        names = users_named(typed)
        return names[0] if len(names) == 1 else typed.casefold()


class Site(AdminSite):
    """Open to every active user. What each one finds there follows from their memberships."""

    site_header = site_title = "Boneyard"
    index_title = _("Your clubs")
    enable_nav_sidebar = False
    final_catch_all_view = False
    login_form = SignInForm
    login_template = "admin/sign_in.html"
    password_change_template = "admin/password.html"
    password_change_done_template = "admin/password.html"

    def __init__(self, name: str = "admin") -> None:
        super().__init__(name)
        self.register(Player, PlayerAdmin)
        self.register(Tournament, TournamentAdmin)

    def has_permission(self, request: HttpRequest) -> bool:
        return request.user.is_active

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        return []

    def get_urls(self) -> list[URLResolver | URLPattern]:
        """Of the stock routes, none that deletes, autocompletes or finds a row by its type."""
        stock = [url for url in super().get_urls() if getattr(url, "name", "") in ACCOUNT_PAGES]
        return [
            *stock,
            *(path(at, self.admin_view(page.as_view()), name=name) for at, page, name in ROUTES),
            path("players/", include(self.get_model_admin(Player).urls)),
            path("tournaments/", include(self.get_model_admin(Tournament).urls)),
            path("tournaments/", include(printouts.urlpatterns)),
        ]
