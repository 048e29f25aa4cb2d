"""A club's players, and their ways in."""

from collections.abc import Sequence

from django import forms
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournaments import selectors, services
from tournaments.accounts.callers import Caller
from tournaments.admin.pages import (
    AdminPage,
    Context,
    as_id,
    at,
    players_list,
    shareable,
    values_of,
)
from tournaments.admin.scopes import ClubPage
from tournaments.admin.typed_names import near_miss
from tournaments.clubs.lists.cells import MAX_EMAIL, MAX_MEMBER_NUMBER
from tournaments.clubs.models import Bot, Player
from tournaments.clubs.names import MAX_NAME, NameIndex, label, typed_tags
from tournaments.clubs.selectors import (
    alphabetical,
    organised_clubs,
    own_players,
    revocable_credentials,
    roll_of,
)
from tournaments.clubs.services.clubs import lock_club
from tournaments.clubs.services.credentials import revoke_credential
from tournaments.clubs.services.players import add_player, change_player
from tournaments.mail.selectors import subscription_of, topics_in_words
from tournaments.mail.services.subscribing import stop_mail
from tournaments.matches.services.access import claim_player, issue_access, release_player
from tournaments.presenters.downloads import download, languages


class TagsField(forms.CharField):
    def prepare_value(self, value: str | list[str] | None) -> str | None:
        return ", ".join(value) if isinstance(value, list) else value

    def clean(self, value: str | None) -> list[str]:
        return typed_tags(super().clean(value))


class PlayerForm(forms.Form):
    name = forms.CharField(label=gettext_lazy("Name"), max_length=MAX_NAME)
    member_number = forms.CharField(
        label=gettext_lazy("Member number"), max_length=MAX_MEMBER_NUMBER, required=False
    )
    email = forms.CharField(label=gettext_lazy("E-mail"), max_length=MAX_EMAIL, required=False)
    rating = forms.FloatField(
        label=gettext_lazy("Rating"), help_text=gettext_lazy("For seeding."), required=False
    )
    tags = TagsField(
        label=gettext_lazy("Tags"),
        help_text=gettext_lazy("Such as “women, 70+”. Each gets public standings of its own."),
        required=False,
    )


class NewPlayerForm(PlayerForm):
    bot = forms.ChoiceField(
        label=gettext_lazy("Played by"),
        choices=[("", gettext_lazy("A person")), *Bot.choices],
        help_text=gettext_lazy("A table with a bot is always played online."),
        required=False,
    )


class MergeForm(forms.Form):
    into = forms.TypedChoiceField(label=gettext_lazy("The same person as"), coerce=as_id)

    def offer(self, duplicate: Player, others: Sequence[Player]) -> None:
        """Offer the other players, with the likeliest first."""
        alike = NameIndex(others, lambda player: [player.name]).alike(duplicate.name)
        choices = [(str(player.id), player.label) for player in dict.fromkeys([*alike, *others])]
        self.fields["into"].choices = [("", ""), *choices]  # type: ignore[attr-defined]


class NewPlayer(ClubPage):
    template = "new_player"

    def context(self) -> Context:
        return {"tab": "player", "form": self.form("save", NewPlayerForm)}

    def do_save(self) -> None:
        values = self.cleaned(self.form("save", NewPlayerForm))
        lock_club(self.club)
        if doubt := self._doubt(values["name"]):
            self.ask(_("Add another"), doubt)
        player = add_player(self.caller, self.club, **values)
        self.done(_("Added %(name)s.") % {"name": player.label})

    def _doubt(self, name: str) -> str | None:
        everyone, merged = roll_of(self.club)
        present = [player for player in everyone if not player.anonymised]
        players = NameIndex(present, lambda each: [each.name], lambda each: merged[each.id])
        if same := players.named(name):
            sentence = _("The club already has a player called %(name)s.")
            return sentence % {"name": label(same[0].name)}
        return near_miss(name, alike) if (alike := players.alike(name)) else None


