"""Logins and repository names as people type them: in any case, with @, or as pasted URLs."""

import re

from bot.errors import UserError

_SITE = r"(?:(?:https?://|git@)[^/:\s]+(?::\d+(?=/))?[/:]|(?:www\.)?github\.com/)"
_LOGIN = r"[\w-]{1,100}"
_LOGIN_TEXT = re.compile(rf"(?:{_SITE}|@)?({_LOGIN}(?:\[bot\])?)/?(?:[?#].*)?", re.ASCII | re.I)
_REPO_TEXT = re.compile(
    rf"(?P<site>{_SITE})?@?(?P<name>{_LOGIN}/[\w.-]{{1,100}}?)(?:\.git)?(?(site)(?:[/?#].*)?|/?)",
    re.ASCII | re.I,
)


def parse_login(text: str) -> str:
    if match := _LOGIN_TEXT.fullmatch(text.strip()):
        return match[1]
    raise UserError(f"{text[:80]!r} is not a GitHub login. Write it like octocat.")


def parse_repo(text: str) -> str:
    if (match := _REPO_TEXT.fullmatch(text.strip())) and not match["name"].endswith(("/.", "/..")):
        return match["name"]
    raise UserError(f"{text[:80]!r} is not a repository name. Write it like owner/name.")
