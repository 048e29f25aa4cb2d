import gc
import os
from datetime import timedelta

import pytest
from django.db.backends.base.operations import BaseDatabaseOperations
from hypothesis import HealthCheck, settings

from games.messaging import queue
from tests.support import chance, work
from tests.support.programs import Postgres, Redis
from tests.support.stack import Process, migrated_stack

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


SLOW_FOLDERS = ("tests/soak/", "tests/browser/", "tests/system/")  # in the order that they start
SLOW_FIXTURES = {"browser", "postgres", "stack"}
STORING_FIXTURES = {"db", "transactional_db", "stack"}


def pytest_addoption(parser):
    parser.addoption("--seed", default="0", help="Gives the tests other deals, draws and ids.")


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.nodeid.startswith(SLOW_FOLDERS) or SLOW_FIXTURES.intersection(item.fixturenames):
            item.add_marker("slow")
        if item.get_closest_marker("django_db") or STORING_FIXTURES.intersection(item.fixturenames):
            item.add_marker("stores")
    yield
    # Long files start first, so that no core idles at the end while another finishes one.
    items.sort(key=lambda item: [not item.nodeid.startswith(folder) for folder in SLOW_FOLDERS])


def pytest_collection_finish():
    gc.freeze()  # or every full collection walks all that has been imported


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item):
    """Fail a test that starts a server without being `slow`, since `make test` promises none."""

    def refuse(_):
        pytest.fail("This test starts a server. Put it in tests/system/, or mark it slow.")

    with pytest.MonkeyPatch.context() as patch:
        if not item.get_closest_marker("slow"):
            for server in (Process, Postgres, Redis):
                patch.setattr(server, "start", refuse)
        return (yield)


@pytest.fixture(scope="session", autouse=True)
def _test_database_habits():
    from games.appendonly import lift_triggers

    flush = BaseDatabaseOperations.execute_sql_flush

    def flush_past_triggers(operations, statements):
        lift_triggers()  # `flush` sends post_migrate, which puts them back
        flush(operations, statements)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(BaseDatabaseOperations, "execute_sql_flush", flush_past_triggers)
        patch.setattr(queue, "LEASE", timedelta(0))  # no worker takes what is sent in process
        yield


@pytest.fixture(scope="module", autouse=True)
def _chance_for_shared_fixtures(request):
    work.load_tasks()  # Celery's first load uses up ids, which would shift one test's
    with chance.seeded(f"{request.config.option.seed} {request.node.nodeid}"):
        yield


@pytest.fixture(autouse=True)
def _chance(request):
    with chance.seeded(f"{request.config.option.seed} {request.node.nodeid}"):
        yield


@pytest.fixture
def cast(db):
    from tests.support.cast import Cast

    return Cast()


@pytest.fixture
def settle(db):
    return work.settle


@pytest.fixture(scope="session")
def postgres():
    """A PostgreSQL server that tests share, and so must not stop."""
    with Postgres() as server:
        yield server


@pytest.fixture(scope="session")
def stack(request, tmp_path_factory):
    """A running installation that tests share: embedded, or production if the suite is."""
    postgres = request.getfixturevalue("postgres") if os.environ.get("DATABASE_URL") else None
    with migrated_stack(tmp_path_factory.mktemp("stack"), postgres) as stack:
        yield stack.start()


@pytest.fixture(scope="module")
def browser():
    """It ends with the module, out of Django's way."""
    from tests.support.chromium import chromium

    with chromium() as browser:
        yield browser
