"""One visitor cannot stop a real server, which here has a cap on its memory."""

import socket
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import httpx
import pytest

from tests.support.programs import eventually
from tests.support.stack import migrated_stack
from tests.tournaments.clubs.lists.test_workbook import sharing_one_string

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the cap on memory is Linux's")

MIB = 1024 * 1024
SCRIPT = "/static/drf_spectacular_sidecar/swagger-ui-dist/swagger-ui-bundle.js"
CAPPED = """
import resource
from config.server import connections
from config.settings import *

resource.setrlimit(resource.RLIMIT_DATA, (400 * 2**20, 400 * 2**20))
connections.STALL_SECONDS = 5
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
"""
# As asyncio's proactor does on Windows, when one accept has failed.
CLOSES_ITS_LISTENER = """
import asyncio
from config.settings import *

create_server, servers = asyncio.BaseEventLoop.create_server, []

async def create_and_lose(loop, *args, **options):
    servers.append(await create_server(loop, *args, **options))
    if len(servers) == 1:
        loop.call_soon(servers[0].close)
    return servers[-1]

asyncio.BaseEventLoop.create_server = create_and_lose
"""


def stack_with(source, home):
    (home / "own_settings.py").write_text(source)
    return migrated_stack(home, DJANGO_SETTINGS_MODULE="own_settings", PYTHONPATH=home)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with stack_with(CAPPED, tmp_path_factory.mktemp("site")) as stack:
        yield stack.start()
        assert "MemoryError" not in stack.server.output


@pytest.fixture
def send(site):
    """Opens a connection that sends these bytes, and reads nothing unless the test does."""
    with ExitStack() as sockets:

        def send(data):
            client = sockets.enter_context(socket.socket())
            client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
            client.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)
            client.settimeout(60)
            client.connect(("127.0.0.1", site.server.port))
            client.sendall(data)
            return client

        yield send


def head(method, path, *headers):
    return "\r\n".join([f"{method} {path} HTTP/1.1", "Host: localhost", *headers, "", ""]).encode()


def status_of(client):
    """0 if the server closed the connection without a word."""
    try:
        return int(client.recv(12)[9:] or 0)
    except ConnectionResetError:
        return 0


def still_works(site):
    assert httpx.get(f"{site.url}/healthz", trust_env=False, timeout=60).is_success
    assert site.organiser.post("clubs/", json={"name": "Club"}).status_code == 201


def test_readers_who_stop_reading_hold_no_thread_and_only_so_much_memory(site, send):
    readers = [send(head("GET", SCRIPT)) for _ in range(300)]
    still_works(site)
    assert {status_of(reader) for reader in readers} == {200, 429}
    eventually(lambda: httpx.get(site.url + SCRIPT, trust_env=False, timeout=60).is_success)


def test_stalled_uploads_are_bounded_and_time_out(site, send):
    upload = head("POST", "/admin/", f"Content-Length: {6 * MIB}") + bytes(4 * MIB)
    uploads = [send(upload) for _ in range(100)]
    still_works(site)
    assert {status_of(each) for each in uploads} == {0, 429}


def test_a_huge_header_is_refused_and_an_unfinished_one_times_out(site, send):
    assert status_of(send(head("GET", "/healthz", "X-Pad: " + "x" * 60_000))) == 200
    assert status_of(send(head("GET", "/healthz", "X-Pad: " + "x" * 66_000))) == 431
    assert status_of(send(b"GET /healthz HTTP/1.1\r\nX-Pad: x")) == 0


def test_a_huge_list_gets_a_short_refusal(site):
    body = b'{"key": "k", "names": [%s1]}' % (b"1," * 499_999)
    headers = {"Content-Type": "application/json"}
    answer = httpx.post(
        f"{site.url}/api/v1/sign-ups/", content=body, headers=headers, trust_env=False, timeout=60
    )
    assert (answer.status_code, len(answer.content) < 2000) == (400, True)
    assert "names" in answer.text


def test_a_workbook_whose_rows_share_one_huge_string_is_refused(site, tmp_path):
    (tmp_path / "list.xlsx").write_bytes(sharing_one_string(MIB, 19_000))
    club, _ = site.organiser.new_club()
    assert "unpacks to more than" in site.mistake("player", "import", club, tmp_path / "list.xlsx")


def test_the_first_requests_for_the_schema_can_come_together(site):
    def status(_):
        return httpx.get(f"{site.url}/api/v1/schema/", trust_env=False, timeout=120).status_code

    with ThreadPoolExecutor(4) as clients:
        assert set(clients.map(status, range(4))) == {200}


def test_wrong_passwords_under_new_names_run_out(site):
    token = "x" * 32
    with httpx.Client(cookies={"csrftoken": token}, trust_env=False, timeout=60) as browser:
        for attempt in range(100):
            form = {"username": f"u{attempt}", "password": "x", "csrfmiddlewaretoken": token}
            if browser.post(f"{site.url}/admin/login/", data=form).status_code == 429:
                break
    assert 30 <= attempt < 99


def test_a_listener_that_was_closed_comes_back(tmp_path):
    with stack_with(CLOSES_ITS_LISTENER, tmp_path) as stack:
        still_works(stack.start())
        assert "listens again" in stack.server.output


def test_a_server_that_is_told_to_stop_leaves_its_one_file_whole(tmp_path):
    with migrated_stack(tmp_path) as stack:
        still_works(stack.start())
        stack.server.popen.terminate()
        stack.server.popen.wait()
    copy = tmp_path / "copy.sqlite3"
    copy.write_bytes((tmp_path / "boneyard.sqlite3").read_bytes())
    with closing(sqlite3.connect(copy)) as database:
        assert database.execute("SELECT name FROM clubs_club").fetchall() == [("Club",)]
