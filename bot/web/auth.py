"""Who may see the page, and which requests may change anything."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from hmac import compare_digest
from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import urlsplit

from flask import Response, request
from werkzeug.datastructures import WWWAuthenticate
from werkzeug.exceptions import BadRequest, Forbidden, Unauthorized

from bot.errors import UserError

PASSWORD = "NEXTSTAR_PASSWORD"
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; img-src 'self'; form-action 'self';"
        " frame-ancestors 'none'; base-uri 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",  # no-referrer would blank the Origin of our own forms
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "private, no-cache",
}


@dataclass(frozen=True)
class Auth:
    host: str
    names: frozenset[str] = frozenset()  # by which others reach it
    password: str = field(default="", repr=False)

    @classmethod
    def at(cls, host: str, allowed_hosts: Sequence[str]) -> "Auth":
        password = os.environ.get(PASSWORD, "")
        if not password.strip() and (allowed_hosts or not _is_loopback(host)):
            place = allowed_hosts[0] if _is_loopback(host) else host or "every address"
            raise UserError(
                f"Other machines could reach the page at {place}, so it needs a password."
                f" Set {PASSWORD}, or keep to 127.0.0.1."
            )
        return cls(host, frozenset(map(_host_name, allowed_hosts)) - {""}, password)

    def admit(self) -> None:
        """Raises unless the current request may go on."""
        self._check_host()
        if request.method not in ("GET", "HEAD") and _is_cross_site():
            raise Forbidden("This form was sent from another site, so nothing was changed.")
        if self.password and request.endpoint != "health" and not self._knows_password():
            raise Unauthorized(
                f"Sign in with any name, and the password in {PASSWORD}.",
                www_authenticate=WWWAuthenticate("basic", {"realm": "nextstar"}),
            )

    def _check_host(self) -> None:
        """Another site could point its own name at this machine, but not a bare address."""
        name = _host_name(request.host)
        is_ours = name in {self.host.lower(), *self.names} or _is_loopback(name)
        if not (is_ours or (self.password and _address(name))):
            raise BadRequest(
                "The page is not served under this name. If it is yours, list it under"
                " allowed_hosts in the [daemon] settings."
            )

    def _knows_password(self) -> bool:
        given = request.authorization
        guess = (given and given.type == "basic" and given.password) or ""
        return compare_digest(*(sha256(os.fsencode(s)).digest() for s in (guess, self.password)))


def harden(response: Response) -> Response:
    response.headers.update(HEADERS)
    return response


def _is_cross_site() -> bool:
    """Browsers say where a form came from. What says nothing is a script of the user's own."""
    if site := request.headers.get("Sec-Fetch-Site"):
        return site not in ("same-origin", "none")
    origin = request.origin
    return origin is not None and origin.partition("://")[2].lower() != request.host.lower()


def _host_name(host: str) -> str:
    try:
        return urlsplit(host if "//" in host else f"//{host}").hostname or ""
    except ValueError:
        return ""


def _address(host: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(host)
    except ValueError:
        return None


def _is_loopback(host: str) -> bool:
    address = _address(host)
    return address.is_loopback if address else host.lower() == "localhost"
