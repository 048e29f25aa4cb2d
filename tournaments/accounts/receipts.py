"""Makes a retry harmless: a request that repeats its key gets what the first one created."""

from collections.abc import Callable
from dataclasses import dataclass
from hashlib import sha256
from typing import Any, Self, TypeVar, cast

import msgspec
from django.db import IntegrityError, transaction
from django.db.models import TextField

from games import prepared
from games.base.phrases import say
from games.base.refusals import AgainstRules, Malformed, Refusal
from games.prepared import Blank, Prepared
from tournaments.accounts.callers import Caller
from tournaments.accounts.models import Receipt

MAX_KEY_LENGTH = 255
Created = TypeVar("Created")

_RECEIPT = Prepared(Receipt.objects.filter(key=Blank("key", TextField())))


@dataclass(frozen=True, slots=True)
class Attempt:
    """One try at a request that may have been tried before."""

    key: str
    request: str

    @classmethod
    def of(cls, caller: Caller, key: str, request: object) -> Self:
        if not 0 < len(key) <= MAX_KEY_LENGTH:
            raise Malformed(
                "bad_idempotency_key",
                say("An idempotency key has 1 to %(most)s characters.", most=MAX_KEY_LENGTH),
            )
        # Strangers cannot be told apart, so their keys must not be able to clash.
        scope = caller.name if caller.is_known else request
        return cls(_digest([scope, key]), _digest(request))


def once(attempt: Attempt | None, create: Callable[[], Created]) -> Created:
    """Call `create`, which returns ids as JSON, unless this attempt has succeeded before."""
    if attempt is None:
        return create()
    earlier = recall(attempt)
    if earlier is None:
        try:
            with transaction.atomic():
                created = create()
                keep(attempt, created)
                return created
        except Refusal:
            # A twin request may have got there first.
            earlier = recall(attempt)
            if earlier is None:
                raise
    return cast(Created, earlier.created)


def recall(attempt: Attempt) -> Receipt | None:
    receipt = _RECEIPT.first(key=attempt.key)
    if receipt is not None and receipt.request != attempt.request:
        raise _reused()
    return receipt


def keep(attempt: Attempt, created: Any) -> None:
    try:
        prepared.insert([Receipt(key=attempt.key, request=attempt.request, created=created)])
    except IntegrityError:
        raise _reused() from None


def _reused() -> Refusal:
    return AgainstRules(
        "idempotency_key_reused",
        say("This idempotency key was used for another request. Use a new key for each."),
    )


def _digest(value: object) -> str:
    return sha256(msgspec.json.encode(value, order="sorted")).hexdigest()
