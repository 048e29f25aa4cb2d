from tournaments.admin import clubs, front, players, reports, seasons, setup, webhooks
from tournaments.admin.control import Control, Pulse
from tournaments.admin.entries import Entries
from tournaments.admin.entry import EntryPage
from tournaments.admin.imports import Import
from tournaments.admin.leagues.fixture import FixturePage
from tournaments.admin.leagues.fixtures import Fixtures
from tournaments.admin.leagues.teams import TeamPage, Teams
from tournaments.admin.pages import AdminPage
from tournaments.admin.results_imports import ImportResults
from tournaments.admin.table import TablePage

CLUB = "clubs/<slug:slug>/"
TOURNAMENT = "tournaments/<uuid:tournament_id>/"

ROUTES: list[tuple[str, type[AdminPage], str]] = [
    ("", front.Front, "index"),
    ("account/", front.Account, "account"),
    ("signed-in/", front.SignedIn, "signed_in"),
    ("new-club/", clubs.NewClub, "new_club"),
    (CLUB, clubs.ClubSettings, "club"),
    (CLUB + "webhooks/", webhooks.Webhooks, "webhooks"),
    (CLUB + "new-player/", players.NewPlayer, "new_player"),
    (CLUB + "new-tournament/", setup.NewTournament, "new_tournament"),
    (CLUB + "import/", Import, "import"),
    (CLUB + "players.<str:kind>", players.Export, "export_players"),
    (CLUB + "seasons/", seasons.Seasons, "seasons"),
    (CLUB + "seasons/<uuid:season_id>/", seasons.SeasonPage, "season"),
    (CLUB + "import-results/", ImportResults, "import_results"),
    (CLUB + "club.xlsx", seasons.ExportClub, "export_club"),
    ("players/<uuid:player_id>/", players.PlayerPage, "player"),
    (TOURNAMENT, Control, "control"),
    (TOURNAMENT + "pulse/", Pulse, "pulse"),
    (TOURNAMENT + "settings/", setup.Settings, "settings"),
    (TOURNAMENT + "copy/", setup.Copy, "copy"),
    (TOURNAMENT + "entries/", Entries, "entries"),
    (TOURNAMENT + "entries/<uuid:entry_id>/", EntryPage, "entry"),
    (TOURNAMENT + "tables/<uuid:pairing_id>/", TablePage, "table"),
    (TOURNAMENT + "fixtures/", Fixtures, "fixtures"),
    (TOURNAMENT + "fixtures/<uuid:pairing_id>/", FixturePage, "fixture"),
    (TOURNAMENT + "teams/", Teams, "teams"),
    (TOURNAMENT + "teams/<uuid:entry_id>/", TeamPage, "team"),
    (TOURNAMENT + "bracket/", reports.Bracket, "bracket"),
    (TOURNAMENT + "standings/", reports.Standings, "standings"),
    (TOURNAMENT + "log/", reports.Log, "log"),
    (TOURNAMENT + "results.<str:kind>", reports.ExportResults, "export_results"),
    (TOURNAMENT + "standings.<str:kind>", reports.ExportStandings, "export_standings"),
]
