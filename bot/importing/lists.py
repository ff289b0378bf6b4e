"""Lists of repositories with no header: a name or a link a line, or a list in Markdown."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from bot.errors import UserError
from bot.files import filled_lines
from bot.importing.tables import Table

OPENS_WITH_NAME = re.compile(r"[\w@.:,;\"-]+/")
_HAS_REPO_URL = re.compile(r"://[^/\s]+/[^/\s]+/\S")
_BULLET = re.compile(r"(?:[-*+]|\d+[.)])\s+(?:\[[ xX]\]\s+)?")
_BADGE = re.compile(r"\[?!\[[^\[\]]*\]\([^()]*\)(?:\]\([^()]*\))?")  # an image, and its link
# [text](target), or a bare URL less the punctuation after it.
_LINK = re.compile(r"\[[^\[\]]*\]\(<?([^()\s>]++)[^()]*\)|(https?://[^\s<>]*[^\s<>.,:;)*])")
# One word in any quotes or emphasis, and then perhaps a remark after a dash, a colon or #.
_WORD = re.compile(r"[\s*`\"'<]*([^\s,;\"'`*<>]+)[*`\"'>,;]*(?::?\s+[#\u2013\u2014-].*|: .*)?")


def is_list(top: Sequence[str]) -> bool:
    return is_markdown(top) or any(_lone_name(line) for _, line in filled_lines(top))


def is_markdown(top: Sequence[str]) -> bool:
    return any(_BULLET.match(line) for _, line in filled_lines(top))


def list_tables(path: Path, top: Sequence[str], lines: Iterable[str]) -> Iterator[Table]:
    return Table.slices(str(path), ["repo"], _rows(path, lines, has_prose=is_markdown(top)))


def _rows(path: Path, lines: Iterable[str], *, has_prose: bool) -> Iterator[tuple[int, list[str]]]:
    """A title is skipped, and so is the prose around a Markdown list. Any other line must count."""
    has_begun = False
    for number, line in filled_lines(lines):
        if bullet := _BULLET.match(line):
            name = _item(path, number, line[bullet.end() :])
        elif not (name := _lone_name(line)):
            is_title = not (has_begun or OPENS_WITH_NAME.match(line) or _HAS_REPO_URL.search(line))
            name = "" if has_prose or is_title else line.strip(',;"')
        # A table of contents links to places on its own page.
        if name and not name.startswith("#"):
            has_begun = True
            yield number, [name]


def _item(path: Path, number: int, text: str) -> str:
    """What an item of a Markdown list is about: the link that opens it, or else its only one."""
    text = _BADGE.sub("", text).lstrip("*_< ")
    links = [match[1] or match[2] for match in _LINK.finditer(text)]
    if not _LINK.match(text):
        if name := _lone_name(text):
            return name
        if len(set(links)) > 1:
            raise UserError(
                f"{path}, line {number} has several links. Put the repository's at the start."
            )
    return links[0] if links else ""


def _lone_name(text: str) -> str:
    """A name or a link that has at most a remark after it."""
    if link := _LINK.fullmatch(text):
        return link[1] or link[2]
    match = _WORD.fullmatch(text)
    return match[1] if match and "/" in match[1].strip("/") and "](" not in match[1] else ""
