"""The service among the programs that it is deployed with: nginx, PgBouncer, and Redis with TLS."""

import os
import re
import shutil
import socket
import ssl
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

import httpx
import psutil
import psycopg
import pytest
import redis

from games.messaging import queue
from tests.support.programs import Postgres, eventually, free_port, program, run
from tests.support.project import ROOT
from tests.support.stack import Process, Stack, migrated_stack


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    """For localhost, signed by itself: `fullchain.pem` and `key.pem` in this folder."""
    folder = tmp_path_factory.mktemp("tls")
    options = [
        "-x509",
        "-newkey",
        "rsa:2048",
        "-nodes",
        "-days",
        "2",
        "-keyout",
        "key.pem",
        "-out",
        "fullchain.pem",
    ]
    names = ["-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost"]
    run(program("openssl"), "req", *options, *names, cwd=folder)
    return folder


@contextmanager
def running(command, log, port):
    process = Process(command, os.environ, log)
    try:
        eventually(lambda: socket.create_connection(("127.0.0.1", port)), ignoring=OSError).close()
        yield process
    finally:
        process.kill()


def documented_nginx(folder, certificate, port, upstream):
    """The manual's file, with only its ports and paths changed."""
    conf = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/deploying.md").read_text(), re.S)[1]
    conf = conf.replace("listen 443", f"listen 127.0.0.1:{port}").replace(":8000", f":{upstream}")
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    paths = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    conf = conf.replace("/etc/ssl/boneyard", str(certificate)).replace("http {", "http {" + paths)
    own = f"daemon off; pid {folder}/pid; error_log {folder}/error.log;"
    (folder / "nginx.conf").write_text(own + conf)
    return [program("nginx"), "-e", f"{folder}/error.log", "-c", f"{folder}/nginx.conf"]


def test_the_documented_nginx_carries_a_hall_and_logs_no_link(tmp_path, certificate):
    port, trust = free_port(), ssl.create_default_context(cafile=certificate / "fullchain.pem")
    url = f"https://localhost:{port}"
    with ExitStack() as held:
        stack = held.enter_context(migrated_stack(tmp_path, BONEYARD_URL=url)).start()
        nginx = documented_nginx(tmp_path, certificate, port, stack.server.port)
        held.enter_context(running(nginx, tmp_path / "nginx.log", port))
        link = re.search(r"https://\S+/invitation/\S+", stack.server.output)[0]
        assert "Become an organiser" in httpx.get(link, verify=trust, trust_env=False).text
        curl = [program("curl"), "-s", "--noproxy", "*", "--cacert", certificate / "fullchain.pem"]
        assert run(*curl, "-w", "%{http_version}", "-o", os.devnull, f"{url}/healthz") == "2"

        stack.run("club", "add", "Harbour")
        cup = re.search(
            r'"id": "(.*?)"', stack.run("tournament", "add", "harbour", "Cup", "--json").stdout
        )
        ask = f"GET /api/v1/tournaments/{cup[1]}/stream/ HTTP/1.1\r\nHost: localhost:{port}\r\n\r\n"
        for _ in range(800):
            plain = socket.create_connection(("127.0.0.1", port), timeout=60)
            phone = held.enter_context(trust.wrap_socket(plain, server_hostname="localhost"))
            phone.sendall(ask.encode())
            assert phone.recv(12).endswith(b"200")

        stack.server.kill()
        assert httpx.get(link, verify=trust, trust_env=False).status_code == 502
    assert "/invitation/" not in (tmp_path / "error.log").read_text()


@contextmanager
def pgbouncer(postgres, log):
    """The address of a new database, through a pool in transaction mode."""
    port, name = free_port(), postgres.new_database().rpartition("/")[2]
    with tempfile.TemporaryDirectory() as folder:
        settings = Path(folder, "pgbouncer.ini")
        settings.write_text(
            f"[databases]\n{name} = host=127.0.0.1 port={postgres.port} user=postgres\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            "auth_type = any\npool_mode = transaction\ndefault_pool_size = 3\n"
            "server_round_robin = 1\n"
        )
        as_nobody = ["-u", "nobody"] if os.geteuid() == 0 else []
        if as_nobody:
            shutil.chown(folder, "nobody")
        with running([program("pgbouncer"), *as_nobody, settings], log, port):
            yield f"postgres://postgres@127.0.0.1:{port}/{name}"


