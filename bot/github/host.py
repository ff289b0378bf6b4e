"""The address of GitHub's web pages, as opposed to its API."""

import os
import re

GITHUB_COM = "https://github.com"


def server_url() -> str:
    """Where links point: as given, or else the Enterprise host that the API's address names."""
    api = os.environ.get("GITHUB_API_URL", "")
    host = re.match(r"https://(?:api\.([^/]+\.ghe\.com)|([^/]+)/api/v3)", api)
    derived = f"https://{host[1] or host[2]}" if host else GITHUB_COM
    return (os.environ.get("GITHUB_SERVER_URL") or derived).rstrip("/")
