"""The entry for an ASGI server of your own. It starts no worker, so it needs REDIS_URL."""

import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup()

from config.server.gateway import Gateway  # noqa: E402

application = Gateway()
