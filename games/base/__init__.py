"""Phrases and refusals, which every layer uses."""
