"""The API routes for tournaments."""