def advisory_locks(url):
    with psycopg.connect(url) as connection:
        own = "database = (SELECT oid FROM pg_database WHERE datname = current_database())"
        query = f"SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND {own}"
        return connection.execute(query).fetchone()[0]


def test_behind_pgbouncer_no_lock_is_left_and_one_server_runs(tmp_path, postgres):
    with pgbouncer(postgres, tmp_path / "pool.log") as url, Stack(tmp_path, url) as stack:
        stack.run("club", "add", "Harbour")
        eventually(lambda: advisory_locks(url) == 0)
        stack.start()
        stack.organiser.create("clubs/", name="Hilltop")
        assert "Another server" in stack.mistake("serve", "--port", free_port())
        assert "Differences: 0" in stack.run("verify").stdout
        assert "Hilltop" in stack.run("backup", "-").stdout


def test_the_single_server_takes_its_lock_again_after_postgresql_restarts(tmp_path):
    with Postgres() as postgres, Stack(tmp_path, postgres.url()).start() as stack:
        postgres.stop()
        postgres.start()
        eventually(lambda: advisory_locks(postgres.url()) == 1)
        assert "Another server" in stack.mistake("serve", "--port", free_port())


CONNECT = "from config.celery import app; app.connection().connect(); print('connected')"


def test_the_broker_is_redis_url_and_its_certificate_is_checked(tmp_path, certificate):
    port, authority = free_port(), certificate / "fullchain.pem"
    tls = ["--tls-port", str(port), "--tls-auth-clients", "no", "--tls-cert-file", authority]
    tls += ["--tls-key-file", certificate / "key.pem", "--port", "0", "--bind", "127.0.0.1"]

    def connect(url, **more):
        return Stack(tmp_path, None, url, **more).run("shell", "-c", CONNECT, check=False)

    with running([program("redis-server"), *tls, "--save", ""], tmp_path / "redis.log", port):
        assert "CERTIFICATE_VERIFY_FAILED" in connect(f"rediss://localhost:{port}/0").stderr
        other = f"redis://127.0.0.1:{free_port()}/0"
        done = connect(
            f"rediss://localhost:{port}/0?ssl_ca_certs={authority}", CELERY_BROKER_URL=other
        )
        assert "connected" in done.stdout, done.stderr
        assert "CELERY_BROKER_URL is ignored" in done.stderr


def test_beat_without_a_worker_stops_filling_redis(tmp_path, postgres):
    with migrated_stack(tmp_path, postgres) as stack:
        broker = redis.Redis.from_url(stack.redis_url)
        broker.rpush(queue.PAIRING, *["{}"] * (queue.CLOGGED - 3))
        stack.launch("beat")

        def looks():
            return broker.info("commandstats").get("cmdstat_llen", {}).get("calls", 0)

        eventually(lambda: looks() >= 12)
        assert broker.llen(queue.PAIRING) == queue.CLOGGED


def test_serve_runs_several_processes_and_replaces_one_that_dies(tmp_path, postgres):
    with migrated_stack(tmp_path, postgres) as stack:
        port = free_port()
        parent = stack.launch("serve", "--workers", "2", "--port", str(port))

        def servers():
            children = psutil.Process(parent.popen.pid).children()
            return [each for each in children if "spawn_main" in " ".join(each.cmdline())]

        eventually(lambda: parent.output.count("starts as the web server") == 2)
        servers()[0].kill()
        eventually(lambda: parent.output.count("starts as the web server") == 3)
        assert httpx.get(f"http://127.0.0.1:{port}/healthz", trust_env=False).is_success
        left = servers()
        parent.popen.terminate()
        assert parent.popen.wait(60) == 0
        assert (len(left), [each for each in left if each.is_running()]) == (2, [])
    assert "needs REDIS_URL" in Stack(tmp_path).mistake("serve", "--workers", "2")
