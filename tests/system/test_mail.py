"""Mail from real processes, in both ways to run."""

from contextlib import closing

import pytest

from tests.support.mailbox import Mailbox
from tests.support.programs import eventually
from tests.support.stack import migrated_stack


@pytest.mark.parametrize("way", ["embedded", "production"])
def test_a_letter_arrives_after_the_mail_server_has_put_it_off(way, request, tmp_path):
    postgres = request.getfixturevalue("postgres") if way == "production" else None
    with closing(Mailbox()) as mailbox:
        mailbox.refusals = ["451 Later"]
        mail = {"EMAIL_URL": mailbox.url, "BONEYARD_MAIL_FROM": "club@example.org"}
        with migrated_stack(tmp_path, postgres, **mail) as stack:
            api = stack.start().organiser
            _, (player,) = api.new_club(None)
            api.as_player(player).patch(f"players/{player}/mail/", json={"address": "a@b.test"})
            (letter,) = eventually(lambda: mailbox.letters, seconds=60)
            assert letter["From"].addresses[0].addr_spec == "club@example.org"
            assert f"{stack.url}/mail/" in letter.get_content()
