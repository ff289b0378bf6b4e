"""Ask GitHub which of some projects' issues are free."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

from bot import clock
from bot.github import projects as github
from bot.github.graph import GraphSource
from bot.github.queries import STARTER_LABELS
from bot.github.source import Lookup
from recommender.issues.answers import answered_issues
from recommender.issues.availability import obstacle
from recommender.issues.labels import is_inviting
from recommender.issues.model import Obstacle, Project
from recommender.model import Repo
from recommender.reader import IssuePreferences, Reader
from recommender.select.filters import rejection
from recommender.words.unfit import Unfit


class IssueFinder:
    """Keeps what it has learnt, so that a search which is cut short still has its finds."""

    def __init__(
        self,
        on_lookup: Callable[[Lookup], None],
        graph: GraphSource,
        reader: Reader,
        preferences: IssuePreferences,
        seen: Collection[tuple[str, int]] = (),
        welcome: Unfit = Unfit.ANY,
        *,
        has_contributed: bool = False,
    ) -> None:
        """`seen` are issues not to offer, each as its project's name in lower case and a number.

        A digest passes the reader's `welcome_kinds`. A project that they ask about is always shown.
        """
        self._welcome, self._has_contributed = welcome, has_contributed
        self._on_lookup, self._graph, self._reader = on_lookup, graph, reader
        self._preferences, self._seen = preferences, {*seen, *answered_issues(reader.feedback)}
        self.found: dict[str, Project] = {}  # by name, each with its free issues alone
        self.obstacles: Counter[Obstacle] = Counter()  # of the other issues
        self.answered = self.unanswered = 0  # projects

    def look_at(self, projects: Sequence[Project]) -> None:
        """First their labels, because each project has its own words for a starter issue."""
        asking: dict[str, Project] = {}
        wanted: dict[str, list[str]] = {}
        answers = github.labels(self._graph, [project.name for project in projects])
        for project, (lookup, labels) in zip(projects, answers, strict=True):
            self._on_lookup(lookup)
            repo = lookup.record.repo if lookup.record else None
            if repo and labels is not None and (inviting := self._inviting(repo, labels)):
                asking[repo.name] = replace(project, pick=replace(project.pick, repo=repo))
                wanted[repo.name] = inviting
                was, now = project.name.lower(), repo.name.lower()  # it may have been renamed
                self._seen |= {(now, number) for name, number in self._seen if name == was}
            elif repo or lookup.gone:
                self.answered += 1
            else:
                self.unanswered += 1
        for name, issues in github.issues(self._graph, wanted):
            if issues is None:
                self.unanswered += 1
            else:
                self.answered += 1
                self._sort_out(replace(asking[name], issues=issues))

    def _inviting(self, repo: Repo, labels: Sequence[str]) -> list[str]:
        inviting = [label for label in labels if is_inviting(label, self._preferences)]
        # The project may have more labels than one page shows.
        inviting += STARTER_LABELS if repo.starter_issues else ()
        if not inviting or repo.archived or repo.name.lower() in self._reader.feedback.skipped:
            return []
        # Last, because it builds a corpus for this one repository.
        why = rejection(self._reader, repo, clock.today(), vouched=True, welcome=self._welcome)
        return [] if why else inviting

    def _sort_out(self, project: Project) -> None:
        free = []
        for issue in project.issues:
            is_seen = (project.name.lower(), issue.number) in self._seen
            found = obstacle(
                issue,
                project,
                self._preferences,
                clock.today(),
                has_contributed=self._has_contributed,
            )
            if found := found or (Obstacle.SEEN if is_seen else None):
                self.obstacles[found] += 1
            else:
                free.append(issue)
        if free:
            self.found[project.name] = replace(project, issues=free)
