"""An SMTP server on 127.0.0.1 that takes any login, and delivers into a Maildir for each address.

Its arguments are the port and the folder of the Maildirs. It runs until its standard input closes.
"""

import mailbox
import os
import sys
from pathlib import Path

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import SMTP, AuthResult, Envelope, Session


class Delivery:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    async def handle_DATA(
        self, server: SMTP, session: Session, envelope: Envelope
    ) -> str:
        for address in envelope.rcpt_tos:
            maildir = mailbox.Maildir(self.folder / address, create=False)
            maildir.add(envelope.original_content or b"")
        return "250 OK"


def main() -> None:
    port, folder = sys.argv[1:]
    # The IMAP server reads the mail as another user.
    os.umask(0)
    controller = Controller(
        Delivery(Path(folder)),
        hostname="127.0.0.1",
        port=int(port),
        server_hostname="localhost",
        ready_timeout=60,
        auth_require_tls=False,
        authenticator=lambda *_: AuthResult(success=True),
    )
    controller.start()
    sys.stdin.read()
    controller.stop()


if __name__ == "__main__":
    main()
