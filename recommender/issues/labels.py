"""What an issue's labels say. Each is read as plain words, whatever its prefix or emoji."""

from collections.abc import Iterable

from recommender.issues.model import Obstacle
from recommender.issues.text import any_of, words
from recommender.reader import IssuePreferences

_EASY = any_of(
    r"\b(gfi|fto|good (first|starter|trial)|first tim(e|ers?)|starter (ticket|issue|task|bug))\b",
    r"\b(beginners?|newcomers?|newbie|novice|junior jobs?|new (collaborator|contributor)s?)\b",
    r"\b(easy(fix)?|low hanging)\b|^starter$",
)
_WANTED = any_of(
    r"\b(help (wanted|needed|welcome)|needs? (help|pr)|call for help|up for grabs|good second)\b",
    r"\b(contributions?|prs?) (welcome|wanted|needed|request)\b",
    r"\b(open for contributions?|contributor (friendly|ok)|accepting prs)\b",
)
# Beside an invitation, these words put it off until a maintainer agrees, or take it back.
_TENTATIVE = any_of(
    r"\b(candidates?|propos(ed|al)|potential|possibl[ey]|maybe|suggested|nominated)\b"
)
_DENIED = any_of(r"\b(not?|non)\b(?! (code|coding|setup|experience)\b)")
_TO_BE_DECIDED = (
    r"(triag\w+|approval|decision|discussion|design|spec|rfc|feedback|consensus|confirmation"
    r"|repro\w*|info\w*|details|clarification|maintainers?|owner)"
)
_OBSTACLES = {
    Obstacle.FIXED: any_of(
        r"^(status |state |resolution )?(resolved|fixed|done|completed|implemented|merged)\b",
        r"\b((awaiting|pending|waiting for) release|in (testing|qa)|pending close)\b",
    ),
    Obstacle.TAKEN: any_of(
        r"\b((?<!not )(assigned|claimed|taken)|reserved|in (progress|review|development)|wip)\b",
        r"\b(has (\w+ )?(pr|pull request|patch)|(fix|pr|solution) (proposed|submitted"
        r"|exists|available))\b",
    ),
    Obstacle.WAITING: any_of(
        rf"\b(needs?|awaiting|pending|waiting|requires?|missing)( \w+){{0,2}} {_TO_BE_DECIDED}\b",
        rf"\b{_TO_BE_DECIDED} (needed|required|pending)\b",
        r"\b(un(triaged|confirmed|approved)|not (ready|approved|accepted)|ready for triage)\b",
        r"\b(blocked|on hold|(in|under) (discussion|consideration)|needinfo|do not work)\b",
        r"^(status )?(triage|discussion|rfc|proposal)$",
    ),
    Obstacle.UNWANTED: any_of(
        r"^(\w+ )?(duplicate|invalid|spam|question|epic|umbrella|meta issue|tracker"
        r"|tracking issue|rotten)$",
        r"\b(wontfix|won t fix|not planned|not accepting prs|(cannot|can t) repro\w*)\b",
    ),
    Obstacle.MASS_PRODUCED: any_of(r"^(automated( issue)?|auto (filed|generated)|ai generated)$"),
}


def is_inviting(label: str, preferences: IssuePreferences) -> bool:
    plain = words(label)
    asked_for = plain in map(words, preferences.labels)
    return asked_for or (_speaks_of_inviting(plain) and not _is_tentative(plain))


def _is_tentative(plain: str) -> bool:
    """Whether a label, as plain words, only proposes an invitation, as "easy candidate" does."""
    return _speaks_of_inviting(plain) and bool(_TENTATIVE.search(plain))


def _speaks_of_inviting(plain: str) -> bool:
    invitation = _EASY.search(plain) or _WANTED.search(plain)
    return bool(invitation and not _DENIED.search(plain, 0, invitation.start()))


def easy_label(labels: Iterable[str]) -> str:
    """The first that marks an issue as fit for a newcomer; else empty."""
    easy = (label for label in labels if _EASY.search(words(label)))
    return next((label for label in easy if _speaks_of_inviting(words(label))), "")


def label_obstacle(labels: Iterable[str], preferences: IssuePreferences) -> Obstacle | None:
    """A label that the reader has asked for, such as "needs design", is no obstacle to them."""
    plain = set(map(words, labels))
    if plain.intersection(map(words, preferences.exclude_labels)):
        return Obstacle.EXCLUDED
    plain.difference_update(map(words, preferences.labels))
    if any(map(_is_tentative, plain)):
        return Obstacle.WAITING
    return next((kind for kind, says in _OBSTACLES.items() if any(map(says.search, plain))), None)
