import logging
from io import StringIO

import pytest
from django.db import OperationalError

from config.operations.logs import FloodFilter, SecretlessFormatter
from tests.tournaments.services.event import Event, swiss
from tournaments import services
from tournaments.clubs.secret import new_secret


@pytest.fixture
def log():
    log = logging.Logger("test")
    handler = logging.StreamHandler(StringIO())
    handler.setFormatter(SecretlessFormatter())
    handler.addFilter(FloodFilter())
    log.addHandler(handler)
    log.lines = lambda: handler.stream.getvalue().splitlines()
    return log


def fail(log, error):
    try:
        raise error
    except Exception:
        log.exception("It failed.")


@pytest.mark.parametrize(
    ("around", "secret"),
    [
        ("Authorization: Bearer {}", new_secret()),
        ("/join/{}/", new_secret()),
        ("postgres://boneyard:{}@db/boneyard", "p@ss/word:1"),
        ("redis://:{}@cache:6379/0", "hunter2"),
        ("host=db password={} user=boneyard", "hunter2"),
    ],
    ids=["token", "link", "database", "redis", "keyword"],
)
def test_a_secret_is_masked_in_a_message_and_in_a_traceback(log, around, secret):
    log.info("At %s", around.format(secret))
    fail(log, ValueError(around.format(secret)))
    text = "\n".join(log.lines())
    assert (text.count("[secret]"), text.count(secret)) == (2, 0)


def test_a_sign_up_key_is_masked(log, cast):
    event = Event(cast, 0, swiss(1))
    key = event.do(services.open_sign_up, event.tournament)
    log.error("Forbidden: /sign-up/%s/ and /language/?next=%%2Fsign-up%%2F%s%%2F", key, key)
    assert log.lines()[0].endswith(
        "/sign-up/[secret]/ and /language/?next=%2Fsign-up%2F[secret]%2F"
    )


def test_an_outage_takes_one_line_a_minute(log):
    for _ in range(100):
        fail(log, OperationalError("connection refused\n\tIs the server running?"))
    (line,) = log.lines()
    assert line.endswith("It failed. (connection refused)")

    log.addFilter(lambda record: setattr(record, "created", record.created + 61) or True)
    fail(log, OperationalError("connection refused"))
    assert log.lines()[1].endswith("(and 99 more like it)")


def test_one_fault_does_not_hide_another_and_news_is_never_held_back(log):
    fail(log, KeyError("first"))
    try:
        raise KeyError("second")
    except KeyError:
        log.exception("It failed.")
    for _ in range(3):
        log.info("Drawn.")
    text = "\n".join(log.lines())
    assert (text.count("Traceback"), text.count("Drawn.")) == (2, 3)
