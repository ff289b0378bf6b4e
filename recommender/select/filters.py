"""Hard rules. Each knows which repositories break it, and how to say so."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import date

import numpy as np
from msgspec.structs import asdict, replace

from recommender.data.corpus import Corpus
from recommender.data.groups import Groups
from recommender.data.snapshot import Mask, Snapshot
from recommender.explain.grammar import counted, listed
from recommender.model import Goal, Repo
from recommender.reader import Constraints, Feedback, Preferences, Reader
from recommender.scoring import rows_named
from recommender.select.deprecation import deprecated
from recommender.select.muted_topics import on_topics
from recommender.select.trust import distrusted

NOTABLE_FORK_STARS = 200  # a fork with so many stars of its own is a project, not a copy


@dataclass(frozen=True)
class Rule:
    label: str  # for a count, as in "11 archived"
    sentence: str
    broken: Mask  # one a repository
    setting: str = ""  # the one to relax, if the rule comes from the settings
    unsure: Mask | None = None  # those that pass only because a fact is unknown


def rules(corpus: Corpus, reader: Reader, *, vouched: bool = False) -> list[Rule]:
    """What this reader never wants to see, be it as a pick or as the home of an issue."""
    found = list(_personal(corpus, reader))
    for table, wanted in filter_tables(reader.preferences).items():
        found += _constraints(corpus, wanted, table)
    return found + [Rule(*rule) for rule in distrusted(corpus, reader.login, vouched=vouched)]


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


def rejection(reader: Reader, repo: Repo, today: date, *, vouched: bool = False) -> str | None:
    """Why this reader wants nothing to do with a repository, stored or not; else None.

    It is judged alone, so unless it is known to be `vouched` for, nobody speaks for it.
    """
    alone = Corpus(Snapshot.of([repo]), today)
    in_force = rules(alone, reader, vouched=vouched)
    return next((rule.sentence for rule in in_force if rule.broken[0]), None)


def allowing_forks(reader: Reader) -> Reader:
    preferences = reader.preferences
    filters = replace(preferences.filters, allow_forks=True)
    contexts = {
        name: replace(context, filters=replace(context.filters, allow_forks=True))
        for name, context in preferences.contexts.items()
    }
    return replace(reader, preferences=replace(preferences, filters=filters, contexts=contexts))


def repeats(corpus: Corpus, reader: Reader) -> Iterator[Rule]:
    """What would be no news to this reader. Knowing a project is no bar to working on it."""
    if corpus.goal is Goal.STAR:
        feedback = reader.feedback
        yield from _named(corpus, feedback.ruled_out, "", "It is gone, or starred already.")
        if feedback.unread_until:
            # Nobody stars what does not exist, so only what was created later is surely new.
            is_old = ~(corpus.catalog.created > feedback.unread_until.toordinal())
            is_old[rows_named(corpus, feedback.unstarred)] = False
            sentence = "It may be among your older stars, which have not been read yet."
            yield Rule("perhaps starred", sentence, is_old)
        yield from _named(corpus, feedback.known, "known", "You marked it Know it already.")
        yield from _named(corpus, feedback.liked, "known", "You marked it More like this.")
        yield from _named(
            corpus, feedback.suggested, "suggested before", "It was suggested before."
        )


def _personal(corpus: Corpus, reader: Reader) -> Iterator[Rule]:
    feedback = reader.feedback
    yield Rule("your own", "It is your own.", corpus.owners.among([reader.login]))
    yield from _named(corpus, feedback.disliked, "not for you", "You marked it Not for me.")
    yield from mutes(corpus, feedback)


def mutes(corpus: Corpus, feedback: Feedback) -> Iterator[Rule]:
    yield from _named(corpus, feedback.muted_repos, "muted", "You muted it.")
    if owners := feedback.muted_owners:
        yield Rule("muted", "You muted its owner.", corpus.owners.among(owners))
    if languages := feedback.muted_languages:
        yield Rule("muted", "You muted its language.", corpus.languages.among(languages))
    for topic in sorted(feedback.muted_topics):
        yield Rule("muted", f"You muted the topic {topic}.", on_topics(corpus, [topic]))


def _constraints(corpus: Corpus, wanted: Constraints, table: str) -> Iterator[Rule]:
    catalog = corpus.catalog

    def rule(key: str, label: str, fact: str, broken: Mask, unsure: Mask | None = None) -> Rule:
        return Rule(label, f"{fact}.", broken, f"{table}.{key}", unsure)

    def only(key: str, label: str, fact: str, groups: Groups, allowed: tuple[str, ...]) -> Rule:
        unknown = groups.codes == 0
        fact = f"{fact} {listed(allowed, 'or')}, as your settings ask"
        return rule(key, label, fact, ~(groups.among(allowed) | unknown), unknown)

    if wanted.allow_archived is False:
        yield rule("allow_archived", "archived", "It is archived", catalog.archived)
        fact = "It says that it is deprecated, unmaintained or has moved"
        says_so = corpus.shared(deprecated) & ~catalog.archived
        yield rule("allow_archived", "deprecated", fact, says_so)
    if wanted.allow_forks is False:
        plain = catalog.fork & ~(catalog.stars >= NOTABLE_FORK_STARS)
        yield rule("allow_forks", "forks", "It is a plain fork", plain)
    if days := wanted.max_idle_days:
        fact = f"Nothing was pushed to it in the last {counted(days, 'day')}"
        yield rule("max_idle_days", "stale", fact, catalog.pushed < corpus.day - days)
    if least := wanted.min_stars:
        fact = f"It has fewer than the {counted(least, 'star')} that your settings ask for"
        yield rule("min_stars", "too small", fact, catalog.stars < least, np.isnan(catalog.stars))
    if (most := wanted.max_stars) is not None:
        fact = f"It has more than the {counted(most, 'star')} that your settings allow"
        yield rule("max_stars", "too famous", fact, catalog.stars > most, np.isnan(catalog.stars))
    if names := wanted.languages:
        yield only("languages", "in other languages", "It is not in", corpus.languages, names)
    if names := wanted.owners:
        yield only("owners", "from other owners", "Its owner is not", corpus.owners, names)
    if names := wanted.licenses:
        licenses = Groups.of(catalog.licenses)
        yield only("licenses", "under other licences", "Its licence is not", licenses, names)
    if names := wanted.topics:
        fact = f"It is not about {listed(names, 'or')}, as your settings ask"
        other = ~corpus.about(names)
        yield rule("topics", "on other topics", fact, other & corpus.tagged, other)
    if names := wanted.exclude_languages:
        fact = "Your settings exclude its language"
        yield rule("exclude_languages", "excluded", fact, corpus.languages.among(names))
    if names := wanted.exclude_owners:
        fact = "Your settings exclude its owner"
        yield rule("exclude_owners", "excluded", fact, corpus.owners.among(names))
    if names := wanted.exclude_topics:
        fact = "Your settings exclude one of its topics"
        yield rule("exclude_topics", "excluded", fact, on_topics(corpus, names))
    if names := wanted.exclude_repos:
        yield rule("exclude_repos", "excluded", "Your settings exclude it", mask_of(corpus, names))


def _named(corpus: Corpus, names: Collection[str], label: str, sentence: str) -> Iterator[Rule]:
    if names:
        yield Rule(label, sentence, mask_of(corpus, names))


def mask_of(corpus: Corpus, names: Collection[str]) -> Mask:
    mask = np.zeros(len(corpus.catalog), bool)
    mask[rows_named(corpus, names)] = True
    return mask
