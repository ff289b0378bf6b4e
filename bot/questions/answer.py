"""What a question returns. bot/render/answers.py shows it in each interface."""

import re
from collections.abc import Iterable, Set

from msgspec import Struct
from msgspec.structs import replace

from bot.digest import Entry
from recommender.model import Reason

_REPO_NAME = re.compile(r"[\w-]+/[\w.-]*[\w-]", re.ASCII)


class Item(Struct, frozen=True):
    """A result that is not a repository, such as a person or a subject."""

    name: str
    reasons: tuple[Reason, ...] = ()
    url: str = ""


class Answer(Struct, frozen=True, kw_only=True):
    """Plain text throughout. Each part may be empty, and they are shown in this order."""

    title: str = ""
    entries: tuple[Entry, ...] = ()  # repositories, shown as in a digest
    items: tuple[Item, ...] = ()
    table: tuple[tuple[str, str], ...] = ()  # labels and figures, under a row of headings
    notes: tuple[str, ...] = ()  # what was left out, or why there is nothing

    def repos_named(self) -> set[str]:
        """In lower case: whatever has the form owner/name, anywhere but in descriptions."""
        results: list[Entry | Item] = [*self.entries, *self.items]
        reasons = [reason for result in results for reason in result.reasons]
        return _names(
            self.title,
            *self.notes,
            *(entry.repo.name for entry in self.entries),
            *(item.name for item in self.items),
            *(label for label, _ in self.table),
            *(text for reason in reasons for text in (reason.text, *reason.repos)),
        )

    def without(self, repos: Set[str], sparing: str = "") -> "Answer":
        """Less all that names these. The title and notes may still repeat the words `sparing`."""

        def cleaned(reasons: Iterable[Reason]) -> tuple[Reason, ...]:
            return tuple(r for r in reasons if repos.isdisjoint(_names(r.text, *r.repos)))

        def is_safe(sentence: str) -> bool:
            return repos.isdisjoint(_names(sentence) - _names(sparing))

        return Answer(
            title=self.title if is_safe(self.title) else "",
            entries=tuple(
                replace(entry, reasons=cleaned(entry.reasons))
                for entry in self.entries
                if entry.repo.name.lower() not in repos
            ),
            items=tuple(
                replace(item, reasons=cleaned(item.reasons))
                for item in self.items
                if is_safe(item.name)
            ),
            table=tuple(row for row in self.table if is_safe(row[0])),
            notes=tuple(filter(is_safe, self.notes)),
        )


def _names(*texts: str) -> set[str]:
    return set(_REPO_NAME.findall(" ".join(texts).lower()))
