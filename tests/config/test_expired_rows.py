from datetime import timedelta

from django.contrib.sessions.models import Session
from django.utils import timezone

from config.operations import expired_rows
from tournaments.accounts.models import Receipt
from tournaments.clubs.models import Invitation


def test_only_what_has_run_out_goes(db):
    now, day = timezone.now(), timedelta(days=1)
    old = [
        Receipt(key=number, created_at=now - 8 * day) for number in range(expired_rows.BATCH + 1)
    ]
    Receipt.objects.bulk_create([*old, Receipt(key="fresh", created_at=now - 6 * day)])
    for key, expiry in [("old", now - day), ("fresh", now + day)]:
        Session.objects.create(session_key=key, expire_date=expiry)
        Invitation.objects.create(digest=key, expires_at=expiry)
    expired_rows.remove()
    for model, key in [(Receipt, "key"), (Session, "session_key"), (Invitation, "digest")]:
        assert list(model.objects.values_list(key, flat=True)) == ["fresh"]
