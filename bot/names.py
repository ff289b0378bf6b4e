"""Logins, repositories and languages as people type them: in any case, with @, or as URLs."""

import re
from collections.abc import Collection

from bot.errors import UserError
from recommender.data.languages import is_language, language_key, language_name, nearest_language

_SITE = r"(?i:(?:https?://|ssh://git@|git@)[^/:\s]+(?::\d+(?=/))?[/:]|(?:www\.)?github\.com/)"
_LOGIN = r"[\w-]{1,100}"
_LOGIN_TEXT = re.compile(rf"(?:{_SITE}|@)?({_LOGIN}(?:\[bot\])?)/?(?:[?#].*)?", re.ASCII)
# A URL may go on past the name, as in owner/name/tree/main.
_REPO_TEXT = re.compile(
    rf"(?:@?|({_SITE}))({_LOGIN}/[\w.-]{{1,104}})(?(1)(?:[/?#].*)?|/?)", re.ASCII
)


def parse_login(text: str) -> str:
    if match := _LOGIN_TEXT.fullmatch(text.strip()):
        return match[1]
    raise UserError(f"{text[:80]!r} is not a GitHub login. Write it like octocat.")


def parse_repo(text: str) -> str:
    if match := _REPO_TEXT.fullmatch(text.strip()):
        name = match[2].removesuffix(".git")
        if not name.endswith(("/", "/.", "/..")):
            return name
    raise UserError(f"{text[:80]!r} is not a repository name. Write it like owner/name.")


def parse_language(text: str, reported: Collection[str]) -> str:
    """GitHub's name for it. `reported` are those in the database, which may be newer than us."""
    if not is_language(text, reported):
        nearest = nearest_language(text, reported)
        guess = f" Did you mean {nearest}?" if nearest else ""
        raise UserError(f"{text[:80]!r} is not a language on GitHub.{guess}")
    if is_language(text):
        return language_name(text)
    return next(name for name in reported if language_key(name) == language_key(text))
