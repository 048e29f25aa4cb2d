"""For each method of each route: who may use it, in which scene, and with what body."""

from collections.abc import Callable
from typing import NamedTuple

ORGANISER = frozenset({"organiser"})
SEATED = frozenset({"seated"})
TABLE = ORGANISER | SEATED
CAPTAINS = ORGANISER | {"captain"}
MEMBERS = TABLE | CAPTAINS | {"club-mate"}
USERS = ORGANISER | {"rival"}
KNOWN = MEMBERS | USERS
ANYONE = KNOWN | {"stranger"}
READERS = "anyone if the club is public, and its members if it is private"


class May(NamedTuple):
    who: frozenset | str
    scene: str = "night"
    body: Callable | dict | None = None

    def allowed(self, private):
        return self.who if self.who != READERS else MEMBERS if private else ANYONE

    def body_in(self, scene):
        return self.body(scene) if callable(self.body) else self.body or {}


def under(prefix, routes):
    return {key.replace(" ", f" {prefix}", 1): may for key, may in routes.items()}


def at_fixtures(body=None):
    """A captain acts for their own team's fixtures, and a player of the squad does not."""
    return [May(CAPTAINS, "league", body), May(ORGANISER, "others' fixture", body)]


def friendly(scene, opponent):
    return {"club": scene.slug, "rules": {"preset": "draw"}, "seats": [scene.ada, opponent]}


def new_tournament(scene):
    stages = [{"format": "swiss", "rounds": 3}]
    return {"club": scene.slug, "name": "Cup", "rules": {"preset": "draw"}, "stages": stages}


