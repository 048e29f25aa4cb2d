from django.dispatch import Signal

# Sent with `entries`, the lines just added to a tournament's log, inside their transaction.
logged = Signal()
# Sent with a `player` who is being anonymised or deleted, or merged `into` another.
player_gone = Signal()
# Sent with an `offer_id`, and the ids of the `players` who are invited to it.
challenged = Signal()
