"""What the project is made of: its files, and what pyproject.toml says that it needs."""

import tomllib
from pathlib import Path

from docker.utils import exclude_paths
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[2]
PACKAGES = ["config", "games", "tournaments"]

_project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
DEPENDENCIES = [Requirement(line) for line in _project["dependencies"]]
TEST_DEPENDENCIES = [Requirement(line) for line in _project["optional-dependencies"]["test"]]


def files_of(folder):
    found = (path for package in PACKAGES for path in (folder / package).rglob("*"))
    return {
        path.relative_to(folder)
        for path in found
        if path.is_file() and "__pycache__" not in path.parts and not path.name.startswith(".")
    }


def docker_context(folder):
    """The files of `folder` that `docker build` is sent, by Docker's own reading of the rules."""
    lines = (ROOT / ".dockerignore").read_text().splitlines()
    rules = [line for line in lines if line and not line.startswith("#")]
    return {Path(path) for path in exclude_paths(str(folder), rules) if (folder / path).is_file()}
