"""Starting up, and the mistakes that can be made in it."""

import re

import httpx
import pytest

from tests.support.programs import free_port
from tests.support.stack import Stack


def test_a_new_server_prints_a_link_for_its_first_organiser_and_keeps_its_data_to_itself(tmp_path):
    with Stack(tmp_path).start() as stack:
        link = re.search(r"http://\S+/invitation/\S+", stack.server.output)[0]
        assert "Become an organiser" in httpx.get(link, trust_env=False).text
        assert "Another server is using this data" in stack.mistake("serve", "--port", free_port())
        assert "needs REDIS_URL" in stack.mistake("worker")
        elsewhere = Stack(tmp_path / "elsewhere")
        assert "already in use" in elsewhere.mistake("serve", "--port", stack.server.port)


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"database_url": "mysql://127.0.0.1/x"}, "DATABASE_URL must start with postgres://"),
        ({"database_url": f"postgres://127.0.0.1:{free_port()}/x"}, "database is unavailable"),
        ({"BONEYARD_URL": "example.org"}, "BONEYARD_URL must start with https://"),
    ],
    ids=["wrong kind", "not there", "no scheme"],
)
def test_a_bad_setting_is_named(tmp_path, settings, reason):
    assert reason in Stack(tmp_path, **settings).mistake("user", "add", "olga")


def test_a_body_is_read_in_chunks_and_refused_when_huge(stack):
    answer = stack.organiser.post("clubs/", content=iter([b'{"name":', b' "Chunky"}']))
    assert answer.json()["name"] == "Chunky"
    assert stack.organiser.post("clubs/", content=b" " * 7_000_000).json()["status"] == 413
