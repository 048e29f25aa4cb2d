"""The people and the events around matches."""
