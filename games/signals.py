from django.dispatch import Signal

# Sent with `match_id` after the commit that finishes or voids a match. A process can die in
# between, so whoever must not miss an ending also looks for it in the database.
match_ended = Signal()
