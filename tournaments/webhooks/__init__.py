"""Tells a club's website and chat of its rounds and results."""
