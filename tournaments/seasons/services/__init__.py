"""Everything that changes a season or a club's history."""
