"""Limits how fast one address may ask. Each process counts for itself, in memory."""

import re
import time
from collections import OrderedDict
from collections.abc import Callable
from threading import Lock

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from config.http.problems import Problem

BURST_SECONDS = 10  # 500 phones that load a page at once ask for some 15,000 files
MOST_ADDRESSES = 50_000
SIGN_UPS_AT_ONCE = 600
SIGN_INS_AT_ONCE = 30
SIGN_INS_A_MINUTE = 12
SIGN_IN_PATH = "/admin/login/"
SIGN_UP_PATHS = ("/sign-up/", "/api/v1/sign-ups/")
DEVICES_AT_ONCE = 2000  # a hall whose scanners each open the card before the real browser does
DEVICE_PATH = re.compile(r"/join/|/me/devices/|/api/v1/players/[^/]+/(device-link|card)/")
OWN_ENTRY_PATH = re.compile(r"/api/v1/tournaments/[^/]+/own-entry/")
RECOVERY_PATHS = ("/recover/", "/api/v1/recoveries/")
ERRANDS_AT_ONCE = 2000
# Each of these leaves rows behind, or has the server write to somebody.
ERRAND_PATH = re.compile(
    r"(/api/v1|/admin)?/(offers/|mail/|webhooks/|[^/]+/[^/]+/(offers?|rematch|mail|webhooks)/)"
)


class Allowance:
    """A bucket of `burst` requests for each address, which refills at `per_second`."""

    def __init__(
        self, per_second: float, burst: int, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._per_second, self._burst, self._clock = per_second, burst, clock
        self._buckets: OrderedDict[str, tuple[float, float]] = OrderedDict()
        self._lock = Lock()

    def take(self, address: str) -> bool:
        with self._lock:
            now = self._clock()
            left, then = self._buckets.pop(address, (self._burst, now))
            left = min(self._burst, left + (now - then) * self._per_second)
            self._buckets[address] = (left - 1 if left >= 1 else left, now)
            if len(self._buckets) > MOST_ADDRESSES:
                self._buckets.popitem(last=False)
            return left >= 1


class StrangerLimitMiddleware:
    """Tighter limits for what is costly: signing up, signing in, offers, mail and webhooks."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response
        self.sign_ups = Allowance(1, SIGN_UPS_AT_ONCE)
        self.sign_ins = Allowance(SIGN_INS_A_MINUTE / 60, SIGN_INS_AT_ONCE)
        self.devices = Allowance(2, DEVICES_AT_ONCE)
        self.recoveries = Allowance(SIGN_INS_A_MINUTE / 60, SIGN_INS_AT_ONCE)
        self.errands = Allowance(2, ERRANDS_AT_ONCE)

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.method in ("POST", "PATCH") and (detail := self._refusal(request)):
            return Problem(429, "too_many_requests", detail).answer(request)
        return self.get_response(request)

    def _refusal(self, request: HttpRequest) -> str | None:
        address = request.META.get("REMOTE_ADDR", "")
        is_sign_up = request.path.startswith(SIGN_UP_PATHS) or OWN_ENTRY_PATH.match(request.path)
        if is_sign_up and not self.sign_ups.take(address):
            return _("Too many sign-ups have come from your network. Try again in a moment.")
        if (allowance := self._for_signing_in(request.path)) and not allowance.take(address):
            return _("Too many sign-ins have come from your network. Try again in a moment.")
        if ERRAND_PATH.match(request.path) and not self.errands.take(address):
            return _("Too many requests have come from your network. Try again in a moment.")
        return None

    def _for_signing_in(self, path: str) -> Allowance | None:
        if path in RECOVERY_PATHS:
            return self.recoveries
        if DEVICE_PATH.match(path):
            return self.devices
        return self.sign_ins if path == SIGN_IN_PATH else None