GENERAL = {
    "GET schema/": May(ANYONE),
    "GET docs/": May(ANYONE),
    "GET presets/": May(ANYONE),
    "GET metrics/": May(ANYONE),
    "POST rules/": May(ANYONE, body={"rules": {"preset": "draw"}}),
    "GET me/": May(KNOWN),
    "GET me/matches/": May(KNOWN),
    "GET me/pairings/": May(KNOWN),
    "GET me/stream/": May(KNOWN),
    "GET tokens/": May(KNOWN),
    "DELETE tokens/{token_id}/": May(TABLE),
    "GET clubs/": May(ANYONE),
    "POST clubs/": May(USERS, body={"name": "Another"}),
    "GET clubs/{slug}/": May(READERS),
    "PATCH clubs/{slug}/": May(ORGANISER, body={"name": "Another"}),
    "GET clubs/{slug}/matches/": May(READERS),
    "GET clubs/{slug}/players/": May(MEMBERS),
    "POST clubs/{slug}/players/": May(ORGANISER, body={"name": "Dag"}),
    "GET players/{player_id}/": May(MEMBERS),
    "PATCH players/{player_id}/": May(ORGANISER, body={"name": "Dag"}),
    "DELETE players/{player_id}/": May(ORGANISER, "duplicate"),
    "POST players/{player_id}/merge/": May(ORGANISER, "duplicate", lambda s: {"into": s.spare}),
    "GET players/{player_id}/mail/": May(TABLE, "ada"),
    "PATCH players/{player_id}/mail/": May(SEATED, "ada", {"topics": ["turn"]}),
    "DELETE players/{player_id}/mail/": May(TABLE, "ada"),
    "POST players/{player_id}/token/": May(ORGANISER),
    "POST players/{player_id}/card/": May(ORGANISER),
    "POST players/{player_id}/device-link/": May(SEATED, "ada"),
    "GET players/{player_id}/access/": [May(TABLE, "ada"), May(ORGANISER)],
    "GET players/{player_id}/history/": May(READERS),
    "GET players/{player_id}/versus/{other_id}/": May(READERS),
    "GET clubs/{slug}/ratings/": May(READERS),
    "GET clubs/{slug}/seasons/": May(READERS),
    "POST clubs/{slug}/seasons/": May(ORGANISER, body={"name": "Winter", "points": "wins"}),
    "GET seasons/{season_id}/": May(READERS),
    "PATCH seasons/{season_id}/": May(ORGANISER, body={"best": 8}),
    "DELETE seasons/{season_id}/": May(ORGANISER),
    "GET seasons/{season_id}/standings/": May(READERS),
    "POST matches/": [
        May(TABLE, body=lambda s: friendly(s, s.bot)),
        May(ORGANISER, body=lambda s: friendly(s, s.spare)),
    ],
    "GET clubs/{slug}/webhooks/": May(ORGANISER),
    "POST clubs/{slug}/webhooks/": May(ORGANISER, body={"url": "https://chat.test/other"}),
    "GET webhooks/{webhook_id}/": May(ORGANISER),
    "PATCH webhooks/{webhook_id}/": May(ORGANISER, body={"paused": True}),
    "DELETE webhooks/{webhook_id}/": May(ORGANISER),
    "GET webhooks/{webhook_id}/attempts/": May(ORGANISER),
    "POST webhooks/{webhook_id}/test/": May(ORGANISER),
    "GET clubs/{slug}/offers/": May(MEMBERS),
    "POST clubs/{slug}/offers/": May(
        SEATED, body=lambda s: {"rules": {"preset": "draw"}, "seats": [s.ada, None]}
    ),
    "GET offers/{offer_id}/": May(MEMBERS),
    "DELETE offers/{offer_id}/": May(TABLE),
    "POST offers/{offer_id}/take/": May(MEMBERS - ORGANISER),
    "POST offers/{offer_id}/leave/": May(MEMBERS - ORGANISER),
    "POST offers/{offer_id}/fill/": May(SEATED),
    "POST matches/{match_id}/rematch/": May(SEATED, "over"),
    "GET tournaments/": May(ANYONE),
    "POST tournaments/": May(ORGANISER, body=new_tournament),
    "POST recoveries/": May(ANYONE, body={"address": "cy@example.org"}),
    "POST sign-ups/": May(ANYONE, body=lambda s: {"key": s.key, "names": ["Dag"]}),
}
READ_MATCH = [May(READERS, "online"), May(MEMBERS, "friendly")]
MATCH = {
    "GET ": READ_MATCH,
    "GET events/": READ_MATCH,
    "GET record/": READ_MATCH,
    "GET review/": [May(MEMBERS, "over"), May(READERS, "being reviewed")],
    "GET stream/": READ_MATCH,
    "POST moves/": May(SEATED, "friendly", lambda s: s.move),
    "POST pause/": May(ORGANISER, "online"),
    "POST resume/": May(ORGANISER, "paused"),
    "POST call-time/": May(ORGANISER, "online"),
    "POST void/": May(ORGANISER, "online"),
    "POST seats/{seat}/forfeit/": May(ORGANISER, "online"),
    "POST seats/{seat}/hand-over/": May(ORGANISER, "online", {"bot": "greedy"}),
}
ROUND = "stages/{stage}/rounds/{number}/"
TOURNAMENT = {
    "GET ": May(READERS),
    "PATCH ": May(ORGANISER, "coming", {"name": "Saturday"}),
    "DELETE ": May(ORGANISER, "coming"),
    "GET pairings/": May(READERS),
    "GET averages/": May(READERS, "league"),
    "GET calendar.ics": May(READERS, "league"),
    "GET standings/": May(READERS),
    "GET team-standings/": May(READERS),
    "GET stream/": May(READERS),
    "POST copy/": May(ORGANISER, body={"name": "Saturday"}),
    "POST start/": May(ORGANISER, "coming"),
    "POST close/": May(ORGANISER, body={"void_open": True}),
    "POST reopen/": May(ORGANISER, "closed"),
    "GET next-step/": May(ORGANISER),
    "GET log/": May(ORGANISER),
    "DELETE reasons/{reason_id}/": May(ORGANISER),
    "GET entries/": May(READERS),
    "POST entries/": May(ORGANISER, "coming", lambda s: {"players": [s.spare]}),
    "POST entries/bulk/": May(ORGANISER, "coming", lambda s: {"entries": [{"players": [s.spare]}]}),
    "POST walk-ins/": May(ORGANISER, body={"names": ["Dag"]}),
    "POST bots/": May(ORGANISER, "coming"),
    "POST check-in/": May(ORGANISER, "coming", lambda s: {"entries": s.entries}),
    "POST seeds/": May(ORGANISER, "coming", lambda s: {"order": s.entries}),
    "POST seeds/swap/": May(ORGANISER, "cup", lambda s: {"entries": s.entries[:2]}),
    "GET separations/": May(ORGANISER),
    "POST separations/": May(ORGANISER, body=lambda s: {"entries": s.entries[2:]}),
    "DELETE separations/{separation_id}/": May(ORGANISER),
    "POST own-entry/": May(MEMBERS - ORGANISER, "open"),
    "DELETE own-entry/": May(MEMBERS - ORGANISER, "open"),
    "POST sign-up-link/": May(ORGANISER),
    "DELETE sign-up-link/": May(ORGANISER),
    "GET sign-ups/": May(ORGANISER),
    "POST sign-ups/{sign_up_id}/approve/": May(ORGANISER),
    "POST sign-ups/{sign_up_id}/decline/": May(ORGANISER),
    "GET draft/": May(ORGANISER, "drafted"),
    "POST draft/swap/": May(
        ORGANISER, "drafted", lambda s: {"version": s.version, "entries": s.entries[:2]}
    ),
    "POST draft/redraw/": May(ORGANISER, "drafted", lambda s: {"version": s.version}),
    "POST draft/publish/": May(ORGANISER, "drafted", lambda s: {"version": s.version}),
    "GET rounds/": May(READERS),
    "GET stages/{stage}/bracket/": May(READERS, "cup"),
    f"GET {ROUND}": May(READERS),
    f"POST {ROUND}clock/": May(ORGANISER, body={"minutes": 20}),
    f"POST {ROUND}call-time/": May(ORGANISER),
    f"POST {ROUND}withdraw/": May(ORGANISER, "cup"),
    "GET penalties/": May(ORGANISER),
    "DELETE penalties/{penalty_id}/": May(ORGANISER),
}
ENTRY = {
    "GET ": May(READERS),
    "PATCH ": May(ORGANISER, "coming", {"team_name": "Spinners"}),
    "DELETE ": May(ORGANISER, "coming"),
    "POST withdraw/": May(ORGANISER),
    "POST disqualify/": May(ORGANISER, body={"reason": "Abuse"}),
    "POST reinstate/": May(ORGANISER),
    "POST substitute/": May(ORGANISER, body=lambda s: {"leaving": s.ada, "coming": s.spare}),
    "POST penalties/": May(ORGANISER, body={"points": 5, "reason": "Late"}),
}
PAIRING = {
    "GET ": May(READERS),
    "GET results/": May(READERS, "reported"),
    "POST results/": [May(TABLE, body={"scores": [100, 40]}), *at_fixtures({"scores": [1, 0]})],
    "POST schedule/": at_fixtures({"venue": "Hall"}),
    "POST results/{number}/confirm/": [May(TABLE, "reported"), *at_fixtures()],
    "POST void/": May(ORGANISER),
    "POST reopen/": May(ORGANISER, "online"),
    "POST consequences/": May(ORGANISER, body={"scores": [100, 40]}),
    "POST play/": May(ORGANISER, body={"play": "online"}),
    "POST stand-in/": May(
        ORGANISER, body=lambda s: {"absentee": s.entries[0], "stand_in": s.entries[-1]}
    ),
    "POST ready/": [May(SEATED, "undealt"), May(TABLE, "undealt", {"side": 0})],
    "GET hands/": May(READERS, "reported"),
    "POST hands/": May(TABLE, body={"version": 0, "points": [12, 0]}),
    "POST hands/undo/": May(TABLE, "reported", lambda s: {"version": s.version}),
}
API = under(
    "/api/v1/",
    GENERAL
    | under("matches/{match_id}/", MATCH)
    | under("tournaments/{tournament_id}/", TOURNAMENT)
    | under("entries/{entry_id}/", ENTRY)
    | under("pairings/{pairing_id}/", PAIRING),
)

