"""Limits how fast one address may ask. Each process counts for itself, in memory."""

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
SIGN_UP_PATHS = ("/sign-up/", "/api/v1/sign-ups/")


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


class SignUpLimitMiddleware:
    """A sign-up is the one thing that a stranger can write, so it has a tighter limit."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response
        self.allowance = Allowance(1, SIGN_UPS_AT_ONCE)

    def __call__(self, request: HttpRequest) -> HttpResponse:
        signing_up = request.method == "POST" and request.path.startswith(SIGN_UP_PATHS)
        if signing_up and not self.allowance.take(request.META.get("REMOTE_ADDR", "")):
            detail = _("Too many sign-ups have come from your network. Try again in a moment.")
            return Problem(429, "too_many_requests", detail).answer(request)
        return self.get_response(request)
