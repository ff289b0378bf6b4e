"""The page on waitress, beside whatever the main thread does."""

import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from waitress.server import create_server

from bot.errors import UserError
from bot.web.app import create_app
from bot.web.auth import Auth
from bot.web.site import Site

LARGEST_FORM = 16_384  # bytes


@contextmanager
def serving(site: Site, auth: Auth, port: int) -> Iterator[str]:
    """The page's URL."""
    listener = _listen(auth.host, port)
    server = create_server(
        create_app(site, auth),
        sockets=[listener],
        ident="nextstar",
        max_request_body_size=LARGEST_FORM,
    )
    threading.Thread(target=server.run, daemon=True).start()
    host = f"[{auth.host}]" if ":" in auth.host else auth.host
    try:
        yield f"http://{host}:{listener.getsockname()[1]}/"
    finally:
        # A click that has arrived is still saved. The socket closes with the process.
        server.task_dispatcher.shutdown(timeout=1)


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except OSError as error:
        reason = str(error.strerror).partition(" (")[0].lower()
        raise UserError(
            f"Cannot serve the page at {host}, port {port}: {reason}. Choose another with --port,"
            " or check the host."
        ) from None
