"""The real command, with its scheduler, server and signals."""

import signal
import socket
import threading
from datetime import UTC, datetime

import pytest

from tests import readme
from tests.conftest import A_TUESDAY
from tests.serving import PATIENCE, Process

FOR_ADA = "nextstar daemon --user ada --repo ada/digest"


def test_the_readme_steps_for_three_people(bot, world, tmp_path):
    team = "ada", "db-fan0", "tui-fan0"
    settings, line = readme.daemon_steps(*team)
    (tmp_path / "nextstar.toml").write_text(settings)
    env, file = bot.github.environment(bot.token), tmp_path / "digests/db-fan0.html"

    def digests_made(at, day):
        with Process(line, tmp_path, env, at) as daemon:
            for login in team:
                daemon.wait_for(rf"{login} (delivered|shown) .* Next run")
                assert day in daemon.get(f"for/{login}/").text
            assert day in file.read_text()
            assert day in bot.issues[-1].title
            assert daemon.stop() == 0
        return daemon.log

    digests_made(A_TUESDAY, "5 January 2027")
    just_before_the_slot = datetime(2027, 1, 11, 8, 16, 56, tzinfo=UTC)
    log = digests_made(just_before_the_slot, "11 January 2027")
    assert "missed" not in log
    assert log.count("Next run: Mon 18 Jan 2027, 09:17 CET") == 3
    assert len(bot.issues) == 2

    del world.tokens[bot.token]
    with Process(line, tmp_path, env, datetime(2027, 1, 20, tzinfo=UTC)) as daemon:
        daemon.wait_for("db-fan0 failed")
        for text in (daemon.log, daemon.get("for/ada/").text):
            assert "The run of Mon 18 Jan 2027, 09:17 CET was missed" in text
            assert "expired or revoked" in text
            assert bot.token not in text


class Stall:
    """A fault: GitHub sits on a request until the test lets it go."""

    def __init__(self):
        self.reached, self.released = threading.Event(), threading.Event()

    def __call__(self, proceed):
        self.reached.set()
        self.released.wait(PATIENCE)
        return proceed()


@pytest.fixture
def stall(github):
    stall = Stall()
    yield stall
    stall.released.set()


def test_sigterm_does_not_wait_for_github_and_loses_nothing(start, bot, github, stall, tmp_path):
    github.fail(stall, when=lambda call: call.number == 8)
    with Process(FOR_ADA, tmp_path, bot.environment(), A_TUESDAY) as daemon:
        assert stall.reached.wait(PATIENCE)
        assert "as soon as it is ready" in daemon.get("").text
        assert daemon.stop() == 0
    stall.released.set()
    assert daemon.log.endswith("Stopped.\n")
    assert len(github.calls) == 8
    assert len(bot.stars_of("ada")) == 8
    start('[users.ada]\nrepo = "ada/digest"').run_due()
    assert len(bot.issues) == 1


def test_sigterm_lets_a_delivery_finish(bot, github, stall, tmp_path):
    github.fail(stall, when=lambda call: call.is_write)
    with Process(FOR_ADA, tmp_path, bot.environment(), A_TUESDAY) as daemon:
        assert stall.reached.wait(PATIENCE)
        daemon.terminate()
        stall.released.set()
        assert daemon.exit_code() == 0
    assert "ada delivered" in daemon.log
    assert len(bot.issues) == 1


def test_two_daemons_on_one_database_post_once(bot, github, stall, tmp_path):
    github.fail(stall, when=lambda call: call.is_write)
    line, env = FOR_ADA, bot.environment()
    with (
        Process(line, tmp_path, env, A_TUESDAY) as one,
        Process(line, tmp_path, env, A_TUESDAY) as other,
    ):
        assert stall.reached.wait(PATIENCE)
        assert one.get("healthz").ok
        assert other.get("healthz").ok
        one.terminate()
        other.terminate()
        stall.released.set()
        assert (one.exit_code(), other.exit_code()) == (0, 0)
    assert (one.log + other.log).count("ada delivered") == len(bot.issues) == 1


@pytest.fixture
def refusal(bot, monkeypatch):
    """The message with which the daemon declines to start."""
    monkeypatch.setattr(signal, "signal", lambda *given: None)

    def refusal(settings, *words):
        bot.configure(settings)
        return bot.fails("daemon", *words)

    return refusal


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ("", "add --user LOGIN"),
        ('[users.ada]\nschedule = "0 25 * * *"', "settings of ada, schedule"),
        ('[users.ada]\ntimezone = "Mars"', "in [users.ada]: timezone"),
        ('deliver.html = "picks.html"\n[users.a]\n[users.b]', "Put {user} in the path"),
        ('users.a.deliver.atom = "x"\nusers.b.deliver.html = "./x"', "a and b would overwrite"),
        ("budget = 20\n[users.a]\n[users.b]", "Set budget to 30 or more"),
        ('exclude_people = ["a"]\n[users.a]', "exclude_people"),
        ('user = "ada"\ndaemon.host = "0.0.0.0"', "Set NEXTSTAR_PASSWORD"),
        ('user = "ada"\ndaemon.allowed_hosts = ["stars.example"]', "Set NEXTSTAR_PASSWORD"),
    ],
)
def test_bad_settings_are_refused_at_the_start(refusal, bot, settings, said):
    assert said in refusal(settings)
    assert not bot.db.exists()


def test_a_port_that_is_taken(refusal):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "--port" in refusal('user = "ada"', "--port", taken.getsockname()[1])
