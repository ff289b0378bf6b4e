from datetime import date
from itertools import permutations

import pytest

from bot.errors import UserError
from recommender.model import Kind, Repo
from storage.imports import contest_numbers
from tests.bot.importing import stored

DATA = "1:10\n2:10\n2:11\n"
LANG = "10:Shell;90,Ruby;1200\n"
REPOS = "11:bob/tinyq,2009-03-17,10\n10:acme/tinyq,2009-02-26\n"


def test_without_repos_txt_a_number_is_the_name(db, load):
    load(DATA, LANG)
    assert stored.repos(db) == {"10": Repo("10", language="Ruby"), "11": Repo("11")}
    assert stored.interactions(db)[0] == ("1", "10", Kind.WATCH, None, 1)
    assert contest_numbers(db) == {}


@pytest.mark.parametrize("together", [True, False])
@pytest.mark.parametrize("files", list(permutations([DATA, LANG, REPOS])), ids=range(6))
def test_repos_txt_gives_real_names_whenever_it_comes(db, load, files, together):
    for command in [files] if together else zip(files):
        load(*command)
    assert stored.repos(db) == {
        "acme/tinyq": Repo("acme/tinyq", language="Ruby", created_at=date(2009, 2, 26)),
        "bob/tinyq": Repo(
            "bob/tinyq", created_at=date(2009, 3, 17), parent="acme/tinyq", fork=True
        ),
    }
    watches = [row[:2] for row in stored.interactions(db)]
    assert watches == [("1", "acme/tinyq"), ("2", "acme/tinyq"), ("2", "bob/tinyq")]
    assert contest_numbers(db) == {"acme/tinyq": "10", "bob/tinyq": "11"}


def test_a_number_merges_with_its_name_if_both_are_stored(db, load):
    load(DATA, "user,repo\nada,acme/tinyq\n")
    load(REPOS)
    assert set(stored.repos(db)) == {"acme/tinyq", "bob/tinyq"}
    assert [row[0] for row in stored.interactions(db) if row[1] == "acme/tinyq"] == [
        "1",
        "2",
        "ada",
    ]


def test_a_stray_line_is_named(load):
    with pytest.raises(UserError, match=r"line 4: '3:10,11'.* user:repo"):
        load(DATA + "3:10,11\n")
