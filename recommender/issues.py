"""Which open issues are worth taking on."""

from typing import Annotated, Literal

from msgspec import Meta

from recommender.reader import Section


class IssuePreferences(Section, frozen=True):
    picks: Annotated[int, Meta(ge=0, le=20)] = 3
    level: Literal["auto", "beginner", "experienced"] = "auto"
    labels: tuple[str, ...] = ()  # wanted, beside the usual starter labels
    exclude_labels: tuple[str, ...] = ()
    max_idle_days: Annotated[int, Meta(ge=1)] = 365
