"""Requests to GitHub: one at a time, within the budget, waiting as its rules say."""

import time
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING
from urllib.parse import urljoin, urlsplit

import requests

from bot.errors import UserError
from bot.github.budget import Budget
from bot.github.credentials import Access
from bot.github.errors import (
    RateLimitedError,
    RefusedError,
    StoppedError,
    TooHeavyError,
    UnconfirmedWriteError,
)
from bot.github.replies import NO_ANSWER, Json, Reply
from bot.text import plain

if TYPE_CHECKING:
    from github.Requester import Requester

USER_AGENT = "nextstar"
API_VERSION = "2022-11-28"
TIMEOUT = 20  # GitHub itself gives up after 10 seconds
ATTEMPTS = 4
EVERYTHING = "everything"
Send = Callable[[str], Reply]


class Client:
    def __init__(
        self, access: Access, budget: Budget, limits: dict[str, float] | None = None
    ) -> None:
        """`limits` says when each rate limit lifts. Clients that share a token share that too."""
        self.access, self.budget = access, budget
        self.quotas: dict[str, int] = {}  # what GitHub says is left: core, search, graphql
        self._limited_until = {} if limits is None else limits
        self._session = requests.Session()
        self._session.headers.update(
            {"User-Agent": USER_AGENT, "X-GitHub-Api-Version": API_VERSION}
        )
        # Given as `auth`, because a .netrc entry would replace a plain header.
        self._session.auth = self._sign

    def close(self) -> None:
        self._session.close()

    def anonymous(self) -> "Client":
        """The same server and budget, as the public sees it."""
        return Client(Access(self.access.api_url, self.access.graphql_url), self.budget)

    def get(
        self, path: str, accept: str = "application/vnd.github+json", etag: str = "", **params: Json
    ) -> Reply:
        """Given the ETag of an earlier reply, it is an empty 304 if nothing has changed."""
        headers = {"Accept": accept} | ({"If-None-Match": etag} if etag else {})

        def send(url: str) -> Reply:
            return self._send("GET", url, params=params, headers=headers)

        resource = "search" if path.startswith("/search/") else "core"
        return self._read(send, self.access.api_url + path, resource)

    def pages(self, path: str, **params: Json) -> Iterator[list[Json]]:
        params["per_page"] = 100
        while True:
            reply = self.get(path, **params)
            yield reply.body or []
            if (following := reply.link("next")) is None:
                return
            params |= following

    def graphql(self, query: str, variables: Mapping[str, Json]) -> Reply:
        """The reply has data, and may have errors beside it."""

        def send(url: str) -> Reply:
            reply = self._send("POST", url, json={"query": query, "variables": variables})
            if reply.status in (502, 504) or reply.is_too_heavy:
                raise TooHeavyError
            return reply

        reply = self._read(send, self.access.graphql_url, "graphql")
        if not reply.body.get("data"):
            raise self._refusal(reply)
        return reply

    def write(self, verb: str, path: str, **fields: Json) -> Json:
        """Never repeated after an unclear answer: that is how a digest gets posted twice."""

        def send(url: str) -> Reply:
            try:
                return Reply.parse(*self._writer.requestJson(verb, url, input=fields))
            except (requests.RequestException, RuntimeError):  # the latter: a redirect it declined
                return Reply(NO_ANSWER, {})

        with self.budget.essential():
            reply = self._exchange(send, self.access.api_url + path, "core")
        if reply.status >= 500:
            raise UnconfirmedWriteError
        return reply.body

    @cached_property
    def _writer(self) -> "Requester":
        from github import Auth, Github

        # PyGithub keeps a second between writes. Its own retries would repeat a POST, so: none.
        return Github(
            auth=Auth.Token(self.access.token),
            base_url=self.access.api_url,
            user_agent=USER_AGENT,
            api_version=API_VERSION,
            timeout=TIMEOUT,
            retry=None,
        ).requester

    def _sign(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        if self.access.token:
            request.headers["Authorization"] = f"Bearer {self.access.token}"
        return request

    def _send(self, verb: str, url: str, **options: Json) -> Reply:
        try:
            got = self._session.request(
                verb, url, timeout=TIMEOUT, allow_redirects=False, **options
            )
        except requests.ReadTimeout:
            return Reply(504, {})
        except requests.RequestException:
            return Reply(NO_ANSWER, {})
        return Reply.parse(got.status_code, got.headers, got.content)

    def _read(self, send: Send, url: str, resource: str) -> Reply:
        trouble = StoppedError(
            f"GitHub does not answer at {urlsplit(url).netloc}. Check the network and"
            " GITHUB_API_URL, or try again later."
        )
        for attempt in range(ATTEMPTS):
            if attempt:
                self.budget.wait(2 ** (attempt - 1), trouble)
            reply = self._exchange(send, url, resource)
            if reply.status < 500 and reply.status != 202:  # 202: still being computed
                return reply
        raise trouble

    def _exchange(self, send: Send, url: str, resource: str) -> Reply:
        """One request, sent again only where it surely had no effect: limited, or redirected."""
        for attempt in range(ATTEMPTS):
            self._sit_out_limit(resource)
            self.budget.spend()
            reply = send(url)
            if reply.quota is not None:
                self.quotas[resource] = reply.quota
            if reply.is_limited:
                scope = EVERYTHING if reply.is_secondary_limit else resource
                self._limited_until[scope] = time.time() + reply.wait(time.time(), attempt)
            elif reply.status in (301, 302, 307, 308):
                url = self._redirected(url, reply)
            elif 400 <= reply.status < 500:
                raise self._refusal(reply)
            else:
                return reply
        raise RateLimitedError("GitHub's rate limit kept refusing a request. Try again later.")

    def _sit_out_limit(self, resource: str) -> None:
        until = max(self._limited_until.get(scope, 0) for scope in (resource, EVERYTHING))
        if until > time.time():
            lifts = time.strftime("%H:%M UTC", time.gmtime(until))
            why = f"GitHub's rate limit was reached, and lifts at {lifts}."
            self.budget.wait(max(until - time.time(), 0), RateLimitedError(why))

    def _redirected(self, url: str, reply: Reply) -> str:
        target = urljoin(url, reply.headers.get("location", ""))
        if urlsplit(target)[:2] != urlsplit(url)[:2]:
            raise StoppedError("GitHub redirected a request to another host. It was not followed.")
        return target

    def _refusal(self, reply: Reply) -> UserError:
        token = self.access.token
        if reply.status == 401 and token:
            return UserError(
                f"GitHub rejected the token from {self.access.source} (401): it is mistyped,"
                " expired or revoked. Make a new one."
            )
        reason = plain(reply.message.replace(token, "***") if token else reply.message)[:300]
        permissions = plain(reply.headers.get("x-accepted-github-permissions", ""))
        return RefusedError(reply.status, reason, permissions)
