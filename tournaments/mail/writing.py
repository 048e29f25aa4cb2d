"""The words of each kind of letter. A writer returns None if there is nothing left to say."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import datetime

from django.conf import settings
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext as _

from tournaments.mail.models import Letter, Topic
from tournaments.mail.selectors import slow_turns
from tournaments.mail.services.recovering import recovery_link
from tournaments.matches.selectors import table_of
from tournaments.models import Pairing
from tournaments.offers.models import Offer
from tournaments.presenters.dates import moment_title
from tournaments.presenters.offers import clock_title
from tournaments.presenters.rulebook import game_title
from tournaments.selectors.leagues.fixtures import Fixture, fixture_of
from tournaments.selectors.reports import standing_reports


@dataclass(frozen=True, slots=True)
class Words:
    subject: str
    paragraphs: list[str]


def link(name: str, *arguments: object) -> str:
    return settings.SITE_URL + reverse(name, args=arguments)


def _confirmation(letter: Letter) -> Words | None:
    subscription = letter.player.subscription
    if subscription.confirmed:
        return None
    asked = _("Someone has asked for mail to this address. If it was you, confirm it here:")
    return Words(
        _("Confirm your address"),
        [f"{asked}\n{link('mail_confirm', subscription.key)}", _("If not, you need do nothing.")],
    )


def _recovery(letter: Letter) -> Words | None:
    way_in = recovery_link(letter)
    if way_in is None:
        return None
    asked = _(
        "Someone has asked to sign in as %(name)s. If it was you, open this link on your new "
        "device. It works once, within half an hour:"
    )
    return Words(
        _("Your link to sign in"),
        [f"{asked % {'name': letter.player.label}}\n{way_in}", _("If not, you need do nothing.")],
    )


def _turns(letter: Letter) -> Words | None:
    paragraphs = []
    for seat in slow_turns().filter(player=letter.player).select_related("match"):
        holders = enumerate(table_of(seat.match).holders)
        others = (holder.label for number, holder in holders if number != seat.number)
        lines = [_("It is your turn against %(names)s.") % {"names": ", ".join(others)}]
        if seat.match.deadline:
            lines.append(_("Move by %(time)s.") % {"time": _local(letter, seat.match.deadline)})
        elif seat.match.move_seconds:  # the clock waits for players who have not come yet
            lines.append(f"{clock_title(seat.match.move_seconds)}.")
        paragraphs.append(f"{' '.join(lines)}\n{link('table', seat.match_id)}")
    return Words(_("It is your turn"), paragraphs) if paragraphs else None


def _challenges(letter: Letter) -> Words | None:
    offers = Offer.objects.open().filter(seats__player=letter.player, seats__taken=False)
    subject, paragraphs = "", []
    for offer in offers.select_related("host").order_by("created_at"):
        subject = _("%(name)s challenges you") % {"name": offer.host.label}
        terms = f"{game_title(offer.rules)} · {clock_title(offer.move_seconds)}"
        paragraphs.append(f"{subject}.\n{terms}\n{link('offer', offer.id)}")
    if len(paragraphs) > 1:
        subject = _("You have been challenged")
    return Words(subject, paragraphs) if paragraphs else None


def _moved(letter: Letter) -> Words | None:
    pairing = Pairing.objects.open().filter(Q(id=letter.about)).first()
    if pairing is None:
        return None
    fixture = fixture_of(pairing)
    values = {"teams": _teams(fixture)}
    if fixture.starts_at:
        place = " · ".join(filter(None, [_local(letter, fixture.starts_at), fixture.venue]))
        subject = _("%(teams)s has moved") % values
    else:
        place, subject = _("It has no new date yet."), _("%(teams)s is postponed") % values
    return Words(subject, [f"{subject}.\n{place}\n{link('fixture', pairing.id)}"])


def _card(letter: Letter) -> Words | None:
    pairing = Pairing.objects.ready().filter(Q(id=letter.about)).first()
    if pairing is None or not standing_reports(pairing.results.order_by("number")):
        return None
    values = {"teams": _teams(fixture_of(pairing))}
    sent = _("The other captain has sent the card of %(teams)s. It counts once you confirm it.")
    return Words(
        _("A card to confirm: %(teams)s") % values,
        [f"{sent % values}\n{link('fixture_card', pairing.id)}"],
    )


def _teams(fixture: Fixture) -> str:
    return " – ".join(team.name if team else "?" for team in fixture.teams)


def _local(letter: Letter, moment: datetime) -> str:
    return moment_title(moment, letter.player.club.zone)


WRITERS: Mapping[str, Callable[[Letter], Words | None]] = {
    Letter.CONFIRMATION: _confirmation,
    Letter.RECOVERY: _recovery,
    Topic.TURN: _turns,
    Topic.CHALLENGE: _challenges,
    Topic.FIXTURE: _moved,
    Topic.CARD: _card,
}
