"""What a tournament stores. Brackets and standings are derived from these rows."""

from tournaments.models.cards import BoardPlayer
from tournaments.models.entries import Berth, ClosedLink, Entry, Member, Separation, SignUp
from tournaments.models.log import Action, LogEntry, Remark
from tournaments.models.results import Appearance, HandScore, Penalty, Result
from tournaments.models.rounds import EarlierMatch, Pairing, Round, Seat
from tournaments.models.settings import SETTINGS, Partnering, Play
from tournaments.models.tournaments import Stage, Tournament

__all__ = [
    "SETTINGS",
    "Action",
    "Appearance",
    "Berth",
    "BoardPlayer",
    "ClosedLink",
    "EarlierMatch",
    "Entry",
    "HandScore",
    "LogEntry",
    "Member",
    "Pairing",
    "Partnering",
    "Penalty",
    "Play",
    "Remark",
    "Result",
    "Round",
    "Seat",
    "Separation",
    "SignUp",
    "Stage",
    "Tournament",
]
