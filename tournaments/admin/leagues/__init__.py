"""The secretary's pages: a league's set-up, teams, fixtures and cards."""
