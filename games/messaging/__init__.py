"""How processes reach each other: the task queue, the feed of changes and the heartbeat."""
