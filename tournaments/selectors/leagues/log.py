"""A league's log names teams, where another tournament's names their players."""

from collections.abc import Iterable, Mapping

from tournaments.clubs.names import label
from tournaments.models import Action, LogEntry


def team_names(lines: Iterable[LogEntry]) -> dict[str, str]:
    """By id, the teams of the tournament that these lines belong to, if it is a league."""
    first = next(iter(lines), None)
    if first is None or not first.tournament.is_league:
        return {}
    teams = first.tournament.entries.values_list("id", "team_name")
    return {str(key): label(name) for key, name in teams}


def named_as_teams(line: LogEntry, teams: Mapping[str, str]) -> dict[str, str]:
    """The values of a line's sentence that are teams. One that was removed has lost its name."""
    meant = line.facts.get("absent") or line.facts.get("entries", ())
    names = [teams[key] for key in meant if key in teams]
    values = {"teams": " – ".join(names)}
    if not names or line.action == Action.SUBSTITUTED:
        return values
    if "other" in line.facts:
        return values | {"who": names[0], "other": names[-1]}
    return values | {"who": ", ".join(names)}
