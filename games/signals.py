from django.dispatch import Signal

# Sent with `match_id` after the commit that finishes or voids a match. A process can die in
# between, so whoever must not miss an ending also looks for it in the database.
match_ended = Signal()

# Sent with `writer` and `seat` when a seat resigns or forfeits and the match goes on. The match is
# still locked and unsaved, so a command that a receiver runs is stored with the leaving.
seat_left = Signal()

# Sent with `since` and `by`, inside a transaction, when the web server finds that time has passed
# without it: it was down, the machine slept, or the clock was set forward or back.
time_skipped = Signal()
