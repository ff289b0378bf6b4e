"""The person who is recommended to: what they asked for, and what they have answered."""

from collections.abc import Callable, Mapping
from datetime import date
from typing import Annotated, Literal

from msgspec import Meta, Struct, field
from msgspec.structs import asdict, replace

from recommender.model import SentenceModel

Count = Annotated[int, Meta(ge=0)]
Proportion = Annotated[float, Meta(ge=0, le=1)]
Weight = Annotated[float, Meta(ge=-10, le=10)]


class Section(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A table of the settings file. A mistyped key is an error, never ignored."""


class IssuePreferences(Section, frozen=True):
    picks: Annotated[int, Meta(ge=0, le=20)] = 3
    level: Literal["auto", "beginner", "experienced"] = "auto"
    labels: tuple[str, ...] = ()  # wanted, beside the usual starter labels
    exclude_labels: tuple[str, ...] = ()
    max_idle_days: Annotated[int, Meta(ge=1)] = 365


class Constraints(Section, frozen=True):
    """Hard rules. Names match in any letter case, and an unknown fact passes."""

    languages: tuple[str, ...] = ()
    topics: tuple[str, ...] = ()
    owners: tuple[str, ...] = ()
    licenses: tuple[str, ...] = ()
    exclude_languages: tuple[str, ...] = ()
    exclude_topics: tuple[str, ...] = ()
    exclude_owners: tuple[str, ...] = ()
    exclude_repos: tuple[str, ...] = ()
    # The limits. None sets no limit.
    min_stars: Count | None = None
    max_stars: Count | None = None
    max_idle_days: Count | None = 730  # 0 lets any age through
    allow_archived: bool | None = False
    allow_forks: bool | None = False


class ContextConstraints(Constraints, frozen=True):
    """A context's lists hold beside the reader's own; a limit that it sets replaces theirs."""

    max_idle_days: Count | None = None
    allow_archived: bool | None = None
    allow_forks: bool | None = None


class Utility(Section, frozen=True):
    """How much each quality matters. A negative popularity asks for obscurity."""

    activity: Weight = 0
    popularity: Weight = 0
    freshness: Weight = 0
    language: Weight = 0
    openness: Weight = 0


class Context(Section, frozen=True):
    """A named situation, such as work, weekend or October."""

    # Pre-filter: only this part of the reader's history counts.
    seed_languages: tuple[str, ...] = ()
    seed_topics: tuple[str, ...] = ()
    seed_months: tuple[Annotated[int, Meta(ge=1, le=12)], ...] = ()
    # Post-filter on the picks.
    filters: ContextConstraints = ContextConstraints()
    hours: Annotated[float, Meta(gt=0)] | None = None  # time to spare


class Preferences(Section, frozen=True):
    method: str = "blend"
    interests: tuple[str, ...] = ()
    adventure: Proportion = 0.5  # 0 is famous, 1 is obscure
    filters: Constraints = Constraints()
    utility: Utility = Utility()
    context: str = ""  # the one of `contexts` that is in force
    contexts: Mapping[str, Context] = field(default_factory=dict)


class Feedback(Struct, frozen=True, kw_only=True):
    """What a reader was shown and said. Every name but a List's is in lower case."""

    suggested: frozenset[str] = frozenset()
    shown_in_crowd_line: frozenset[str] = frozenset()  # in the crowd's line of an earlier digest
    ruled_out: frozenset[str] = frozenset()  # by a last look at GitHub, for this digest only
    confirmed: frozenset[str] | None = None  # if that look was cut short, all that may be picked
    # While their list is partly read: the day of the newest unread star, and what is not on it.
    unread_until: date | None = None
    unstarred: frozenset[str] = frozenset()
    liked: frozenset[str] = frozenset()
    known: frozenset[str] = frozenset()
    disliked: frozenset[str] = frozenset()
    disliked_on: Mapping[str, date] = field(default_factory=dict)  # one with no day is of today
    taken: frozenset[str] = frozenset()  # issues, as owner/name/issues/12
    skipped: frozenset[str] = frozenset()  # issues, and projects for all of theirs
    more: frozenset[str] = frozenset()  # languages, topics or words
    less: frozenset[str] = frozenset()
    muted_repos: frozenset[str] = frozenset()
    muted_owners: frozenset[str] = frozenset()
    muted_topics: frozenset[str] = frozenset()
    muted_languages: frozenset[str] = frozenset()
    # Their public star Lists on GitHub, and the repositories in each. A List's name is as the
    # reader wrote it, and must be escaped wherever it is shown.
    lists: Mapping[str, frozenset[str]] = field(default_factory=dict)


class Reader(Struct, frozen=True):
    login: str
    preferences: Preferences = Preferences()
    feedback: Feedback = Feedback()
    # Slow to load, so it is asked for only if they have disliked something, or for reasons.
    sentence_model: Callable[[], SentenceModel | None] | None = None
    reasons_by_meaning: bool = False  # the model may read their stars, which takes seconds at first


def filter_tables(preferences: Preferences) -> dict[str, Constraints]:
    """The filters in force, by their table in the settings: the context's, then the reader's."""
    if not (context := preferences.contexts.get(preferences.context)):
        return {"filters": preferences.filters}
    # Lists are tuples, so only the limits that the context sets are ints (or bools).
    replaced = [key for key, value in asdict(context.filters).items() if isinstance(value, int)]
    return {
        f"contexts.{preferences.context}.filters": context.filters,
        "filters": replace(preferences.filters, **dict.fromkeys(replaced)),
    }


def allowing_forks(reader: Reader) -> Reader:
    preferences = reader.preferences
    filters = replace(preferences.filters, allow_forks=True)
    contexts = {
        name: replace(context, filters=replace(context.filters, allow_forks=True))
        for name, context in preferences.contexts.items()
    }
    return replace(reader, preferences=replace(preferences, filters=filters, contexts=contexts))
