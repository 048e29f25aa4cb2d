"""Who holds which seat of a match, and how they reach it."""
