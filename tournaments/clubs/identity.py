"""Works out who sent a request, from its token or its cookies."""

from collections.abc import Callable
from datetime import timedelta

from django.conf import settings
from django.contrib.auth import get_user
from django.http import HttpRequest, HttpResponse
from django.utils.functional import SimpleLazyObject

from games.base.phrases import say
from tournaments.accounts.callers import Caller, NotSignedIn
from tournaments.accounts.models import User
from tournaments.clubs.models import Credential
from tournaments.clubs.services.credentials import find_credential

PLAYER_COOKIE = "boneyard_player"
COOKIE_LIFE = timedelta(days=400)


class CallerRequest(HttpRequest):
    """The type of a request that has passed `CallerMiddleware`."""

    caller: Caller


class CallerMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: CallerRequest) -> HttpResponse:
        request.caller = SimpleLazyObject(lambda: identify(request))  # type: ignore[assignment]
        return self.get_response(request)


def bearer_token(request: HttpRequest) -> str | None:
    # Other schemes belong to a proxy in front of us, and the cookies still count.
    scheme, _, token = str(request.META.get("HTTP_AUTHORIZATION", "")).partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


def identify(request: HttpRequest) -> Caller:
    token = bearer_token(request)
    return _by_cookies(request) if token is None else _by_token(token)


def remember_player(response: HttpResponse, secret: str) -> None:
    response.set_cookie(
        PLAYER_COOKIE, secret, COOKIE_LIFE, secure=settings.HTTPS, httponly=True, samesite="Lax"
    )


def _by_token(token: str) -> Caller:
    credential = find_credential(token, Credential.Kind.TOKEN)
    if credential is None or (credential.user and not credential.user.is_active):
        raise NotSignedIn("bad_token", say("This token is unknown, or has been revoked."))
    return Caller(credential.user, credential.player_id)


def _by_cookies(request: HttpRequest) -> Caller:
    user = get_user(request)
    secret = request.COOKIES.get(PLAYER_COOKIE)
    credential = find_credential(secret, Credential.Kind.BROWSER) if secret else None
    player_id = credential.player_id if credential else None
    return Caller(user if isinstance(user, User) else None, player_id)
