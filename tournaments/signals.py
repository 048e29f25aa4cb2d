from django.dispatch import Signal

# Sent with `entries`, the lines just added to a tournament's log, inside their transaction.
logged = Signal()
