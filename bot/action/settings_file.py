"""A workflow's settings file: from the checkout if it is there, and else through the API."""

import os
from base64 import b64decode
from contextlib import chdir, closing
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

from bot.errors import UserError
from bot.github.access import find_server
from bot.github.budget import Budget
from bot.github.client import Client
from bot.github.errors import RefusedError
from bot.settings import Settings, load_settings

USUAL_PLACES = Path("nextstar.toml"), Path(".github/nextstar.toml")


def find_settings(repo: str, named: Path | None) -> Settings:
    # The workflow's own token, so that one given as an input needs no access to the code.
    token = os.environ.get("NEXTSTAR_WORKFLOW_TOKEN", "")
    access = replace(find_server(), token=token, source="the workflow")
    with closing(Client(access, Budget(requests=20, seconds=120))) as client:
        found = {
            path: content
            for path in ([named] if named else USUAL_PLACES)
            if (content := path if path.is_file() else _fetch(client, repo, path)) is not None
        }
    match list(found.items()):
        case []:
            if named:
                raise UserError(f"{repo} has no file {named}. Check the `config` input.")
            return Settings()
        case [(path, bytes(content))]:
            # Loaded from where it stands, so that messages give its name and no temporary path.
            with TemporaryDirectory() as folder, chdir(folder):
                Path(path.name).write_bytes(content)
                return load_settings(Path(path.name))
        case [(path, _)]:
            return load_settings(path)
    raise UserError(f"{repo} has both {' and '.join(map(str, found))}. Keep one of them.")


def _fetch(client: Client, repo: str, path: Path) -> bytes | None:
    if path.is_absolute() or ".." in path.parts:
        return None
    try:
        file = client.get(
            f"/repos/{repo}/contents/{quote(path.as_posix())}", ref=os.environ.get("GITHUB_SHA")
        ).body
    except RefusedError as refusal:
        if refusal.status == 404:
            return None
        raise UserError(
            f"Cannot look for {path} in {repo} ({refusal.status}: {refusal.reason})."
            " In the workflow, add `contents: read` under `permissions:`."
        ) from None
    # A folder comes as a list, and a file of over 1 MB without its content.
    if not isinstance(file, dict) or file.get("encoding") != "base64":
        raise UserError(f"{path} in {repo} is not a settings file of at most 1 MB.")
    return b64decode(file["content"])
