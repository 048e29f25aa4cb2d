"""Everything that changes a tournament. Each service checks its caller and takes the lock."""

from tournaments.models.tournaments import StageSpec
from tournaments.services.anonymising import anonymise_player
from tournaments.services.arrivals import Arrival, add_walk_in, arrive
from tournaments.services.attendance import (
    check_in,
    offer_bye,
    substitute,
)
from tournaments.services.deleting import delete_player, delete_tournament
from tournaments.services.drafts import publish_draft, redraw, swap_in_draft, swap_seeds
from tournaments.services.entries import (
    NewEntry,
    add_bots,
    add_entries,
    add_entry,
    allow_to_meet,
    change_entry,
    fill_with_bots,
    keep_apart,
    remove_entry,
    seed_by_rating,
    set_seeds,
)
from tournaments.services.lifecycle import close_tournament, reopen_tournament, start_tournament
from tournaments.services.merging import merge_player
from tournaments.services.own_entries import enter_self, withdraw_self
from tournaments.services.penalties import erase_reason, give_penalty, revoke_penalty
from tournaments.services.progress import behind, catch_up
from tournaments.services.results import confirm_report, enter_result, reopen_table, void_table
from tournaments.services.rounds import call_time, set_clock, withdraw_round
from tournaments.services.setup import change_tournament, copy_tournament, create_tournament
from tournaments.services.sign_ups import (
    approve_sign_up,
    close_sign_up,
    decline_sign_up,
    open_sign_up,
    sign_up,
    sign_up_link,
    takes_sign_ups,
)
from tournaments.services.stages import stage_specs
from tournaments.services.tables import add_hand, say_ready, set_play, take_seat, undo_hand
from tournaments.services.withdrawals import disqualify_entry, reinstate_entry, withdraw_entry

__all__ = [
    "Arrival",
    "NewEntry",
    "StageSpec",
    "add_bots",
    "add_entries",
    "add_entry",
    "add_hand",
    "add_walk_in",
    "allow_to_meet",
    "anonymise_player",
    "approve_sign_up",
    "arrive",
    "behind",
    "call_time",
    "catch_up",
    "change_entry",
    "change_tournament",
    "check_in",
    "close_sign_up",
    "close_tournament",
    "confirm_report",
    "copy_tournament",
    "create_tournament",
    "decline_sign_up",
    "delete_player",
    "delete_tournament",
    "disqualify_entry",
    "enter_result",
    "enter_self",
    "erase_reason",
    "fill_with_bots",
    "give_penalty",
    "keep_apart",
    "merge_player",
    "offer_bye",
    "open_sign_up",
    "publish_draft",
    "redraw",
    "reinstate_entry",
    "remove_entry",
    "reopen_table",
    "reopen_tournament",
    "revoke_penalty",
    "say_ready",
    "seed_by_rating",
    "set_clock",
    "set_play",
    "set_seeds",
    "sign_up",
    "sign_up_link",
    "stage_specs",
    "start_tournament",
    "substitute",
    "swap_in_draft",
    "swap_seeds",
    "take_seat",
    "takes_sign_ups",
    "undo_hand",
    "void_table",
    "withdraw_entry",
    "withdraw_round",
    "withdraw_self",
]