class PlayerPage(AdminPage):
    template = "player"

    def load(self) -> None:
        players = Player.objects.filter(club__in=organised_clubs(self.caller))
        self.player = get_object_or_404(
            players.select_related("club", "user"), id=self.kwargs["player_id"]
        )

    def context(self) -> Context:
        return {
            "tab": "player",
            "club": self.player.club,
            "player": self.player,
            "form": self._form(),
            "seen": self.seen(self._values()),
            "plays": own_players(Caller(self.caller.user)).filter(club=self.player.club).exists(),
            "tokens": revocable_credentials(self.caller).filter(player=self.player),
            "merge": self._merge_form(),
            "is_unused": selectors.is_unused(self.player),
            "mail": self._mail(),
        }

    def _mail(self) -> list[str]:
        if not settings.SENDS_MAIL:
            return []
        subscription = subscription_of(self.caller, self.player)
        return topics_in_words(subscription) if subscription.confirmed else []

    def do_stop_mail(self) -> None:
        stop_mail(self.caller, self.player)

    def _values(self) -> Context:
        return values_of(self.player, PlayerForm)

    def _form(self) -> PlayerForm:
        return self.form("save", PlayerForm, initial=self._values())

    def do_save(self) -> str:
        values = self.cleaned(self._form())
        lock_club(self.player.club)
        self.player.refresh_from_db()
        self.mind_changes(self._values())
        change_player(self.caller, self.player, **values)
        self.done(_("Saved."))
        return players_list(self.player.club)

    def _merge_form(self) -> MergeForm:
        form = self.form("merge", MergeForm)
        others = self.player.club.players.filter(bot=self.player.bot, anonymised=False)
        form.offer(self.player, alphabetical(others.exclude(id=self.player.id)))
        return form

    def do_merge(self) -> str:
        into = self.player.club.players.get(id=self.cleaned(self._merge_form())["into"])
        names = {"duplicate": self.player.label, "name": into.label}
        sentence = _(
            "%(name)s gets the entries and results of %(duplicate)s, who is removed from the club. "
            "This cannot be undone."
        )
        services.merge_player(self.caller, self.player, into.id)
        self.ask(_("Merge"), sentence % names)  # last, so that a refusal comes before the question
        self.done(_("Merged %(duplicate)s into %(name)s.") % names)
        return at("player", into.id)

    def do_delete(self) -> str:
        names = {"name": self.player.label}
        self.ask(_("Delete"), _("%(name)s will be deleted. This cannot be undone.") % names)
        services.delete_player(self.caller, self.player)
        self.done(_("Deleted %(name)s.") % names)
        return players_list(self.player.club)

    def do_claim(self) -> None:
        claim_player(self.caller, self.player)

    def do_release(self) -> None:
        release_player(self.caller, self.player)

    def do_link(self) -> None:
        if self.player.credentials.working().exists():
            sentence = _("The link, card or phone that %(name)s uses now will stop working.")
            self.ask(_("Make a new link"), sentence % {"name": self.player.label})
        access = issue_access(self.caller, self.player)
        self.revealed = shareable(access.link) | {"token": access.token}

    def do_revoke(self) -> None:
        revoke_credential(self.caller, as_id(self.argument))
        self.done(_("The token no longer works."))

    def do_anonymise(self) -> None:
        sentence = _(
            "The name and details of %(name)s will be erased everywhere. Their results stay, "
            "under “Anonymous”. This cannot be undone."
        )
        self.ask(_("Anonymise"), sentence % {"name": self.player.label})
        services.anonymise_player(self.caller, self.player)
        self.done(_("The player is now anonymous."))


class Export(ClubPage):
    def get(self, request: HttpRequest) -> HttpResponse:
        from tournaments.presenters.exports import export_players  # openpyxl is slow to load

        return download(
            export_players(self.caller, self.club, self.kwargs["kind"], languages(request))
        )
