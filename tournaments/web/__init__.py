"""The pages for players and the public."""
