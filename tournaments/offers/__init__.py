"""Friendly tables that a player offers to clubmates."""
