"""Why a repository is, was, or is not picked."""

from bot.digest import Digest, Entry
from bot.questions.answer import Answer
from bot.questions.asking import Asking
from bot.render.text import score_sheet
from recommender.explain.grammar import long_date
from recommender.model import Goal
from storage.digests import StoredDigest, first_suggestion


def answer(asking: Asking, repo: str, goal: str, **overrides: str | None) -> Answer:
    reader = asking.reader(**overrides)
    verdict = asking.engine(Goal(goal)).why(reader, repo)
    was_picked = goal == Goal.STAR and repo.lower() in reader.feedback.suggested
    if was_picked and (suggestion := first_suggestion(asking.db, asking.login, repo)):
        since = "" if "suggested before" in verdict.summary else f"{verdict.summary} "
        return _as_picked(f"{repo}: {since}", *suggestion)
    title = f"{repo}: {verdict.summary}"
    if (pick := verdict.pick) is None:
        return Answer(title=title)
    table = ("What counts", "Adds"), *score_sheet(pick)
    return Answer(title=title, entries=(Entry.of(pick),), table=table)


def _as_picked(opening: str, stored: StoredDigest, name_then: str) -> Answer:
    """With the reasons that its digest gave, which today's data might not give again."""
    picked = f"{opening}Picked on {long_date(stored.day)}"
    stars = Digest.from_json(stored.content).stars if stored.content else ()
    if entries := tuple(entry for entry in stars if entry.repo.name == name_then):
        return Answer(title=f"{picked} because:", entries=entries)
    return Answer(title=f"{picked}. That digest gives the reasons.")
