"""What the project declares, and what it keeps out of git and the Docker image."""

import ast
import re
import shutil
import sys
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from packaging.utils import canonicalize_name

from tests.support.programs import program, run
from tests.support.project import (
    DEPENDENCIES,
    PACKAGES,
    ROOT,
    TEST_DEPENDENCIES,
    docker_context,
    files_of,
)


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


@pytest.mark.parametrize(
    ("folders", "requirements"),
    [
        (PACKAGES, DEPENDENCIES),
        (["training"], DEPENDENCIES),
        (["tests", "benchmarks", "training"], DEPENDENCIES + TEST_DEPENDENCIES),
    ],
    ids=["source", "training", "tests"],
)
def test_everything_imported_is_declared(folders, requirements):
    declared = {canonicalize_name(requirement.name) for requirement in requirements}
    allowed = {*sys.stdlib_module_names, *PACKAGES, *folders} | {
        module
        for module, providers in packages_distributions().items()
        if declared.intersection(map(canonicalize_name, providers))
    }
    undeclared = {
        module: str(path.relative_to(ROOT))
        for folder in folders
        for path in (ROOT / folder).rglob("*.py")
        for module in imports_of(path)
        if module not in allowed
    }
    assert undeclared == {}


@pytest.fixture
def private_files():
    """The names of what the manual has an operator put beside the compose file."""
    backups = set(re.findall(r"\w+\.jsonl[.\w]*", (ROOT / "docs/deploying.md").read_text()))
    assert backups
    return {*backups, ".env"}


def test_the_image_is_sent_every_file_of_the_packages():
    assert docker_context(ROOT) >= files_of(ROOT)


def test_the_image_is_sent_nothing_else_that_lies_about(tmp_path, private_files):
    for name in [*private_files, "members.csv", "old/club.bak", "config/.env", "config/urls.py"]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    assert docker_context(tmp_path) == {Path("config/urls.py")}


def test_git_ignores_an_operators_files_but_not_the_backups_that_tests_read(
    tmp_path, private_files
):
    shutil.copy(ROOT / ".gitignore", tmp_path)
    git = [program("git"), "-C", tmp_path]
    run(*git, "init")
    ignored = run(*git, "check-ignore", *private_files, "tests/fixtures/0.1.0/backup.jsonl.gz")
    assert set(ignored.split()) == private_files
