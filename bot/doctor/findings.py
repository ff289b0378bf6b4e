"""What the doctor found, and how it is shown."""

from collections.abc import Sequence
from enum import StrEnum
from textwrap import fill
from typing import NamedTuple

from bot.render.markdown import escape
from bot.text import plain


class Mark(StrEnum):
    OK = "ok"
    UNTRIED = "?"
    WARNING = "warn"  # a run succeeds, but could be better
    FAILURE = "FAIL"


class Finding(NamedTuple):
    name: str  # of the check
    mark: Mark
    text: str


Result = tuple[Mark, str]


def is_fit(findings: Sequence[Finding]) -> bool:
    return not _names(findings, Mark.FAILURE)


def verdict(findings: Sequence[Finding]) -> str:
    if failures := _names(findings, Mark.FAILURE):
        return f"A run would fail. Put right: {failures}."
    caveats = {"Worth a look": Mark.WARNING, "Could not be tried": Mark.UNTRIED}
    return "Nothing found stops a run." + "".join(
        f" {words}: {names}."
        for words, mark in caveats.items()
        if (names := _names(findings, mark))
    )


def as_lines(finding: Finding) -> str:
    label = f"{finding.mark:<5}{finding.name:<21}"
    return fill(
        plain(finding.text),
        width=100,
        initial_indent=label,
        subsequent_indent=" " * len(label),
        break_long_words=False,
        break_on_hyphens=False,
    )


def as_table(findings: Sequence[Finding]) -> str:
    rows = (f"| {f.mark} | {f.name} | {escape(plain(f.text))} |" for f in findings)
    return "\n".join(["| | Check | Result |", "|---|---|---|", *rows, ""])


def _names(findings: Sequence[Finding], mark: Mark) -> str:
    return ", ".join(finding.name for finding in findings if finding.mark is mark)
