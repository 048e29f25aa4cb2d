from django.dispatch import Signal

# Sent with `match_id` after the commit that finishes or voids a match. A process can die in
# between, so whoever must not miss an ending also looks for it in the database.
match_ended = Signal()

# Sent with `writer` and `seat` when a seat resigns or forfeits and the match goes on. The match is
# still locked and unsaved, so a command that a receiver runs is stored with the leaving.
seat_left = Signal()
