import io
import sys

import pytest

from bot import processes
from bot.errors import UserError
from bot.importing import import_files, reading
from bot.importing import load as loading
from recommender.index import indexing
from storage import array_file, derived_files
from storage.changes import derived_folder
from storage.database import connect
from storage.index_build import build_index
from tests.bot.importing.stored import follows, interactions, repos

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="Only Linux forks."),
    pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning"),
]

FIRST = "repo,description\n" + "".join(f"a/r{n},A tool that does job {n}\n" for n in range(20))
LATER = (
    "My stars\nuser,repo,private,colour\nbob,z/new,,\nada,A/R3,,\nada,a/r4,true,\neve,a/r1,,\n",
    "user,follows\nada,bob\ncy,ada\n",
    "7:12\n",
    "12:old/one,2009-02-26\n",
)


@pytest.fixture
def load_on(monkeypatch, tmp_path):
    monkeypatch.setattr(reading, "LEAST_BYTES_APART", 1)

    def load_on(cores, *texts):
        for module in processes, reading:
            monkeypatch.setattr(module, "usable_cores", lambda: cores)
        paths = [tmp_path / str(number) for number in range(1, len(texts) + 1)]
        for path, text in zip(paths, texts, strict=True):
            path.write_text(text)
        assert reading._halves(paths) == (paths[:1], paths[1:])
        with connect(tmp_path / f"{cores}.db") as db:
            imported = import_files(db, paths, excluded=["eve"])
            return imported, list(repos(db).items()), interactions(db), follows(db)

    return load_on


def test_two_cores_store_and_report_what_one_does(load_on):
    alone = load_on(1, FIRST, *LATER)
    assert load_on(2, FIRST, *LATER) == alone
    imported, stored, *_ = alone
    assert (imported.withheld_rows, imported.ignored_columns) == (3, ("colour",))
    assert "a/r4" not in dict(stored)


@pytest.mark.parametrize(
    ("first", "place"), [(FIRST, "2, line 2"), (FIRST + "?,x\n", "1, line 22")]
)
def test_the_first_fault_is_the_one_that_is_named(load_on, first, place):
    with pytest.raises(UserError, match=place):
        load_on(2, first, "user,repo\nada,?\n")


@pytest.fixture
def read_here(monkeypatch):
    """Gives a first import a head start. Lists the repositories whose words this process reads."""
    for module in processes, loading:
        monkeypatch.setattr(module, "usable_cores", lambda: 2)
    monkeypatch.setattr(loading, "LEAST_ROWS", 1)
    names, read = [], indexing.read_words
    monkeypatch.setattr(
        indexing, "read_words", lambda texts: names.extend(texts.names) or read(texts)
    )
    return names


def assert_index_is_a_rebuild(db):
    (stored,) = derived_folder(db).glob("*.index")
    rebuilt = io.BytesIO()
    array_file.write(rebuilt, build_index(db), derived_files._code_stamp())
    assert stored.read_bytes() == rebuilt.getvalue()


NEW = (
    "repo,description,topics\nn/one,Old,cli\nn/two,解析器 for C++,\nN/One,,machine-learning\n",
    "repo,description\nn/one,New words\n",
    "user,repo\nada,n/bare\neve,n/hers\n",
)


def test_the_first_repositories_are_read_while_they_are_stored(db, load, read_here):
    load(*NEW, excluded=["eve"], indexed=True)
    assert read_here == []
    assert_index_is_a_rebuild(db)


def test_words_read_ahead_are_dropped_if_the_index_has_other_texts(db, load, read_here):
    with db:  # so the index leaves out what only she has
        db.execute("insert into people (id, login, private) values (1, 'eve', 1)")
    load(*NEW, indexed=True)
    assert read_here == ["n/one", "n/two", "n/bare"]
    assert_index_is_a_rebuild(db)
