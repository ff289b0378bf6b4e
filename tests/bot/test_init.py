import json
import re
from types import SimpleNamespace

import pytest
import yaml

from bot import setup
from bot.settings import Settings, load_settings
from tests import readme
from tests.runner import comment_event, is_started

COMMIT = "0" * 40


@pytest.fixture(autouse=True)
def _in_a_repository(tmp_path, monkeypatch):
    (tmp_path / "repo/.git").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "repo")


def the_step():
    return yaml.safe_load(setup.WORKFLOW.read_text())["jobs"]["nextstar"]["steps"][0]


def test_it_writes_the_readme_workflow_and_says_what_is_left_to_do(bot, github):
    said = bot("init").stderr
    assert setup.WORKFLOW.read_text() == readme.workflow()
    assert "replace OWNER/nextstar@main" in said
    assert "not the top" not in said
    assert not github.calls


def test_the_settings_load_as_they_are_and_with_every_line_in_use(bot):
    bot("init")
    assert load_settings(setup.SETTINGS) == Settings()
    setup.SETTINGS.write_text(re.sub("(?m)^#+ (?=\\w+ = )|^# ", "", setup.SETTINGS.read_text()))
    assert load_settings(setup.SETTINGS).filters.exclude_topics == ("crypto",)
    bot.run("--config", setup.SETTINGS)
    assert len(bot.picks) == 8


def test_it_overwrites_only_the_workflow_and_only_when_asked(bot):
    setup.SETTINGS.write_text("picks = 2")
    assert "Kept the existing nextstar.toml" in bot("init").stderr
    assert "--force" in bot.fails("init", "--action", "acme/bot@v2")
    assert (setup.SETTINGS.read_text(), the_step()["uses"]) == ("picks = 2", setup.PLACEHOLDER)
    bot("init", "--action", "acme/bot@v2", "--force")
    assert (setup.SETTINGS.read_text(), the_step()["uses"]) == ("picks = 2", "acme/bot@v2")


@pytest.mark.parametrize("login", ["grace", "007", "no"])
def test_another_user_gets_the_digests_and_the_answers(bot, login):
    bot("init", "--user", f"@{login}")
    assert the_step()["with"] == {"user": login}
    workflow = setup.WORKFLOW.read_text()
    assert is_started(workflow, comment_event(login, "/nextstar help"))
    assert not is_started(workflow, comment_event("ada", "/nextstar help"))


@pytest.mark.parametrize(
    ("url", "git", "action"),
    [
        ("https://github.com/acme/ns", {"requested_revision": "v1"}, "acme/ns@v1"),
        ("https://secret@github.com/acme/ns.git", {"commit_id": COMMIT}, f"acme/ns@{COMMIT}"),
        ("ssh://git@github.com/acme/ns.git", {"commit_id": COMMIT}, f"acme/ns@{COMMIT}"),
        ("https://git.example.com/acme/ns", {"commit_id": COMMIT}, setup.PLACEHOLDER),
        ("file:///src/nextstar", None, setup.PLACEHOLDER),
    ],
)
def test_the_action_is_by_default_where_it_was_installed_from(bot, monkeypatch, url, git, action):
    installed = SimpleNamespace(read_text=lambda _: json.dumps({"url": url, "vcs_info": git}))
    monkeypatch.setattr(setup, "distribution", lambda _: installed)
    bot("init")
    assert the_step()["uses"] == action


def test_enterprise_server_gets_no_key_that_it_rejects(bot):
    bot.env["GITHUB_SERVER_URL"] = "https://git.example.com"
    bot("init")
    assert "concurrency: {group: nextstar}\n" in setup.WORKFLOW.read_text()


@pytest.mark.parametrize("action", ["acme/ns", "ns@v1", "acme/ns@v1\n      - run: id"])
def test_a_bad_action_writes_nothing(bot, action):
    assert "Write it like OWNER/nextstar@main" in bot.fails("init", "--action", action)
    assert not setup.WORKFLOW.exists()


def test_odd_folders(bot, tmp_path):
    assert "not the top of a git repository" in bot("init", "sub").stderr
    (tmp_path / "repo/.github").touch()
    assert "Cannot write .github/workflows/nextstar.yml" in bot.fails("init")


def test_settings_in_this_folder_are_pointed_out_but_not_obeyed(bot):
    setup.SETTINGS.write_text("picks = 1")
    assert "add --config nextstar.toml" in bot.run().stderr
    assert len(bot.picks) >= 8
    assert "not in use" not in bot.run("--config", setup.SETTINGS).stderr
