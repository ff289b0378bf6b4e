"""What a repository's own code uses, from GitHub's dependency graph."""

import re
from collections.abc import Set

from bot.github import queries
from bot.github.batches import LASTING_PROBLEMS, dig, nodes_of
from bot.github.client import Client
from bot.github.errors import RefusedError, TooHeavyError, UnreachableError
from bot.github.graph import GraphSource, about_repo
from bot.github.replies import Json
from storage.records import RepoRecord

# Workflows name Actions, and the others describe code that is not the project's own.
_NOT_ITS_CODE = re.compile(
    r"(^|/)(\.github|docs?|examples?|samples?|fixtures|testdata|vendor|third_party|node_modules)/"
)
_LOCK_FILE = re.compile(r"[.-]lock(\.\w+)?$|(^|/)(go\.sum|npm-shrinkwrap\.json|Package\.resolved)$")
_INDIRECT_IN_GO_MOD = re.compile(r'(?<!\S)"?([^\s"]+)"?[ \t]+v\S+[ \t]*//[ \t]*indirect\b')


def direct_dependencies(client: Client, graph: GraphSource, name: str) -> list[RepoRecord] | None:
    """The public ones that are on GitHub; None if GitHub did not tell.

    This often times out, and older Enterprise Servers lack it. So it goes alone, past the
    batches, which would take its timeout for a sign of GitHub's health.
    """
    variables = {f"{key}0": value for key, value in about_repo(name).items()}
    try:
        reply = client.graphql(queries.DEPENDENCIES.document(1), variables)
    except (TooHeavyError, RefusedError, UnreachableError):
        return None
    repo = reply.body["data"].get("q0")
    is_whole = all(error.get("type") in LASTING_PROBLEMS for error in reply.errors)
    if not is_whole or not dig(repo, "dependencyGraphManifests"):
        return None
    indirect = set(_INDIRECT_IN_GO_MOD.findall((dig(repo, "goMod", "text") or "").lower()))
    records = (
        graph.record(dependency["repository"])
        for manifest in nodes_of(repo, "dependencyGraphManifests")
        for dependency in nodes_of(manifest, "dependencies")
        if not repo["isPrivate"] and _is_direct(dependency, manifest["filename"], indirect)
    )
    return list({record.id: record for record in records if record}.values())


def _is_direct(dependency: Json, manifest: str, indirect_in_go_mod: Set[str]) -> bool:
    if _NOT_ITS_CODE.search(manifest):
        return False
    # GitHub knows the relationship in a few ecosystems. Elsewhere, the manifest has to tell.
    relationship: str = dependency["relationship"].lower()
    if relationship != "unknown":
        return relationship == "direct"
    if manifest == "go.mod":
        return dependency["packageName"].lower() not in indirect_in_go_mod
    return not _LOCK_FILE.search(manifest)
