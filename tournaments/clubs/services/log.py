from uuid import UUID

from tournaments.accounts.callers import Caller
from tournaments.accounts.models import User
from tournaments.clubs.models import ClubLogEntry, Player

Action = ClubLogEntry.Action


def log_action(
    caller: Caller,
    club_id: UUID,
    action: Action,
    *,
    player: Player | None = None,
    user: User | None = None,
) -> None:
    ClubLogEntry.objects.create(
        club_id=club_id, action=action, actor=caller.user, player=player, user=user
    )
