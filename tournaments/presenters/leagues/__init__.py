"""A league arranged for showing: its tables, match nights, cards and calendar."""
