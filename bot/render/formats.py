"""Print digests in the format that --format names."""

import json
from collections.abc import Mapping, Sequence

import click

from bot.digest import Digest, Entry


def print_digests(
    digests: Sequence[Digest], format_name: str, contest_numbers: Mapping[str, str] = {}
) -> None:
    match format_name:
        case "table":
            from bot.render.terminal import print_digest

            for digest in digests:
                print_digest(digest)
        case "markdown":
            from bot.render.markdown import as_markdown, escape

            for digest in digests:
                if len(digests) > 1:
                    click.echo(f"## {escape(digest.login)}\n")
                click.echo(as_markdown(digest, boxes=True))
        case "html" | "atom":
            from bot.render.pages import as_atom, as_html

            click.echo((as_html if format_name == "html" else as_atom)(digests), nl=False)
        case "jsonl":
            for digest in digests:
                picks = [_as_object(entry, digest) for entry in digest.entries]
                click.echo(
                    json.dumps({"user": digest.login, "picks": picks, "notes": digest.notes})
                )
        case "contest":
            for digest in digests:
                names = (entry.repo.name for entry in digest.entries)
                click.echo(f"{digest.login}:{','.join(contest_numbers.get(n, n) for n in names)}")


def _as_object(entry: Entry, digest: Digest) -> dict[str, object]:
    optional = {"label": entry.label, "issue": entry.issue, "title": entry.issue_title}
    return {
        "repo": entry.repo.name,
        "score": round(entry.score, 4),
        "reasons": [{"text": reason.text} for reason in entry.reasons],
        "url": entry.url(digest.server),
        "description": entry.repo.description,
        "language": entry.repo.language,
        "stars": entry.repo.stars,
    } | {key: value for key, value in optional.items() if value}
