"""The page on waitress, beside whatever the main thread does."""

import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import urlsplit

from waitress.server import create_server

from bot.errors import UserError
from bot.web import keys
from bot.web.app import create_app
from bot.web.exposure import Exposure
from bot.web.site import Site
from storage import memos
from storage.database import connect

LARGEST_FORM = 16_384  # bytes


@contextmanager
def serving(site: Site, exposure: Exposure, port: int) -> Iterator[str]:
    """The page's URL."""
    listener = _listen(exposure.host, port)
    public = urlsplit(exposure.url)
    server = create_server(
        create_app(site, exposure),
        sockets=[listener],
        ident="nextstar",
        max_request_body_size=LARGEST_FORM,
        clear_untrusted_proxy_headers=False,  # create_app reads them
        url_scheme=public.scheme or "http",
        url_prefix=public.path,
    )
    threading.Thread(target=server.run, daemon=True).start()
    address = keys.local_address(exposure.host, listener.getsockname()[1])
    with connect(site.db_path) as db:
        memos.remember(db, keys.ADDRESS, address)  # for `nextstar invite`
    try:
        yield address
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
