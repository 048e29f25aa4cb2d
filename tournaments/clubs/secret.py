"""The secrets in tokens and links. Only their digests are stored."""

import re
import secrets
from hashlib import sha256

# The prefix lets logs, and secret scanners, recognise one.
PREFIX = "bny_"
SECRET = re.compile(PREFIX + r"[\w-]{16,}")


def new_secret() -> str:
    return PREFIX + secrets.token_hex(20)


def digest(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()
