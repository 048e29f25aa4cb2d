from uuid import uuid4

import pytest
from django.db import transaction
from django.db.transaction import TransactionManagementError

from games import store
from games.base.refusals import NotFound


@pytest.mark.django_db(transaction=True)
def test_a_match_is_locked_only_inside_a_transaction():
    with transaction.atomic(), pytest.raises(NotFound):
        store.lock(uuid4())
    with pytest.raises(TransactionManagementError):
        store.lock(uuid4())
