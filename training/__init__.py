"""Teaches the master's networks by self-play. docs/master.md tells how; `make train` runs it."""
