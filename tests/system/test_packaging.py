"""Installed away from the checkout, the demo has all its files. Nothing is downloaded."""

import gettext
import json
import re
import shutil
import sys
from html import escape
from pathlib import Path

import httpx
import pytest

from tests.support.programs import program, run
from tests.support.project import PACKAGES, ROOT, files_of
from tests.support.stack import Server, clean_environment

OFFLINE = ["--quiet", "--no-index", "--no-deps", "--no-build-isolation", "--no-cache-dir"]


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """The working tree as a repository of its own, so that uncommitted work is tested too."""
    source = tmp_path_factory.mktemp("source")
    for package in PACKAGES:
        shutil.copytree(ROOT / package, source / package, ignore=shutil.ignore_patterns("*.pyc"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, source)
    git = [program("git"), "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "--message", "All"]):
        run(*git, *step, cwd=source)
    return source


@pytest.fixture(scope="module", params=["wheel", "git"])
def installed(request, source, tmp_path_factory):
    folder, pip = tmp_path_factory.mktemp(request.param), [sys.executable, "-m", "pip"]
    what = f"git+{source.as_uri()}"
    if request.param == "wheel":
        run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder, cwd=source)
        (what,) = folder.glob("*.whl")
    run(*pip, "install", *OFFLINE, "--no-compile", "--target", folder / "lib", what)
    return folder / "lib"


@pytest.fixture(scope="module")
def demo(installed):
    environment = clean_environment(PYTHONPATH=installed, BONEYARD_HOME=installed.parent)
    where = f"for name in {PACKAGES}: print(__import__(name).__file__)"
    for path in run(sys.executable, "-P", "-c", where, env=environment).splitlines():
        assert Path(path).is_relative_to(installed)
    command = [sys.executable, installed / "bin" / "boneyard", "demo"]
    server = Server(command, environment, installed.parent / "demo.log")
    try:
        with httpx.Client(base_url=server.url, trust_env=False, timeout=60) as visitor:
            visitor.links = re.findall(r"http://\S+", server.output)
            yield visitor
    finally:
        server.kill()


def test_every_file_of_the_packages_is_installed(source, installed):
    assert files_of(installed) == files_of(source)


def test_the_demo_serves_its_pages_and_all_that_they_load(demo):
    assert len(demo.links) >= 7
    assets = set()
    for link in ["/", *demo.links[:7]]:
        page = demo.get(link, follow_redirects=True).raise_for_status().text
        assets.update(re.findall(r'(?:src|href)="(/static/[^"]+)"', page))
    assert {asset.split("/")[2] for asset in assets} >= {
        "boneyard",
        "admin",
        "web",
        "seasons",
        "leagues",
    }
    for asset in assets:
        demo.get(asset).raise_for_status()


@pytest.mark.parametrize("language", ["nb", "es"])
def test_the_demo_speaks_each_language(demo, language):
    def translated(domain, english):
        text = gettext.translation(domain, ROOT / "config/locale", [language]).gettext(english)
        assert text != english
        return text

    headers = {"Accept-Language": language}
    page = demo.get("/", headers=headers).text
    assert escape(translated("django", "Skip to the content")) in page
    script = demo.get("/language/catalog.js", headers=headers).text
    assert json.dumps(translated("djangojs", "Your turn")) in script
