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
    facts = line.facts
    both = [teams[key] for key in facts.get("entries", ()) if key in teams]
    names = [teams[key] for key in facts.get("absent", ()) if key in teams] or both
    values = {"teams": " – ".join(both)}
    if len(both) == 2 and "table" in facts:
        values["table"] = f"{facts['table']} ({values['teams']})"
    if not names or line.action == Action.SUBSTITUTED:
        return values
    if "other" in facts and "squad" not in facts:
        return values | {"who": names[0], "other": names[-1]}
    return values | {"who": ", ".join(names)}
