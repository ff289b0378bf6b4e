"""Keep the stars of a private profile out of public places."""

import os
from contextlib import closing, suppress

from bot.errors import UserError
from bot.github.digest_repo import DigestRepo
from bot.github.errors import RefusedError, StoppedError
from bot.github.rest import RestSource
from bot.run.context import RunContext
from storage import people


def guard_private_profile(visit: RunContext, board: DigestRepo | None) -> None:
    """Runs before anything of the reader's is stored, because an Action's cache is public too."""
    db, person = visit.db, visit.person.id
    if not visit.account.owns_token:
        # This token sees only what everyone sees, so nothing that another token saw may stay.
        if visit.login.lower() in people.private_logins(db):
            people.clear_activity(db, person)
        people.set_private(db, person, False)
        return
    public = _is_public(visit)
    people.set_private(db, person, not public)
    if not public and (place := _public_place(visit, board)):
        state = "is private" if public is False else "could not be confirmed as public"
        raise UserError(
            f"The profile of {visit.login} {state}, and {place} is public, so a digest would"
            " reveal their stars and follows. Use a private repository, or a token that is not"
            " theirs, such as the Action's."
        )


def _is_public(visit: RunContext) -> bool | None:
    """None if that cannot be told just now. An earlier look is no proof: it may have changed."""
    login, starless = visit.login, visit.account.star_total == 0
    if starless and visit.rest.follows(login, 100) == []:
        return True  # there is nothing to hide
    shown = None
    # Almost none of the run's time, so that it never sits out the quota of people without a token.
    with (
        closing(visit.client.anonymous()) as client,
        suppress(StoppedError),
        visit.budget.portion(1, of_time=0.01),
    ):
        anyone = RestSource(client, ())
        shown = anyone.follows(login, 100) if starless else anyone.star_total(login)
    return None if shown is None else bool(shown)


def _public_place(visit: RunContext, board: DigestRepo | None) -> str:
    if board and not board.private:
        return board.name
    workflow = os.environ.get("GITHUB_REPOSITORY", "")
    if not workflow or (board and board.name.lower() == workflow.lower()):
        return ""
    try:
        return "" if visit.client.get(f"/repos/{workflow}").body["private"] else workflow
    except RefusedError as refusal:
        if refusal.status == 404:
            return ""  # every token can see a public repository
        raise
