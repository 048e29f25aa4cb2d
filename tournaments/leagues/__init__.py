"""Pure rules of team play: a fixture's boards, its card, the season's schedule and promotion."""
