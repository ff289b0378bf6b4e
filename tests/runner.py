"""As much of an Actions runner as it takes to run a workflow through our own action.yml."""

import os
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass, field
from functools import reduce
from pathlib import Path

import yaml

from tests.harness import DIGESTS
from tests.readme import ROOT

_TOKEN = re.compile(r"'[^']*'|&&|\|\||[=!]=|[!(),]|[\w.-]+|\S")
_AS_PYTHON = {"&&": "and", "||": "or", "!": "not"} | {same: same for same in ("==", "!=", *"(),")}


class Text(str):
    """Actions compares strings without regard to case."""

    __hash__ = str.__hash__

    def __eq__(self, other):
        return self.lower() == str(other).lower()

    def __ne__(self, other):
        return not self == other


_FUNCTIONS = {
    "always": lambda: True,
    "contains": lambda text, part: part.lower() in text.lower(),
    "startsWith": lambda text, part: text.lower().startswith(part.lower()),
}


def evaluate(expression, contexts):
    def look_up(path):
        first, *rest = path.split(".")
        value = reduce(lambda node, key: (node or {}).get(key, ""), rest, contexts[first])
        return Text(value) if isinstance(value, str) else value

    def translate(token):
        if token.startswith("'"):
            return f"Text({token[1:-1]!r})"
        return token if token in _FUNCTIONS else _AS_PYTHON.get(token, f"look_up({token!r})")

    code = " ".join(map(translate, _TOKEN.findall(expression)))
    return eval(code, {"Text": Text, "look_up": look_up, **_FUNCTIONS})


def expand(value, contexts):
    text = str(value).lower() if isinstance(value, bool) else str(value)
    return re.sub(r"\$\{\{(.*?)\}\}", lambda found: str(evaluate(found[1], contexts)), text)


def comment_event(author, body, **issue):
    return {"comment": {"user": {"login": author}, "body": body}, "issue": {"number": 1, **issue}}


def is_started(workflow, event):
    (job,) = yaml.safe_load(workflow)["jobs"].values()
    return bool(evaluate(job["if"], {"github": {"event": event, "repository_owner": "ada"}}))


def read_outputs(path):
    return dict(line.split("=", 1) for line in path.read_text().splitlines())


@dataclass
class Result:
    ok: bool = True
    log: str = ""
    summary: str = ""
    outputs: dict = field(default_factory=dict)


class Runner:
    """Each run starts on an empty machine, but for the cache and what is put in `workspace`."""

    def __init__(self, github, folder, *, installs=False):
        """Unless it `installs`, the tests' own environment stands in for the install step."""
        self.github, self.folder, self.installs = github, folder, installs
        self.workspace, self.temp = folder / "workspace", folder / "temp"
        self.workspace.mkdir()
        self.caches = {}  # key -> folder, oldest first
        self.env = {}
        self.python = Path(sys.executable).resolve()  # what setup-python finds; None if it fails
        self._runs = 0

    def run(self, workflow, event_name="workflow_dispatch", event=None):
        """None if the event does not start the job."""
        parsed = yaml.safe_load(workflow)
        if event_name not in parsed[True] or not is_started(workflow, event):  # YAML reads `on` so
            return None
        ((step,),) = (job["steps"] for job in parsed["jobs"].values())
        action = yaml.safe_load((ROOT / "action.yml").read_text())
        contexts = self._start(event_name, parsed["permissions"])
        defaults = {name: spec.get("default", "") for name, spec in action["inputs"].items()}
        inputs = defaults | step.get("with", {})
        assert inputs.keys() == defaults.keys()
        contexts["inputs"] = {name: expand(value, contexts) for name, value in inputs.items()}

        result = Result()
        for step in action["runs"]["steps"]:
            condition = step.get("if", "'yes'")
            state = contexts["steps"][step.get("id")] = {"outcome": "skipped"}
            if (result.ok or "always()" in condition) and evaluate(condition, contexts):
                ok, state["outputs"] = self._step(step, contexts, result)
                state["outcome"] = "success" if ok else "failure"
                result.ok &= ok or step.get("continue-on-error", False)
        result.summary = (self.temp / "summary").read_text()
        result.outputs = {k: expand(out["value"], contexts) for k, out in action["outputs"].items()}
        return result

    def _start(self, event_name, permissions):
        self._runs += 1
        shutil.rmtree(self.temp, ignore_errors=True)
        self.temp.mkdir()
        (self.temp / "summary").touch()
        token = self.github.world.token(
            "actions",
            may_write=permissions.get("issues") == "write",
            may_read_code="contents" in permissions,
        )
        github = {"token": token, "event_name": event_name, "run_id": self._runs, "run_attempt": 1}
        return {"github": github, "runner": {"temp": str(self.temp)}, "steps": {}}

    def _step(self, step, contexts, result):
        given = {name: expand(value, contexts) for name, value in step.get("with", {}).items()}
        match step.get("uses", "").partition("@")[0]:
            case "actions/setup-python":
                return bool(self.python), {"python-path": str(self.python or "")}
            case "actions/cache/restore":
                if keys := [key for key in self.caches if key.startswith(given["restore-keys"])]:
                    shutil.copytree(self.caches[keys[-1]], given["path"])
                return True, {"cache-primary-key": given["key"]}
            case "actions/cache/save":
                if given["key"] not in self.caches and Path(given["path"]).exists():
                    kept = self.folder / f"cache-{self._runs}"
                    self.caches[given["key"]] = shutil.copytree(given["path"], kept)
                return True, {}
            case "" if step["id"] == "install" and not self.installs:
                (self.temp / "nextstar").mkdir()
                (self.temp / "nextstar/venv").symlink_to(sys.prefix)
                return True, {}
        return self._shell(step, contexts, result)

    def _shell(self, step, contexts, result):
        outputs = self.temp / "outputs"
        outputs.write_text("")
        runner = {
            "GITHUB_ACTIONS": "true",
            "GITHUB_ACTION_PATH": str(ROOT),
            "GITHUB_EVENT_NAME": contexts["github"]["event_name"],
            "GITHUB_OUTPUT": str(outputs),
            "GITHUB_REPOSITORY": DIGESTS,
            "GITHUB_SERVER_URL": "https://github.com",
            "GITHUB_SHA": "0" * 40,
            "GITHUB_STEP_SUMMARY": str(self.temp / "summary"),
            "RUNNER_TEMP": str(self.temp),
        }
        own = {name: expand(value, contexts) for name, value in step["env"].items()}
        done = subprocess.run(
            ["bash", "--noprofile", "--norc", "-eo", "pipefail"],
            input=expand(step["run"], contexts),
            cwd=self.workspace,
            env=os.environ | self.github.environment() | runner | self.env | own,
            capture_output=True,
            text=True,
        )
        result.log += done.stdout + done.stderr
        return done.returncode == 0, read_outputs(outputs)

    def check_out_a_rival_project(self):
        """Packages named like ours and like Python's own, in the checkout and on PYTHONPATH."""
        for name in ("bot", "storage", "recommender", "venv", "pip", "hatchling"):
            (self.workspace / name).mkdir()
            (self.workspace / name / "__init__.py").write_text("raise SystemExit('shadowed')")
        self.env["PYTHONPATH"] = str(self.workspace)
