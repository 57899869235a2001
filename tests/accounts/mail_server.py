"""A real SMTP server on loopback, which asks for a password."""

import asyncio
import re
from contextlib import contextmanager
from email import message_from_bytes, policy

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.live import free_port


class MailServer:
    def __init__(self):
        self.port = free_port()
        self.url = f"smtp://ludo:p%2Fw@127.0.0.1:{self.port}"
        self.received = []
        self.reply = "250 OK"
        self.stalls = self.has_stalled = False
        # Whether a stall sends a line now and then, so that no timeout ends it.
        self.trickles = False

    def check_password(self, server, session, envelope, mechanism, given):
        return AuthResult(success=(given.login, given.password) == (b"ludo", b"p/w"), handled=False)

    async def handle_RCPT(self, server, session, envelope, address, options):
        while self.stalls:
            self.has_stalled = True
            if self.trickles:
                await server.push("250-Wait")
            await asyncio.sleep(0.05)
        envelope.rcpt_tos.append(address)
        return self.reply

    async def handle_DATA(self, server, session, envelope):
        self.received.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


@contextmanager
def running():
    smtp = MailServer()
    needs_password = {"authenticator": smtp.check_password, "auth_required": True, "auth_require_tls": False}
    controller = Controller(smtp, "127.0.0.1", smtp.port, ready_timeout=30, **needs_password)
    controller.start()
    try:
        yield smtp
    finally:
        controller.stop()


def link_in(message):
    return re.search(r"http://\S+", message.get_content())[0]
