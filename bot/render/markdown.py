"""A digest as GitHub Markdown, in which other people's words are only ever words."""

import re

from bot.digest import Digest, Entry
from bot.github.host import GITHUB_COM
from bot.render import text
from bot.text import plain
from storage.feedback import Action

BOXES = {
    Action.LIKE: "More like this",
    Action.KNOW: "Know it already",
    Action.DISLIKE: "Not for me",
}
_MARKUP = re.compile(r"[\\`*\[\]<>|~$&]|(?<![^\W_])_|_(?![^\W_])")
_OPENS_BLOCK = re.compile(r"^(\d*)([-+=#.)])")


def escape(words: str) -> str:
    words = _MARKUP.sub(r"\\\g<0>", text.defuse(plain(words)))
    return _OPENS_BLOCK.sub(r"\1\\\2", words)


def as_markdown(digest: Digest, *, boxes: bool = False) -> str:
    blocks = [f"> {escape(note)}" for note in digest.notes]
    for heading, entries in digest.sections():
        blocks.append(f"### {heading}")
        blocks += (entry_as_markdown(entry, digest, boxes=boxes) for entry in entries)
    return "\n\n".join(filter(None, [*blocks, escape(digest.footer)])) + "\n"


def entry_as_markdown(entry: Entry, digest: Digest, *, boxes: bool = False) -> str:
    url, number = entry.url(digest.server), ""
    if entry.issue and digest.server != GITHUB_COM:
        # Only github.com has a host that leaves no backlink, so link the list and name the issue.
        url, number = url.rpartition("/")[0], f" `#{entry.issue}`"
    head = f"**[{escape(text.headline(entry))}]({url})**{number}"
    if summary := text.summary(entry):
        head += f": {escape(summary)}"
    facts = entry.label and f"*{entry.label}*", escape(text.facts(entry.repo, digest.day))
    lines = head, " · ".join(filter(None, facts)), escape(text.reasons(entry))
    ticks = [f"- [ ] {label}" for label in BOXES.values()] if boxes else []
    return "\n".join(["  \n".join(filter(None, lines)), *ticks])
