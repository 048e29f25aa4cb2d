"""The match record: writing one, reading a file of them, and playing one through."""
