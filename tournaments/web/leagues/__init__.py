"""A league's public pages, and its captains' cards."""
