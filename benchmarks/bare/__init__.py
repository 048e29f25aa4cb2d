"""The real site, plus the least that a view which writes can do."""
