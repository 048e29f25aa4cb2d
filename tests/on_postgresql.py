"""Runs a command with DATABASE_URL and REDIS_URL set to private servers, which end with it."""

import os
import subprocess
import sys

from tests.support.programs import Postgres, Redis

if __name__ == "__main__":
    with Postgres() as postgres, Redis() as redis:
        urls = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | urls))
