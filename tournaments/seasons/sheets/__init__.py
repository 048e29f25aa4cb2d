"""Reads results sheets as people type them, and arranges their rows as events. Pure."""
