"""Made-up stars with a long tail: a few famous repositories, and most starred only once."""

import csv
from datetime import date, timedelta
from functools import cache

import numpy as np

from tests.fake_github.world import days_ago

SCENES = 40
LANGUAGES = "Python", "TypeScript", "Go", "Rust", "C++", "Java", "Shell", "Swift"
HISTORY = 2500  # days
SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]


@cache
def made_up_word(number):
    return "".join(SYLLABLES[number // 70**place % 70] for place in range(3))


class Universe:
    """Each person stars within a few scenes: mostly what is popular, and soon after its birth."""

    def __init__(self, people, stars, seed, *, first_person_stars=600):
        self.random = random = np.random.default_rng(seed)
        self.logins = [f"person{number}" for number in range(people)]
        self.tastes = random.dirichlet(np.full(SCENES, 0.06), people)
        sizes = random.lognormal(0, 1.1, people)
        sizes = np.maximum(sizes * (stars - first_person_stars) / sizes[1:].sum(), 1).astype(int)
        sizes[0] = first_person_stars
        self.paces = sizes / HISTORY  # stars a day

        self._per_scene = max(stars // 12, 100)
        person = np.repeat(np.arange(people), sizes)
        repo = self._draw(person)
        pairs = np.unique(np.column_stack([person, repo]), axis=0)
        self.person, self.repo = pairs.T
        birth = self.age_of(self.repo)
        self.age = np.maximum(birth - random.exponential(0.3, len(birth)) % 1 * birth, 0.5)

    def _draw(self, person):
        cumulative = self.tastes.cumsum(axis=1) + np.arange(len(self.tastes))[:, None]
        scene = (
            np.searchsorted(cumulative.ravel(), person + self.random.random(len(person))) % SCENES
        )
        rank = (self._per_scene ** self.random.random(len(person)) ** 0.6).astype(int)
        return rank * SCENES + scene

    @staticmethod
    def age_of(repo):
        return repo * 7919 % HISTORY + 1

    @staticmethod
    def name_of(repo):
        owner = repo // SCENES // 3 * SCENES + repo % SCENES
        return f"{made_up_word(owner)}/{made_up_word(repo * 31)}-{repo}"

    @staticmethod
    def facts_of(repo):
        rank, scene = divmod(repo, SCENES)
        own = [made_up_word(scene * 50 + repo * prime % 47) for prime in (3, 5, 11, 13, 17)]
        common = [made_up_word(5000 + (repo * prime % 997) ** 2 % 9000) for prime in range(19, 28)]
        return {
            "description": " ".join(common[:4] + own + common[4:]).capitalize(),
            "language": LANGUAGES[(scene + (rank % 4 == 0)) % len(LANGUAGES)],
            "topics": (made_up_word(scene * 50 + 49), *own[:2]),
            "stars": 20 + 150_000 // (rank + 1),
        }

    def write(self, folder, today: date):
        """Files for `nextstar import`."""
        names = {repo: self.name_of(repo) for repo in np.unique(self.repo).tolist()}
        days = [str(today - timedelta(age)) for age in range(HISTORY + 1)]
        with (folder / "repos.csv").open("w", newline="") as file:
            rows = csv.writer(file)
            rows.writerow(["repo", "description", "language", "topics", "stars"])
            for repo, name in names.items():
                facts = self.facts_of(repo)
                rows.writerow([name, *(facts | {"topics": " ".join(facts["topics"])}).values()])
        with (folder / "stars.csv").open("w", newline="") as file:
            rows = csv.writer(file)
            rows.writerow(["user", "repo", "at"])
            stars = zip(self.person.tolist(), self.repo.tolist(), self.age.tolist(), strict=True)
            rows.writerows((self.logins[p], names[r], days[int(age)]) for p, r, age in stars)
        return [folder / "repos.csv", folder / "stars.csv"]

    def populate(self, world, follows=25):
        """The same on the fake GitHub, where people mostly follow people with their own taste."""
        self._world, self._repos = world, {}
        self._users = users = [world.user(login) for login in self.logins]
        for person, repo, age in zip(
            self.person.tolist(), self.repo.tolist(), self.age.tolist(), strict=True
        ):
            users[person].stars[self._on_github(repo, int(self.age_of(repo)))] = days_ago(age)
        for number, user in enumerate(users):
            appeal = self.tastes @ self.tastes[number] + 0.01
            appeal[number] = 0
            chosen = self.random.choice(len(users), follows, replace=False, p=appeal / appeal.sum())
            user.follows = [users[other] for other in chosen]

    def pass_a_week(self):
        """Everyone stars at their own pace, and half of what they star is new."""
        person = np.repeat(np.arange(len(self.logins)), self.random.poisson(7 * self.paces))
        repo = self._draw(person)
        newborn = (max(self._repos) // SCENES + 1 + np.arange(len(repo)) // SCENES) * SCENES
        repo = np.where(self.random.random(len(repo)) < 0.5, newborn + repo % SCENES, repo)
        for who, what in zip(person.tolist(), repo.tolist(), strict=True):
            self._users[who].stars.setdefault(
                self._on_github(what, 7), days_ago(self.random.uniform(0, 7))
            )

    def _on_github(self, repo, age):
        if repo not in self._repos:
            found = self._world.repo(
                self.name_of(repo), created=days_ago(age), **self.facts_of(repo)
            )
            if repo // SCENES < 60:
                self._world.issue(
                    found.full_name, "reporter", title="A task", labels=["help wanted"]
                )
            self._repos[repo] = found
        return self._repos[repo]
