"""Everything that reads a season, a rating or a player's past."""
