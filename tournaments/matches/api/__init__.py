"""The routes for matches."""
