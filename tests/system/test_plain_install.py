"""The service as an operator installs it: the runtime dependencies alone, away from the checkout.

The test extras bring packages of their own, which would hide one that is not declared. These
tests download from wherever pip is set to look.
"""

import shutil
import sys
import venv
from contextlib import ExitStack

import httpx
import openpyxl
import pytest

from tests.support.programs import Redis, run
from tests.support.project import DEPENDENCIES, ROOT, docker_context
from tests.support.stack import Stack
from tests.system.knockout import crown_a_champion


def lowest_versions():
    for requirement in DEPENDENCIES:
        (floor,) = [each.version for each in requirement.specifier if each.operator == ">="]
        yield f"{requirement.name}=={floor}"


@pytest.fixture(scope="module", params=["pinned", "lowest"])
def boneyard(request, tmp_path_factory):
    """The command of a new environment, installed from the files that the Docker image gets."""
    folder = tmp_path_factory.mktemp(request.param)
    source, environment = folder / "source", folder / "environment"
    for path in docker_context(ROOT):
        (source / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / path, source / path)
    if request.param == "lowest":
        (source / "constraints.txt").write_text("\n".join(lowest_versions()))
    venv.create(environment)
    pip = [sys.executable, "-m", "pip", "--python", environment]
    install = ["install", "--quiet", "--no-compile", "--constraint", "constraints.txt", "."]
    run(*pip, *install, cwd=source)
    shutil.rmtree(source)
    yield [environment / "bin" / "boneyard"]
    shutil.rmtree(environment)


@pytest.fixture(autouse=True)
def _away_from_the_checkout(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)  # or every start compiles anew


@pytest.mark.parametrize("way", ["embedded", "production"])
def test_a_plain_install_crowns_a_champion(boneyard, way, request, tmp_path):
    with ExitStack() as running:
        urls = ()
        if way == "production":
            database = request.getfixturevalue("postgres").new_database()
            urls = (database, running.enter_context(Redis()).url)
        stack = running.enter_context(Stack(tmp_path, *urls, boneyard=boneyard)).start()
        crown_a_champion(stack)
        for page in ("/", "/admin/login/", "/api/v1/schema/", "/static/boneyard/site.css"):
            httpx.get(stack.url + page, trust_env=False, timeout=60).raise_for_status()
        for process in stack.processes:
            assert process.popen.poll() is None
            assert "Traceback" not in process.output


def test_a_plain_install_runs_an_evening_from_the_command_line(boneyard, tmp_path):
    """A workbook, a Swiss draw and a backup each use libraries that a knockout does not."""
    members = openpyxl.Workbook()
    for name in ("Name", "Ada", "Ben", "Cleo", "Dag"):
        members.active.append([name])
    members.save("members.xlsx")
    stack = Stack(tmp_path, boneyard=boneyard)
    assert "--rounds" in stack.run("tournament", "add", "--help").stdout
    assert "Say what to do" in stack.run("tournament", check=False).stderr
    for line in [
        "club add Harbour",
        "player import harbour members.xlsx",
        "tournament add harbour Friday --rounds 2 --play table --auto-pair",
        "tournament enter Friday --all",
        "tournament start Friday",
        "backup club.jsonl.gz",
    ]:
        stack.run(*line.split())
    restored = Stack(tmp_path / "restored", boneyard=boneyard)
    restored.run("restore", "club.jsonl.gz")
    assert "Cleo" in restored.run("tournament", "round", "Friday").stdout
