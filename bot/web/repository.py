"""What the page of one repository shows."""

from msgspec import Struct
from msgspec.structs import replace

from bot.digest import Entry
from bot.questions.answer import Answer
from bot.web.reader_data import ReaderData
from recommender.subjects.fans import Fan, fans

ALTERNATIVES = 5


class Repository(Struct, frozen=True):
    name: str
    entry: Entry | None = None  # None if nothing is known of it
    verdict: Answer = Answer()
    fans: tuple[Fan, ...] = ()
    alternatives: Answer = Answer()

    @property
    def score(self) -> Answer:
        return Answer(table=self.verdict.table)


def describe_repository(reader: ReaderData, name: str) -> Repository:
    corpus = reader.asking.corpus
    if (row := corpus.catalog.find(name)) is None:
        return Repository(name)
    repo = corpus.catalog.repo(row)
    return Repository(
        repo.name,
        Entry(repo, ()),
        reader.ask("why", {"repo": repo.name}),
        fans(corpus, reader.login, row, without=reader.site.excluded),
        replace(reader.ask("similar", {"repo": repo.name, "limit": str(ALTERNATIVES)}), title=""),
    )
