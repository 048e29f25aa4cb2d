from contextlib import closing

import pytest

from tests.support.mailbox import Mailbox
from tournaments.mail.services import occasions, sending


class Post(Mailbox):
    def collect(self):
        """Do the courier's round, and return what has come since the last."""
        occasions.remind_of_turns()
        for letter in sending.claim_due(100):
            sending.send(letter)
        arrived, self.letters = self.letters, []
        return arrived


@pytest.fixture
def post(settings):
    with closing(Post()) as post:
        settings.SENDS_MAIL, settings.EMAIL_HOST, settings.EMAIL_PORT = True, "127.0.0.1", post.port
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        yield post
