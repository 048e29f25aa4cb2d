"""Clubs, their organisers and players, and the credentials that stand for them."""
