import signal
from contextlib import ExitStack

import psutil

from games.messaging import feed
from tests.support.api import Api
from tests.support.programs import eventually
from tests.support.stack import migrated_stack

RULES = {"preset": "draw", "first_lead": "free", "target": 1000}


class Friendly:
    def __init__(self, stack):
        self.organiser = stack.organiser
        self.club, self.players = self.organiser.new_club(None, None)
        self.ada, self.ben = map(self.organiser.as_player, self.players)
        self.id = self.deal()
        self.stream = f"matches/{self.id}/stream/"

    def deal(self):
        match = self.organiser.create("matches/", club=self.club, rules=RULES, seats=self.players)
        return match["id"]

    def move(self):
        turn = self.organiser.read(f"matches/{self.id}/")["turn"]
        return [self.ada, self.ben][turn].move_if_due(self.id)


def test_each_listener_gets_their_own_view_now_and_after_every_move(stack):
    match = Friendly(stack)
    with match.ben.events(match.stream) as bens, match.organiser.events(match.stream) as public:
        for _ in range(4):
            assert next(bens) == match.ben.read(f"matches/{match.id}/")
            assert next(public) == match.organiser.read(f"matches/{match.id}/")
            match.move()


def test_an_event_is_named_view_and_has_the_seq_as_its_id(stack):
    match = Friendly(stack)
    with match.ada.stream("GET", match.stream) as answer:
        assert answer.headers["content-type"].startswith("text/event-stream")
        assert next(answer.iter_text()).startswith("event: view\nid: 1\ndata: {")


def test_a_stream_is_refused_as_any_other_read_is(stack):
    match = Friendly(stack)
    assert Api(stack.url).get(match.stream).json()["status"] == 404
    assert Api(stack.url, "bny_unknown").get(match.stream).json()["status"] == 401
    assert Api(stack.url).get("me/stream/").json()["status"] == 401
    assert match.ada.get(match.stream, headers={"Host": "elsewhere.test"}).status_code == 400


def test_a_revoked_token_sees_nothing_more(stack):
    match = Friendly(stack)
    with match.ada.events(match.stream) as views, match.ada.events("me/stream/") as summons:
        next(views)
        match.organiser.as_player(match.players[0])
        assert list(views) == []
        assert {each["seq"] for each in summons} <= {1, 2}


def test_a_player_hears_when_a_match_starts_or_waits_for_them(stack):
    match = Friendly(stack)
    with match.ben.events("me/stream/") as summons:
        assert next(summons) == {"type": "match_started", "match": match.id, "seq": 1}
        match.move()
        assert next(summons) == {"type": "your_turn", "match": match.id, "seq": 2}
        another = match.deal()
        assert next(summons) == {"type": "match_started", "match": another, "seq": 1}
    with match.ben.events("me/stream/") as again:
        assert "your_turn" in [next(again)["type"] for _ in range(3)]


def test_open_streams_hold_no_thread_each_and_ctrl_c_ends_them(tmp_path):
    with migrated_stack(tmp_path) as stack, ExitStack() as opened:
        match = Friendly(stack.start())
        streams = [opened.enter_context(match.organiser.events(match.stream)) for _ in range(80)]
        assert {next(views)["seq"] for views in streams} == {1}
        assert psutil.Process(stack.server.popen.pid).num_threads() < 20
        stack.server.popen.send_signal(signal.SIGINT)
        # A stream that was cut off, rather than ended, would raise here.
        assert [list(views) for views in streams] == [[]] * 80
        assert stack.server.popen.wait(30) == 0
        assert "Traceback" not in stack.server.output


def test_a_move_reaches_a_stream_on_another_server_and_still_does_after_redis_restarts(
    tmp_path, postgres
):
    with migrated_stack(tmp_path, postgres) as stack:
        redis = stack.redis
        stack.url, other = stack.serve().url, stack.serve()
        match = Friendly(stack)
        with Api(other.url, match.ben.token).events(match.stream) as views:
            next(views)
            for upset in (lambda: None, redis.stop, redis.start):
                upset()
                assert match.move()["seq"] == next(views)["seq"]
            eventually(lambda: redis.subscribers(feed.CHANNEL) == 2)
