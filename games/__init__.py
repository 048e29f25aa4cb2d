"""One match of dominoes: its rules, its bots and its event store."""
