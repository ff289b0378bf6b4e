"""Many tests begin with the same first run. It is made once, and its effects are then repeated."""

import time
from dataclasses import dataclass

import requests


@dataclass(frozen=True)
class Effects:
    files: dict  # the database and its lock, by name
    writes: list  # of the calls to GitHub
    ended: float


_KNOWN = {}  # by all that the step could depend on


def do_or_replay(bot, name, step):
    """Leaves the database, the world and the clock as `step()` does, and no calls in the log.

    `name` must tell the step from any other. It is not for tests that have patched the product.
    """
    github = bot.github
    assert not bot.db.exists(), "Only a first step can be replayed."
    settings = bot.config.read_text() if bot.config.exists() else None
    start = name, bot.token, str(bot.env), settings, github.state(), time.time() // 60
    if effects := _KNOWN.get(start):
        _replay(bot, effects)
    else:
        step()
        writes = [call for call in github.calls if call.is_write]
        files = {path.name: path.read_bytes() for path in bot.folder.glob(f"{bot.db.name}*")}
        _KNOWN[start] = Effects(files, writes, time.time())
    github.calls.clear()


def _replay(bot, effects):
    for name, content in effects.files.items():
        (bot.folder / name).write_bytes(content)
    for call in effects.writes:
        _wait_until(call.at)
        headers = {"Authorization": call.authorization}
        url = bot.github.url + call.path
        reply = requests.request(call.method, url, json=call.body, headers=headers)
        assert reply.status_code == call.status
    _wait_until(effects.ended)


def _wait_until(moment):
    time.sleep(max(moment - time.time(), 0))
