"""Runs several servers on one socket, one to a process, and replaces any that dies."""

import logging
import multiprocessing
import signal
import socket
import time
from contextlib import suppress
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess

import django
from django.conf import settings

log = logging.getLogger(__name__)


def serve_in_processes(listener: socket.socket, count: int) -> None:
    """Serve until interrupted."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    servers = [_start(listener) for _ in range(count)]
    with suppress(KeyboardInterrupt):
        while True:
            wait([each.sentinel for each in servers])
            time.sleep(1)  # a server that cannot start must not be started over and over at once
            log.warning("A server process has ended, and another takes its place.")
            servers = [each if each.is_alive() else _start(listener) for each in servers]
    for each in servers:
        each.terminate()
    for each in servers:
        each.join()


def _start(listener: socket.socket) -> BaseProcess:
    arguments = (listener, settings.SITE_URL, settings.ALLOWED_HOSTS)
    process = multiprocessing.get_context("spawn").Process(target=_serve, args=arguments)
    process.start()
    return process


def _serve(listener: socket.socket, site_url: str, hosts: list[str]) -> None:
    django.setup()
    from config.server.serving import serve  # which needs the apps to be loaded

    settings.SITE_URL, settings.ALLOWED_HOSTS = site_url, hosts
    serve(listener)
