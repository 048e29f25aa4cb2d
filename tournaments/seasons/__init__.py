"""A club over the years: its seasons, its ratings, and results brought in from elsewhere."""
