"""E-mail to the players who have asked for it."""
