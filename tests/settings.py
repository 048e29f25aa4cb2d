"""The real settings, kept away from the data of whoever runs the tests."""

import atexit
import os
import shutil
import tempfile

os.environ["BONEYARD_HOME"] = _home = tempfile.mkdtemp(prefix="boneyard-tests-")
os.environ.pop("BONEYARD_URL", None)
os.environ.pop("EMAIL_URL", None)
atexit.register(shutil.rmtree, _home, ignore_errors=True)

from config.settings import *  # noqa: E402, F403
from config.settings import BONEYARD_HOME, DATABASES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, as in real use: threads that share a database in memory do not queue for it.
    DATABASES["default"]["TEST"] = {"NAME": str(BONEYARD_HOME / "test.sqlite3")}

# Each test client loads the middleware anew, and would otherwise index every static file.
WHITENOISE_AUTOREFRESH = True
