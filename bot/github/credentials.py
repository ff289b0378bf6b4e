"""Where GitHub is and how to sign in, from the environment."""

import os
import subprocess
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from bot.errors import UserError
from bot.files import read_text
from bot.github.errors import UnreachableError
from bot.github.host import GITHUB_COM, server_url

PUBLIC_API = "https://api.github.com"


@dataclass(frozen=True)
class Access:
    api_url: str
    graphql_url: str
    token: str = field(default="", repr=False)
    source: str = ""  # where the token came from, for messages


def find_server() -> Access:
    api = _url("GITHUB_API_URL", PUBLIC_API)
    if not os.environ.get("GITHUB_API_URL") and server_url() != GITHUB_COM:
        raise UserError(f"Set GITHUB_API_URL too, or the token of {server_url()} would go astray.")
    return Access(api, _url("GITHUB_GRAPHQL_URL", f"{api.removesuffix('/v3')}/graphql"))


def find_access(owner: str) -> Access:
    """`owner` is the account, or the repository, on which a GitHub App would be installed."""
    server = find_server()
    token, source = _token(server.api_url, owner)
    if not (token.isascii() and token.isprintable()) or " " in token:
        raise UserError(f"The token from {source} holds spaces or odd characters. Copy it again.")
    return Access(server.api_url, server.graphql_url, token, source)


def _url(variable: str, default: str) -> str:
    url = (os.environ.get(variable) or default).strip().rstrip("/")
    if not url.startswith(("https://", "http://")):
        raise UserError(f"{variable} must be a URL, such as https://github.example.com/api/v3.")
    return url


def _token(api: str, owner: str) -> tuple[str, str]:
    if app_id := os.environ.get("NEXTSTAR_APP_ID"):
        return _app_token(api, app_id, owner), "the GitHub App"
    for variable in ("GITHUB_TOKEN", "GH_TOKEN"):
        if token := os.environ.get(variable, "").strip():
            return token, variable
    return _gh_token(api), "`gh auth token`"


def _gh_token(api: str) -> str:
    # Naming the host keeps one server's token from being sent to another.
    command = ["gh", "auth", "token", "--hostname", urlsplit(api).netloc.removeprefix("api.")]
    try:
        done = subprocess.run(command, capture_output=True, text=True, timeout=10, check=True)
    except (OSError, subprocess.SubprocessError):
        return ""
    return done.stdout.strip()


def _app_token(api: str, app_id: str, owner: str) -> str:
    from github import Auth, GithubException, GithubIntegration
    from jwt import PyJWTError
    from requests import RequestException

    key = os.environ.get("NEXTSTAR_APP_PRIVATE_KEY", "")
    if key_file := os.environ.get("NEXTSTAR_APP_PRIVATE_KEY_FILE"):
        key = read_text(Path(key_file), most_megabytes=1)
    if not key:
        raise UserError("NEXTSTAR_APP_ID needs NEXTSTAR_APP_PRIVATE_KEY, or ..._KEY_FILE, as well.")
    app = GithubIntegration(auth=Auth.AppAuth(app_id, key), base_url=api, retry=None)
    unreachable = UnreachableError(f"Cannot reach {api}. Check the network and GITHUB_API_URL.")
    try:
        if "/" in owner:
            installation = app.get_repo_installation(*owner.split("/"))
        else:
            installation = app.get_user_installation(owner)
        return app.get_access_token(installation.id).token
    except (PyJWTError, ValueError):
        raise UserError("The App's private key is not the PEM file that GitHub gave.") from None
    except GithubException as error:
        if error.status >= 500:
            raise unreachable from None
        fix = f"Install it on {owner}" if error.status == 404 else "Check its id and private key"
        raise UserError(f"GitHub App {app_id} cannot sign in ({error.status}). {fix}.") from None
    except RequestException:
        raise unreachable from None
