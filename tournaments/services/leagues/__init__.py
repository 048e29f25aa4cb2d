"""Writes a league: its teams, its dates and its next season. Cards go through `result_store`."""
