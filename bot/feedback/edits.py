"""What is the reader's own. Anyone with write access can tick a box, or reword a comment."""

from collections.abc import Iterable, Iterator, Sequence

from bot.github import queries
from bot.github.batches import LASTING_PROBLEMS, Batches, dig, nodes_of
from bot.github.digest_repo import Post
from bot.github.replies import Json
from bot.posts import Marker, read_ticks
from storage.feedback import Statement


def own_ticks(
    batches: Batches, login: str, digests: Sequence[tuple[Post, Marker]]
) -> Iterator[tuple[Post, list[Statement]]]:
    markers = dict(digests)
    for post, edits in _histories(batches, queries.EDITS, markers):
        if len(edits) > 1 and _is_by(edits[0], post.author_login):
            edits = edits[1:]  # a history opens with the post as it was first written
        # Another person's account may have posted it with boxes already ticked.
        began_blank = post.by_bot or post.author_login.lower() == login.lower()
        if not (began_blank or edits):
            yield post, []
        elif began_blank and all(_is_by(edit, login) for edit in edits):
            yield post, read_ticks(post.body, markers[post])
        elif revisions := _oldest_first(batches.one(queries.REVISIONS, id=post.node_id).node):
            yield post, _replay(revisions, markers[post], login)


def own_words(batches: Batches, login: str, comments: Sequence[Post]) -> Iterator[tuple[Post, str]]:
    """Each comment as the reader last left it."""
    for post, revisions in _histories(batches, queries.REVISIONS, comments):
        if not revisions or _is_by(revisions[-1], login):
            yield post, post.body
        else:
            own = [revision["diff"] or "" for revision in revisions if _is_by(revision, login)]
            yield post, own[-1] if own else ""


def _histories(
    batches: Batches, query: queries.Query, posts: Iterable[Post]
) -> Iterator[tuple[Post, list[Json]]]:
    """A post whose history cannot be read just now is passed over."""
    for answer in batches.ask(query, ((post, {"id": post.node_id}) for post in posts)):
        if answer.problems <= LASTING_PROBLEMS and not answer.is_unexplained:
            yield answer.key, _oldest_first(answer.node)


def _replay(revisions: list[Json], marker: Marker, login: str) -> list[Statement]:
    """Apply only what the reader's own edits changed. A revision's `diff` is its whole body."""
    own: list[Statement] = []
    before: list[Statement] = []
    for revision in revisions:
        if revision["diff"] is None:  # deleted from the history
            continue
        after = read_ticks(revision["diff"], marker)
        if _is_by(revision, login):
            own = [tick for tick in own if tick in after or tick not in before]
            own += [tick for tick in after if tick not in before and tick not in own]
        before = after
    return own


def _oldest_first(node: Json) -> list[Json]:
    edits = nodes_of(node, "userContentEdits")
    edits.reverse()  # GitHub lists the newest first, and edits may share a second
    return sorted(edits, key=lambda edit: edit["editedAt"])


def _is_by(edit: Json, login: str) -> bool:
    return bool((dig(edit, "editor", "login") or "").lower() == login.lower())
