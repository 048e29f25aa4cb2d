"""A real SMTP server on loopback, which keeps what it is given."""

import re
from email import message_from_bytes, policy

from aiosmtpd.controller import Controller

from tests.support.programs import free_port


class Mailbox:
    """Gives `refusals` to recipients in turn, and then accepts."""

    def __init__(self):
        self.letters, self.refusals, self.port = [], [], free_port()
        self.url = f"smtp://127.0.0.1:{self.port}"
        self.server = Controller(self, "127.0.0.1", self.port, server_hostname="mailbox")
        self.server.start()

    def close(self):
        self.server.stop()

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        if self.refusals:
            return self.refusals.pop(0)
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.letters.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


def paths_in(letter):
    return re.findall(r"https?://[^/\s]+(/\S*)", letter.get_content())
