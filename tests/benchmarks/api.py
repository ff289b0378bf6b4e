"""Requests spent and space used, against a fake GitHub that takes 12 ms a node."""

import gc
import time
from datetime import UTC, datetime, timedelta

from tests.benchmarks.slow import virtual_clock
from tests.benchmarks.universe import Universe
from tests.fake_github.latency import Latency
from tests.fake_github.server import FakeGitHub
from tests.harness import Bot


def weekly_runs(folder, seed, weeks):
    universe = Universe(people=4000, stars=900_000, seed=seed)
    with virtual_clock(datetime.now(UTC)), FakeGitHub() as github:
        github.latency = Latency(0.012)
        universe.populate(github.world)
        github.world.repo("team/digests", private=True)
        gc.freeze()  # or the collector walks the whole fake world again and again
        bot = Bot(github, folder)
        print("| Run | Requests | Stars a request | Neighbours with 30+ stars | Database |")
        print("|---|--:|--:|--:|--:|")
        most = 0
        for week in range(weeks + 1):
            github.calls.clear()
            github.stars_served = 0
            bot("run", "--user", "person0", "--repo", "team/digests")
            requests = len(github.calls)
            most = max(most, requests if week else 0)
            if week <= 1 or week % 13 == 0:
                lists = bot.sql("select count(*) from interactions group by person")
                read = sum(stars >= 30 for (stars,) in lists) - 1  # less the reader
                name, rate = f"Week {week}" if week else "First", github.stars_served // requests
                size = bot.db.stat().st_size / 1e6
                print(f"| {name} | {requests} | {rate} | {read:,} | {size:.0f} MB |", flush=True)
            time.sleep(timedelta(weeks=1).total_seconds())
            universe.pass_a_week()
        print(f"\nThe dearest weekly run took {most} requests.")
