"""Keep the stars of a private profile out of public places."""

import os
from contextlib import closing, suppress

from sqlite_utils import Database

from bot.errors import UserError
from bot.github import shapes
from bot.github.digest_repo import DigestRepo
from bot.github.errors import RefusedError, StoppedError
from bot.github.rest import RestSource
from bot.github.session import Session
from bot.run import shares
from storage import people


def guard_private_profile(db: Database, session: Session, repo: DigestRepo | None) -> None:
    """Runs before anything of the reader's is stored, because an Action's cache is public too."""
    person = session.person.id
    if not session.account.owns_token:
        # This token sees only what everyone sees, so nothing that another token saw may stay.
        if session.login.lower() in people.private_logins(db):
            people.clear_activity(db, person)
        people.set_private(db, person, False)
        return
    with session.budget.essential():
        public = _is_public(session)
        people.set_private(db, person, not public)
        place = "" if public else _public_place(session, repo)
    if place:
        state = "is private" if public is False else "could not be confirmed as public"
        raise UserError(
            f"The profile of {session.login} {state}, and {place} is public, so a digest would"
            " reveal their stars and follows. Use a private repository, or a token that is not"
            " theirs, such as the Action's."
        )


def _is_public(session: Session) -> bool | None:
    """None if that cannot be told just now. An earlier look is no proof: it may have changed."""
    login, starless = session.login, session.account.star_total == 0
    if starless and session.rest.follows(login) == []:
        return True  # there is nothing to hide
    shown = None
    with (
        closing(session.client.anonymous()) as client,
        suppress(StoppedError),
        session.budget.portion(shares.PROFILE_PRIVACY),
    ):
        anyone = RestSource(client, ())
        shown = anyone.follows(login) if starless else anyone.star_total(login)
    return None if shown is None else bool(shown)


def _public_place(session: Session, repo: DigestRepo | None) -> str:
    if repo and not repo.private:
        return repo.name
    workflow = os.environ.get("GITHUB_REPOSITORY", "")
    if not workflow or (repo and repo.name.lower() == workflow.lower()):
        return ""
    try:
        return (
            ""
            if session.client.get(f"/repos/{workflow}", shapes.Repo).body["private"]
            else workflow
        )
    except RefusedError as refusal:
        if refusal.status == 404:
            return ""  # every token can see a public repository
        raise
