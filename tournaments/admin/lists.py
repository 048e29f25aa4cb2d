"""The stock change lists, for searching and sorting. Each holds one club's rows, read-only."""

from typing import Any, TypeVar

from django.contrib import admin
from django.contrib.admin.views.main import ChangeList
from django.core.paginator import Page
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from tournaments.admin.pages import at, unreadable_form
from tournaments.clubs.identity import identify
from tournaments.clubs.models import Club, Player
from tournaments.clubs.names import is_found
from tournaments.clubs.selectors import alphabetical, organised_clubs
from tournaments.models import Tournament
from tournaments.presenters.dates import event_day
from tournaments.presenters.regions import rating_of
from tournaments.selectors.tournaments import WHEN

Listed = TypeVar("Listed", bound=Model)


class ClubFilter(admin.SimpleListFilter):
    title = _("club")
    parameter_name = "club"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return list(organised_clubs(identify(request)).values_list("slug", "name"))

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(club__slug=self.value())


class StatusFilter(admin.SimpleListFilter):
    title = _("status")
    parameter_name = "status"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return Tournament.Status.choices

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(status=self.value()) if self.value() else queryset


class KindFilter(admin.SimpleListFilter):
    title = _("kind of player")
    parameter_name = "kind"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [("people", _("People")), ("bots", _("Bots"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        kinds = {"people": queryset.filter(bot=""), "bots": queryset.exclude(bot="")}
        return kinds.get(self.value() or "", queryset)


class ClubChangeList(ChangeList):
    @property
    def page(self) -> Page[Any]:
        page: Page[Any] = self.paginator.get_page(self.page_num)
        return page

    @property
    def choosers(self) -> list[Any]:
        """The filters beside the search box. The club is chosen in the heading."""
        return [each for each in self.filter_specs if not isinstance(each, ClubFilter)]

    @property
    def is_narrowed(self) -> bool:
        return any(each.value() for each in self.choosers)

    def url_for_result(self, result: Model) -> str:
        return at("player" if isinstance(result, Player) else "control", result.pk)


class Alphabetical(ClubChangeList):
    """Sorts names itself, since a database may file Ángel and “de la Cruz” after Zoe."""

    def get_results(self, request: HttpRequest) -> None:
        super().get_results(request)
        column = self.queryset.query.order_by[0]
        if column not in ("name", "-name"):
            return
        rows = alphabetical(self.queryset)
        if column == "-name":
            rows.reverse()
        self.result_list = rows[(self.page.number - 1) * self.list_per_page :][: self.list_per_page]


class ClubList(admin.ModelAdmin[Listed]):
    actions = None
    empty_value_display = ""
    list_max_show_all = 0
    change_list_template = "admin/list.html"
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False

    def get_urls(self) -> list[URLPattern]:
        return [url for url in super().get_urls() if str(url.name).endswith("_changelist")]

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return Alphabetical

    def get_queryset(self, request: HttpRequest) -> QuerySet[Listed]:
        return super().get_queryset(request).filter(club__in=organised_clubs(identify(request)))

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Listed], search_term: str
    ) -> tuple[QuerySet[Listed], bool]:
        """Search by the rule for names, which no database has: “sorensen” finds Sørensen."""
        if not search_term:
            return queryset, False
        rows = queryset.values_list("pk", *self.search_fields)
        found = [key for key, *texts in rows if is_found(search_term, *texts)]
        return queryset.filter(pk__in=found), False

    def lookup_allowed(self, lookup: str, value: Any, request: HttpRequest | None = None) -> bool:
        """Allow only our filters. A stock list would filter on any column, such as a lot's seed."""
        return lookup in ("club", "status", "kind")

    def has_view_permission(self, request: HttpRequest, obj: Listed | None = None) -> bool:
        return True

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Listed | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Listed | None = None) -> bool:
        return False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if "%00" in request.get_full_path():
            raise unreadable_form()
        clubs = organised_clubs(identify(request))
        if slug := request.GET.get("club"):
            club: Club | None = get_object_or_404(clubs, slug=slug)
            return super().changelist_view(request, {"club": club, "tab": self.opts.model_name})
        club = clubs.first()
        return redirect(f"{request.path}?club={club.slug}" if club else at("index"))


class PlayerAdmin(ClubList[Player]):
    list_display = ("shown_name", "member_number", "email", "short_rating", "tag_list", "kind")
    search_fields = ("name", "member_number", "email")
    list_select_related = ("club",)
    list_filter = (ClubFilter, KindFilter)

    @admin.display(description=_("name"), ordering="name")
    def shown_name(self, player: Player) -> str:
        return player.label

    @admin.display(description=_("rating"), ordering="rating")
    def short_rating(self, player: Player) -> str:
        return rating_of(player)

    @admin.display(description=_("Tags"))
    def tag_list(self, player: Player) -> str:
        return ", ".join(player.tags)

    @admin.display(description="", ordering="bot")
    def kind(self, player: Player) -> str:
        label = player.get_bot_display() or (_("Organiser") if player.user_id else "")
        return format_html('<span class="badge">{}</span>', label) if label else ""


class TournamentAdmin(ClubList[Tournament]):
    list_display = ("name", "day", "status", "copy")
    search_fields = ("name",)
    list_select_related = ("club",)
    list_filter = (ClubFilter, StatusFilter)
    ordering = (WHEN.desc(nulls_first=True), "-created_at")

    @admin.display(description=_("date"), ordering=WHEN)
    def day(self, tournament: Tournament) -> str:
        return event_day(tournament, "short")  # fits a phone

    @admin.display(description="")
    def copy(self, tournament: Tournament) -> str:
        return format_html('<a href="{}">{}</a>', at("copy", tournament.id), _("Copy"))
