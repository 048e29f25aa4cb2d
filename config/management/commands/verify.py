import json
import sys

from django_typer.management import TyperCommand
from rich.console import Console
from rich.progress import track

from games import audit
from games.management.options import Json
from games.models import Match
from tournaments.clubs.models import Club
from tournaments.seasons import audit as history_audit


class Command(TyperCommand):
    help = "Replay every match, work out every club's history, and compare with what is stored."

    def handle(self, as_json: Json = False) -> None:
        # One at a time, since a cursor that outlives a transaction fails behind PgBouncer.
        ids = list(Match.objects.order_by("created_at").values_list("id", flat=True))
        total, console = len(ids), Console(stderr=True)
        matches = track(
            (Match.objects.get(id=each) for each in ids),
            "Replaying",
            total,
            console=console,
            transient=True,
            disable=not console.is_terminal,
        )
        found: list[dict[str, str | None]] = [
            {"match": str(match.id), "detail": detail}
            for match in matches
            for detail in audit.differences(match)
        ]
        clubs = track(
            list(Club.objects.all()),
            "Rating",
            console=console,
            transient=True,
            disable=not console.is_terminal,
        )
        found += [
            {"match": None, "club": club.slug, "detail": detail}
            for club in clubs
            for detail in history_audit.differences(club)
        ]
        if as_json:
            self.stdout.write(json.dumps({"ok": not found, "matches": total, "differences": found}))
        else:
            for each in found:
                where = f"Match {each['match']}" if each["match"] else f"Club {each['club']}"
                self.stdout.write(f"{where}: {each['detail']}")
            if any("club" in each for each in found):
                self.stdout.write("`boneyard club recount CLUB` works a club's history out again.")
            self.stdout.write(f"Matches replayed: {total}. Differences: {len(found)}.")
        if found:
            sys.exit(1)