PAGES = {
    "GET /": May(ANYONE),
    "GET /healthz": May(ANYONE),
    "GET /language/": May(ANYONE),
    "POST /language/": May(ANYONE, body={"language": "nb"}),
    "GET /language/catalog.js": May(ANYONE),
    "GET /clubs/{slug}/": May(READERS),
    "GET /clubs/{slug}/ratings/": May(READERS),
    "GET /players/{player_id}/": May(READERS),
    "GET /seasons/{season_id}/": May(READERS),
    "GET /seasons/{season_id}/standings.{kind}": May(READERS),
    "GET /tournaments/{tournament_id}/": May(READERS),
    "GET /tournaments/{tournament_id}/bracket/": May(READERS, "cup"),
    "GET /tournaments/{tournament_id}/standings/": May(READERS),
    "GET /tournaments/{tournament_id}/rules/": May(READERS),
    "GET /tournaments/{tournament_id}/projector/": May(READERS),
    "GET /tournaments/{tournament_id}/grid/": May(READERS, "league"),
    "GET /tournaments/{tournament_id}/averages/": May(READERS, "league"),
    "GET /tournaments/{tournament_id}/teams/{entry_id}/": May(READERS, "league"),
    "GET /fixtures/offline.js": May(ANYONE),
    "GET /fixtures/{pairing_id}/": May(READERS, "league"),
    "GET /fixtures/{pairing_id}/card/": at_fixtures(),
    "GET /matches/{match_id}/": READ_MATCH,
    "GET /matches/{match_id}/replay/": READ_MATCH,
    "GET /clubs/{slug}/offer/": May(MEMBERS - ORGANISER),
    "POST /clubs/{slug}/offer/": May(MEMBERS - ORGANISER, body={"key": "k", "game": "draw"}),
    "GET /offers/{offer_id}/": May(MEMBERS),
    "POST /offers/{offer_id}/": May(TABLE, body={"do": "cancel"}),
    "POST /matches/{match_id}/rematch/": May(SEATED, "over"),
    "GET /me/": May(ANYONE),
    "POST /me/": May(MEMBERS - ORGANISER, body={"do": "play"}),
    "GET /me/tables/{pairing_id}/": May(ANYONE),
    "POST /me/tables/{pairing_id}/": May(MEMBERS - ORGANISER, body={"do": "play"}),
    "GET /me/{tournament_id}/{language}/stream/": May(MEMBERS - ORGANISER),
    "GET /me/devices/": May(ANYONE),
    "POST /me/devices/": [
        May(SEATED, body=lambda s: {"add": s.ada}),
        May(TABLE, body=lambda s: {"revoke": s.token_id}),
    ],
    "POST /me/sign-out/": May(ANYONE),
    "GET /players/{player_id}/mail/": May(TABLE, "ada"),
    "POST /players/{player_id}/mail/": May(
        SEATED, "ada", {"address": "ada@example.org", "language": "en"}
    ),
    "GET /recover/": May(ANYONE),
    "POST /recover/": May(ANYONE, body={"address": "cy@example.org"}),
    # Whoever has one of these links was given it.
    "GET /mail/{mail_key}/confirm/": May(ANYONE),
    "POST /mail/{mail_key}/confirm/": May(ANYONE),
    "GET /mail/{mail_key}/stop/": May(ANYONE),
    "POST /mail/{mail_key}/stop/": May(ANYONE),
    "GET /sign-up/{key}/": May(ANYONE),
    "POST /sign-up/{key}/": May(ANYONE, body={"name": "Dag"}),
    "GET /join/{secret}/": May(ANYONE, "join"),
    "POST /join/{secret}/": May(ANYONE - SEATED, "join"),  # Ada is playing against its player
    "GET /invitation/{secret}/": May(ANYONE, "invitation"),
    "POST /invitation/{secret}/": May(
        ANYONE, "invitation", {"name": "dag", "password": "six-and-five"}
    ),
}

EXPECTED = {key: may if isinstance(may, list) else [may] for key, may in (API | PAGES).items()}
