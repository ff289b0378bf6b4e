"""Who is asking, and which pages are theirs: a member's own, or all of them for the operator."""

from dataclasses import dataclass
from datetime import timedelta

from flask import Flask, g, request, session
from flask.sessions import SecureCookieSessionInterface
from werkzeug.datastructures import WWWAuthenticate
from werkzeug.exceptions import Forbidden, TooManyRequests, Unauthorized

from bot.web import keys
from bot.web.allowance import Allowance
from bot.web.exposure import Exposure
from bot.web.keys import Keys, matches
from bot.web.site import Site
from storage.database import connect

SESSION_LIFE = timedelta(days=180)  # from the last visit
# Endpoints. One under /for/LOGIN/ is that member's, and any other is the operator's alone.
FOR_ANYONE = {"static", "digest_style", "health", "opensearch"}
SIGNING_IN = {"sign_in.join", "sign_in.form", "sign_in.submit", "sign_in.leave"}
FOR_EVERY_MEMBER = {"home", "search"}
FEED = "pages.feed"


@dataclass(frozen=True)
class Visitor:
    member: str = ""  # empty for the operator
    can_sign_out: bool = True

    @property
    def is_operator(self) -> bool:
        return not self.member


class Sessions(SecureCookieSessionInterface):
    def get_cookie_secure(self, app: Flask) -> bool:
        return request.is_secure


class Auth:
    def __init__(self, site: Site, exposure: Exposure) -> None:
        self.site, self.exposure, self.keys = site, exposure, Keys(site.db_path)
        self._guesses = Allowance(each=10, together=40, within=timedelta(minutes=1))
        # A session is only as good as the password that began it.
        self._operator_key = self.keys.sign("operator", exposure.password)
        with connect(site.db_path) as db:
            for login in site.readers:
                self.keys.feed_key(db, login)  # stores the salt now, so that no page has to write

    def protect(self, app: Flask) -> None:
        app.secret_key = self.keys.sign("sessions")
        app.session_interface = Sessions()
        app.config.update(
            AUTH=self,
            PERMANENT_SESSION_LIFETIME=SESSION_LIFE,
            # Ports share their cookies, so two daemons on one machine need two names.
            SESSION_COOKIE_NAME=f"nextstar-{self.keys.sign('cookie')[:8]}",
            SESSION_COOKIE_SAMESITE="Lax",  # the bookmarklet arrives from another site
        )
        app.before_request(self._admit)

    def join(self, login: str, key: str) -> None:
        if not self._is_members_key(login, key):
            raise Forbidden(
                "This link does not work: it was revoked, or only part of it was copied. Ask"
                " whoever sent it for a new one."
            )
        _begin_session(member=login, key=key)

    def become_operator(self) -> None:
        _begin_session(key=self._operator_key)

    def is_password(self, guess: str) -> bool:
        """After too many wrong ones the right one is refused too, or guessing would go on."""
        is_right = matches(self.keys.sign("operator", guess), self._operator_key)
        if not self._guesses.take(request.remote_addr or "", is_free=is_right):
            raise TooManyRequests(
                "Too many wrong passwords. Wait a minute, then try again.",
                retry_after=int(self._guesses.within.total_seconds()),
            )
        return is_right and bool(self.exposure.password)

    def _admit(self) -> None:
        self.exposure.check()
        login = (request.view_args or {}).get("login", "")
        if request.endpoint in FOR_ANYONE | SIGNING_IN:
            return
        if request.endpoint == FEED and "key" in request.args:
            self._check_feed_key(login, request.args["key"])
            return
        g.visitor = visitor = self._visitor()
        if visitor.is_operator or request.endpoint in (None, *FOR_EVERY_MEMBER):
            return
        if login.lower() != visitor.member.lower():
            raise Forbidden(f"You are signed in as {visitor.member}, and this page is not yours.")

    def _visitor(self) -> Visitor:
        login, key = session.get("member", ""), session.get("key", "")
        if self._is_members_key(login, key):
            return Visitor(self.site.member(login))
        if matches(key, self._operator_key):
            return Visitor(can_sign_out=bool(self.exposure.password))
        if self._needs_no_sign_in() or self._sent_password():
            return Visitor(can_sign_out=False)
        # The challenge is for feed readers and scripts. A browser would hide our form behind it.
        is_browsing = "text/html" in request.accept_mimetypes.values() and request.endpoint != FEED
        raise Unauthorized(
            "Your link has been revoked. Ask whoever sent it for a new one." if login else "",
            www_authenticate=None
            if is_browsing
            else WWWAuthenticate("basic", {"realm": "nextstar"}),
        )

    def _is_members_key(self, login: str, key: str) -> bool:
        if not self.site.member(login):
            return False
        with connect(self.site.db_path) as db:
            return matches(key, self.keys.sign_in_key(db, login))

    def _check_feed_key(self, login: str, key: str) -> None:
        with connect(self.site.db_path) as db:
            if not (self.site.member(login) and matches(key, self.keys.feed_key(db, login))):
                raise Forbidden("This feed has a new address. Copy it from your page again.")

    def _sent_password(self) -> bool:
        given = request.authorization
        return bool(given and given.type == "basic" and self.is_password(given.password or ""))

    def _needs_no_sign_in(self) -> bool:
        """Loopback is the operator's own, until an invitation shows that others come here too."""
        if self.exposure.password:
            return False
        if self.site.only_reader or self.site.demo_day:
            return True
        with connect(self.site.db_path) as db:
            return not keys.anyone_was_invited(db)


def _begin_session(**facts: str) -> None:
    session.clear()
    session.update(facts)
    session.permanent = True
