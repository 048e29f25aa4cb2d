"""Plays tournaments while processes are killed and services fail. `make soak` runs it."""
