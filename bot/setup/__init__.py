"""The files that `nextstar init` writes."""

import json
import re
from importlib.metadata import distribution
from importlib.resources import files
from pathlib import Path

from bot.errors import UserError
from bot.github.host import GITHUB_COM, server_url

PLACEHOLDER = "OWNER/nextstar@main"
WORKFLOW, SETTINGS = Path(".github/workflows/nextstar.yml"), Path("nextstar.toml")
_ACTION = re.compile(r"\w[\w-]*/[\w.-]+@\w[\w./-]*", re.ASCII)
_ON_GITHUB = re.compile(r"(?:https://|ssh://)(?:[^/]+@)?github\.com/([^/]+/[^/]+?)(?:\.git)?/?")


def parse_action(text: str) -> str:
    if not _ACTION.fullmatch(text):
        raise UserError(f"{text[:80]!r} does not name an action. Write it like {PLACEHOLDER}.")
    return text


def installed_from() -> str | None:
    """This copy of nextstar as an action, if it was installed from a git URL on GitHub."""
    origin = json.loads(distribution("nextstar").read_text("direct_url.json") or "{}")
    git, repo = origin.get("vcs_info"), _ON_GITHUB.fullmatch(origin.get("url", ""))
    if not (git and repo):
        return None
    return f"{repo[1]}@{git.get('requested_revision') or git['commit_id']}"


def starter_files(action: str, user: str | None) -> dict[Path, str]:
    # The template is itself a working workflow, the one in the README.
    workflow = _template("workflow.yml").replace(PLACEHOLDER, action)
    if user:
        workflow = workflow.replace("github.repository_owner", f"'{user}'")
        workflow += f'        with: {{user: "{user}"}}\n'
    if server_url() != GITHUB_COM:
        workflow = workflow.replace(", queue: max", "")  # Enterprise Server rejects the key
    return {WORKFLOW: workflow, SETTINGS: _template("settings.toml")}


def write(path: Path, text: str, *, overwrite: bool) -> bool:
    """False if a file was there, and has been left alone."""
    try:
        if path.exists() and not overwrite:
            return False
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    except OSError as error:
        raise UserError(f"Cannot write {path}: {error.strerror}.") from error
    return True


def _template(name: str) -> str:
    return files(__name__).joinpath(name).read_text(encoding="utf-8")
