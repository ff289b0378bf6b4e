"""No systemd or Docker runs here, so this checks that their files still fit the product."""

import json
import re
import shlex
import tomllib

from bot.cli.commands.daemon import command
from bot.settings import DaemonSettings
from tests.readme import ROOT


def value(file, key):
    return re.search(rf"^{key}(.*)", (ROOT / "deploy" / file).read_text(), re.MULTILINE)[1]


def test_both_start_the_daemon_with_options_that_it_has():
    unit = shlex.split(value("nextstar.service", "ExecStart="))
    image = json.loads(value("Dockerfile", "ENTRYPOINT "))
    for _, name, *options in (unit, image):
        assert name == "daemon"
        command.make_context(name, options)


def test_the_image_and_the_readme_name_the_usual_port():
    port = DaemonSettings().port
    assert int(value("Dockerfile", "EXPOSE ")) == port
    assert f":{port}/healthz" in value("Dockerfile", "HEALTHCHECK ")
    assert f"http://{DaemonSettings().host}:{port}" in (ROOT / "README.md").read_text(
        encoding="utf-8"
    )


def test_the_build_context_has_every_package():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    let_in = re.findall("^!(.*)", (ROOT / ".dockerignore").read_text(), re.MULTILINE)
    needed = project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    assert {*needed, project["project"]["readme"]} <= set(let_in)
