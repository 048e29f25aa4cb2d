"""Reads a league: its teams, fixtures, cards and averages."""
