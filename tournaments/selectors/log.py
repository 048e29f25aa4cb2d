"""The log, as sentences."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from games.base.phrases import Phrase, say
from tournaments.accounts.callers import Caller
from tournaments.clubs.models import Player
from tournaments.clubs.selectors import require_organiser
from tournaments.models import SETTINGS, Action, LogEntry, Tournament
from tournaments.selectors.leagues.log import named_as_teams, team_names
from tournaments.selectors.sanctions import sanction
from tournaments.standings.score_text import in_full

SENTENCES: Mapping[str, Phrase] = {
    Action.CREATED: say("Created the tournament."),
    Action.IMPORTED: say("Imported the tournament from a results sheet. Tables: %(count)s."),
    Action.CHANGED: say("Changed the settings: %(settings)s."),
    Action.STAGES_CHANGED: say("Changed the stages."),
    Action.STARTED: say("Started the tournament with %(count)s entries."),
    Action.FINISHED: say("The tournament finished."),
    Action.CLOSED: say("Closed the tournament."),
    Action.REOPENED: say("Reopened the tournament."),
    Action.SIGN_UP_OPENED: say("Made a sign-up link."),
    Action.SIGN_UP_CLOSED: say("Closed the sign-up link."),
    Action.SIGNED_UP: say("Someone asked to enter, through the sign-up link."),
    Action.SIGN_UP_APPROVED: say("Approved the sign-up of %(who)s."),
    Action.SIGN_UP_DECLINED: say("Declined a sign-up."),
    Action.ENTERED: say("Entered %(who)s."),
    Action.ENTERED_MANY: say("Made %(count)s entries."),
    Action.ENTRY_CHANGED: say("Changed the entry of %(who)s."),
    Action.REMOVED: say("Removed the entry of %(who)s."),
    Action.CHECKED_IN: say("Checked in %(who)s."),
    Action.CHECKED_IN_MANY: say("Checked in %(count)s entries."),
    Action.CHECKED_OUT: say("Checked out %(who)s."),
    Action.CHECKED_OUT_MANY: say("Checked out %(count)s entries."),
    Action.WITHDREW: say("Withdrew %(who)s."),
    Action.DISQUALIFIED: say("Disqualified %(who)s."),
    Action.ANNULLED: say("Withdrew %(who)s, and annulled their results."),
    Action.REINSTATED: say("Reinstated %(who)s."),
    Action.SUBSTITUTED: say("Put in %(other)s for %(who)s."),
    Action.BYE_ASKED: say("Offered the next bye to %(who)s."),
    Action.BYE_UNASKED: say("Took back the offer of a bye to %(who)s."),
    Action.SEEDED: say("Set the seeds."),
    Action.KEPT_APART: say("Chose to keep apart: %(who)s."),
    Action.ALLOWED_TO_MEET: say("Stopped keeping apart: %(who)s."),
    Action.DRAWN: say("Drew round %(round)s."),
    Action.DRAFT_DROPPED: say("Dropped the draft of round %(round)s, to draw it again."),
    Action.SWAPPED: say("Swapped %(who)s with %(other)s."),
    Action.PLAYED_OFF: say("Put %(other)s through in place of %(who)s, after a play-off."),
    Action.PUBLISHED: say("Published round %(round)s."),
    Action.ROUND_WITHDRAWN: say("Withdrew round %(round)s."),
    Action.CLOCK_SET: say("Set the clock of round %(round)s to %(minutes)s min."),
    Action.CLOCK_STOPPED: say("Stopped the clock of round %(round)s."),
    Action.TIME_CALLED: say("Called time on round %(round)s."),
    Action.TABLE_TIME_CALLED: say("Round %(round)s, table %(table)s: called time."),
    Action.MOVED_ONLINE: say("Round %(round)s, table %(table)s: moved online."),
    Action.MOVED_TO_TILES: say("Round %(round)s, table %(table)s: moved to real tiles."),
    Action.SEAT_TAKEN: say("Round %(round)s, table %(table)s: %(other)s took the seat of %(who)s."),
    Action.MOVE_ASKED: say("Round %(round)s: asked to move %(teams)s."),
    Action.RESCHEDULED: say("Round %(round)s: moved %(teams)s."),
    Action.POSTPONED: say("Round %(round)s: postponed %(teams)s."),
    Action.REPORTED: say("Round %(round)s, table %(table)s: reported %(scores)s."),
    Action.REPORT_WITHDRAWN: say("Round %(round)s, table %(table)s: withdrew the report."),
    Action.SCORED: say("Round %(round)s, table %(table)s: the result is %(scores)s."),
    Action.CORRECTED: say("Round %(round)s, table %(table)s: corrected to %(scores)s."),
    Action.FORFEITED: say("Round %(round)s, table %(table)s: forfeited by %(who)s."),
    Action.WALKOVER: say("Round %(round)s, table %(table)s: a walkover, as %(who)s withdrew."),
    Action.BYE: say("Round %(round)s: a bye for %(who)s."),
    Action.VOIDED: say("Round %(round)s, table %(table)s: made void."),
    Action.DEPENDANT_VOIDED: say(
        "Round %(round)s, table %(table)s: made void, as an earlier result changed who plays there."
    ),
    Action.TABLE_REOPENED: say("Round %(round)s, table %(table)s: cleared, to be played again."),
    Action.HAND_SCORED: say("Round %(round)s, table %(table)s: scored a hand, %(scores)s."),
    Action.HAND_UNDONE: say("Round %(round)s, table %(table)s: took back a hand."),
    Action.PENALISED: say("Round %(round)s: gave %(who)s a penalty of %(points)s."),
    Action.PENALTY_REVOKED: say("Round %(round)s: revoked a penalty of %(points)s for %(who)s."),
    Action.REASON_ERASED: say("Erased a reason."),
}
# For a penalty that has a card or league points.
SANCTIONS: Mapping[str, Phrase] = {
    Action.PENALISED: say("Round %(round)s: gave %(who)s %(sanction)s."),
    Action.PENALTY_REVOKED: say("Round %(round)s: revoked %(sanction)s for %(who)s."),
}
# For an entry that changed in its squad.
SQUAD_CHANGES: Mapping[str, Phrase] = {
    "joined": say("Added %(other)s to the squad of %(who)s."),
    "left": say("Took %(other)s out of the squad of %(who)s."),
}
LABELS = {
    "name": say("Name"),
    "rules": say("Rules"),
    "boards": say("Boards"),
    "season": say("Season"),
} | {name: setting.label for name, setting in SETTINGS.items()}


@dataclass(frozen=True, slots=True)
class LogIds:
    """What a line speaks of. `result` is the number of a result at `pairing`."""

    round: str | None
    pairing: str | None
    result: int | None
    match: str | None
    entries: list[str]
    players: list[str]
    sign_up: str | None
    penalty: str | None


@dataclass(frozen=True, slots=True)
class LogLine:
    """`actor` is None for the service itself and for the command line."""

    id: UUID
    number: int
    at: datetime
    public: bool
    ids: LogIds
    actor: str | None
    action: str
    stage: int | None
    phrase: Phrase
    reason: str
    reason_id: UUID | None


def log_entries(caller: Caller, tournament: Tournament) -> QuerySet[LogEntry]:
    """Newest first. For organisers, since it tells of drafts and gives reasons."""
    require_organiser(caller, tournament.club_id)
    return tournament.log.select_related("user", "player", "remark").order_by("-number")


def log_lines(entries: QuerySet[LogEntry] | Sequence[LogEntry]) -> list[LogLine]:
    """`log_entries`, or a slice of them, made readable in two queries.

    A duplicate that has been merged reads as the player who stayed.
    """
    named = {
        key for entry in entries for role in ("who", "other") for key in entry.facts.get(role, ())
    }
    players = Player.with_deleted.filter(id__in=named).select_related("merged_into")
    now = {str(player.id): player.merged_into or player for player in players}
    names = {key: player.label for key, player in now.items()}
    teams = team_names(entries)
    return [
        LogLine(
            id=entry.id,
            number=entry.number,
            at=entry.created_at,
            public=entry.public,
            ids=_ids(entry.facts, now),
            actor=_actor(entry),
            action=entry.action,
            stage=entry.facts.get("stage"),
            phrase=_sentence(entry, names, teams),
            reason=entry.remark.text if entry.remark else "",
            reason_id=entry.remark_id,
        )
        for entry in entries
    ]


def _ids(facts: Mapping[str, Any], now: Mapping[str, Player]) -> LogIds:
    return LogIds(
        round=facts.get("round_id"),
        pairing=facts.get("pairing"),
        result=facts.get("result"),
        match=facts.get("match"),
        entries=facts.get("entries", []),
        players=[str(now[key].id) for role in ("who", "other") for key in facts.get(role, ())],
        sign_up=facts.get("sign_up"),
        penalty=facts.get("penalty"),
    )


def _actor(entry: LogEntry) -> str | None:
    if entry.player:
        return entry.player.label
    return entry.user.get_username() if entry.user else None


def _sentence(entry: LogEntry, names: Mapping[str, str], teams: Mapping[str, str]) -> Phrase:
    facts = entry.facts
    values = facts | {
        "who": ", ".join(names[key] for key in facts.get("who", ())),
        "other": ", ".join(names[key] for key in facts.get("other", ())),
        "scores": in_full(facts.get("scores", ()), facts.get("matches")),
        "settings": _settings(facts.get("settings", ())),
    }
    values |= named_as_teams(entry, teams)
    if entry.action in SANCTIONS and facts.keys() & {"card", "league_points"}:
        given = sanction(facts["points"], facts.get("league_points", 0), facts.get("card", ""))
        return Phrase(SANCTIONS[entry.action].template, values | {"sanction": given})
    if "squad" in facts:
        return Phrase(SQUAD_CHANGES[facts["squad"]].template, values)
    return Phrase(SENTENCES[entry.action].template, values)


def _settings(names: Sequence[str]) -> Phrase | str:
    template = ", ".join(f"“%({name})s”" for name in names)
    return template and Phrase(template, {name: LABELS[name] for name in names})
