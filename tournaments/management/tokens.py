"""Lists and revokes the tokens, links and browsers of users and players."""

from collections.abc import Sequence
from typing import Annotated

from django.db.models import QuerySet
from typer import Option

from tournaments.accounts.callers import OPERATOR
from tournaments.clubs.models import Credential
from tournaments.clubs.services.credentials import revoke_credential
from tournaments.management.naming import find_by_id
from tournaments.management.reports import Report, counted, listing

OnlyToken = Annotated[
    str | None,
    Option("--token", metavar="ID", help="Only this one, by the id that `tokens` shows."),
]


def list_tokens(credentials: QuerySet[Credential]) -> Report:
    rows = [
        {
            "id": each.id,
            "holder": str(each.player or each.user),
            "kind": each.kind,
            "origin": each.origin,
            "issuer": each.issuer and each.issuer.username,
            "device": each.device,
            "created_at": each.created_at,
        }
        for each in credentials
    ]
    columns = {"Id": "id", "Holder": "holder", "Kind": "kind", "Created": "created_at"}
    columns |= {"Origin": "origin", "Device": "device"}
    return listing(rows, columns, "There are no working tokens.")


def revoke_tokens(credentials: QuerySet[Credential], only: str | None, holder: str) -> Report:
    chosen: Sequence[Credential]
    chosen = list(credentials) if only is None else [find_by_id("token", credentials, only)]
    for credential in chosen:
        revoke_credential(OPERATOR, credential.id)
    line = f"Revoked {counted(len(chosen), 'token')} of {holder}."
    return Report({"revoked": [each.id for each in chosen]}, [line])
