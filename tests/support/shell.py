"""The `boneyard` command's real entry point, called in this process."""

import json
import os
import shlex
from unittest.mock import patch

from config.cli import main


class Shell:
    """A command is a line as it would be typed, and then any arguments that need no splitting."""

    def __init__(self, capsys):
        self.capsys = capsys

    def run(self, line, *more):
        self.capsys.readouterr()
        status = 0
        with patch.dict(os.environ):
            try:
                main([*shlex.split(line), *map(str, more)])
            except SystemExit as stop:
                status = stop.code or 0
        return (status, *self.capsys.readouterr())

    def __call__(self, line, *more):
        status, output, errors = self.run(line, *more)
        assert (status, errors) == (0, ""), output
        return output

    def json(self, line, *more):
        return json.loads(self(line, *more, "--json"))

    def refused(self, line, *more):
        """The one line on standard error."""
        status, output, errors = self.run(line, *more)
        assert status != 0
        assert (output, len(errors.splitlines())) == ("", 1), errors
        return errors.strip()

    def previewed(self, line, *more):
        """What a command showed instead of going ahead, and how it said to confirm."""
        status, output, errors = self.run(line, *more)
        assert (status, len(errors.splitlines())) == (1, 1), errors
        return output, errors.strip()
