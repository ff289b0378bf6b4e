"""The action's main step, given the environment that action.yml gives it."""

import pytest

from tests.harness import DIGESTS, picks_in
from tests.runner import read_outputs


class Step:
    def __init__(self, bot):
        self.bot = bot
        self.files = bot.github.world.repo(DIGESTS).files
        self.summary, self.output = bot.folder / "summary", bot.folder / "output"
        bot.env = {
            "GITHUB_REPOSITORY": DIGESTS,
            "GITHUB_EVENT_NAME": "schedule",
            "GITHUB_STEP_SUMMARY": str(self.summary),
            "GITHUB_OUTPUT": str(self.output),
            "NEXTSTAR_WORKFLOW_TOKEN": bot.token,
        }

    def __call__(self, **inputs):
        self.bot.env |= {f"INPUT_{name.upper()}": value for name, value in inputs.items()}
        result = self.bot.attempt("action")
        outcome = read_outputs(self.output)["outcome"]
        assert result.exit_code == (outcome == "failed")
        self.log = result.output
        return outcome

    def fails(self, **inputs):
        assert self(**inputs) == "failed"
        assert not self.bot.issues
        return self.log


@pytest.fixture
def workspace(tmp_path, monkeypatch):
    (tmp_path / "workspace").mkdir()
    monkeypatch.chdir(tmp_path / "workspace")
    return tmp_path / "workspace"


@pytest.fixture
def step(bot, workspace):
    return Step(bot)


class TestSettingsFile:
    @pytest.mark.parametrize("checked_out", [True, False])
    @pytest.mark.parametrize(
        ("path", "named"),
        [("nextstar.toml", False), (".github/nextstar.toml", False), ("my dir/a#b.toml", True)],
    )
    def test_it_is_found(self, step, workspace, path, named, checked_out):
        if checked_out:
            (workspace / path).parent.mkdir(exist_ok=True)
            (workspace / path).write_text("picks = 2\nwildcard = false")
        else:
            step.files[path] = "picks = 2\r\nwildcard = false\r\n".encode("utf-8-sig")
        step(config=path if named else "")
        assert len(step.bot.picks) == 2

    def test_a_token_given_as_an_input_needs_no_access_to_it(self, step, world):
        step.bot.token = world.token("fine-grained", "ada", may_read_code=False)
        step.files["nextstar.toml"] = b"picks = 2\nwildcard = false"
        step()
        assert len(step.bot.picks) == 2

    def test_not_being_allowed_to_look_is_an_error(self, step, world):
        step.bot.env["NEXTSTAR_WORKFLOW_TOKEN"] = world.token("actions", may_read_code=False)
        assert "add `contents: read`" in step.fails()

    @pytest.mark.parametrize(
        ("files", "config", "message"),
        [
            ({}, "mine.toml", "ada/digest has no file mine.toml"),
            ({}, "../issues", "has no file ../issues"),
            ({"nextstar.toml": b"pics = 2"}, "", "::nextstar.toml: pics is not a setting"),
            ({"nextstar.toml": b"#\n" * 2**20}, "", "at most 1 MB"),
            ({"nextstar.toml": b"", ".github/nextstar.toml": b""}, "", "Keep one of them"),
        ],
    )
    def test_it_is_never_passed_over(self, step, files, config, message):
        step.files |= files
        assert message in step.fails(config=config)


class TestInAnOrganisation:
    """lowlighter/metrics#79"""

    @pytest.fixture(autouse=True)
    def home(self, step, world):
        step.bot.env["GITHUB_REPOSITORY"] = "acme/picks"
        return world.repo("acme/picks", private=True)

    def test_it_says_what_to_set(self, step):
        assert "acme is an organisation" in step.fails()
        assert "`user` input" in step.log
        assert "is an organisation" in step.summary.read_text()

    @pytest.mark.parametrize(("in_file", "as_input"), [("ada", ""), ("db-fan0", "@Ada")])
    def test_the_input_or_else_the_settings_name_the_reader(self, step, home, in_file, as_input):
        home.files["nextstar.toml"] = f'user = "{in_file}"'.encode()
        step(user=as_input)
        assert [user.login for user in home.issues[0].assignees] == ["ada"]

    def test_the_settings_may_name_another_repository(self, step, home):
        home.files["nextstar.toml"] = f'repo = "{DIGESTS}"'.encode()
        step(user="ada")
        assert (len(home.issues), len(step.bot.issues)) == (0, 1)


def test_a_dry_run_shows_the_digest_in_the_summary_alone(step, github):
    assert step(dry_run="true") == "shown"
    picks = picks_in(step.summary.read_text())
    assert len(picks) >= 8
    assert picks[0] not in step.log
    assert not [call for call in github.calls if call.is_write]


def test_force_and_budget(step):
    assert [step(), step(force="false"), step(force="true", budget="20")] == [
        "delivered",
        "not-due",
        "delivered",
    ]
    assert int(read_outputs(step.output)["requests"]) <= 20


def test_a_comment_is_answered_once_and_never_brings_a_digest(step, world, clock):
    step()
    world.comment(step.bot.issues[0], "ada", "/nextstar help")
    clock.advance(days=8)
    step.bot.env["GITHUB_EVENT_NAME"] = "issue_comment"
    assert [step(dry_run="true"), step(dry_run="false", force="true")] == ["idle", "answered"]
    step.bot.lose_database()
    assert step() == "idle"
    assert [len(issue.comments) for issue in step.bot.issues] == [2]


def test_a_missing_secret(step):
    step.bot.token = ""
    assert "The `token` input is empty" in step.fails()


def test_a_digest_for_another_repository_stays_out_of_the_summary(step, world):
    world.repo("ada/public")
    step.bot.env["GITHUB_REPOSITORY"] = "ada/public"
    assert step(repo=DIGESTS, token=world.token("classic", "machine")) == "delivered"
    assert step.bot.picks
    assert not [name for name in step.bot.picks if name in step.summary.read_text()]


def test_doctor_reports_in_the_summary(step, world):
    assert step(doctor="true") == "idle"
    assert "| ok | Other people's stars | Read " in step.summary.read_text()
    world.repo(DIGESTS).has_issues = False
    assert "Put right: Repository" in step.fails()


def test_outside_a_workflow(bot):
    assert "use `nextstar run`" in bot.attempt("action").output
