"""Makes chance repeat in this process. A server that a test starts keeps its own."""

import os
import secrets
from contextlib import contextmanager
from random import Random

import pytest

from games import autoplay


@contextmanager
def seeded(seed):
    """Deals and lots come from tokens. Each stream is apart, so one more id changes no deal."""
    tokens, ids, bots = (Random(f"{seed} {stream}") for stream in range(3))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(secrets, "token_bytes", lambda size=None: tokens.randbytes(size or 32))
        patch.setattr(os, "urandom", ids.randbytes)
        patch.setattr(autoplay, "Random", lambda: Random(bots.random()))
        yield
