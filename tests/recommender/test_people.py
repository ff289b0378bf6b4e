from recommender.data.corpus import Corpus
from recommender.model import Kind
from recommender.subjects.people import colleagues
from tests.recommender.methods.worlds import TODAY, lists, snapshot_of

WORK = [
    (login, repo, None, Kind.CONTRIBUTION)
    for login, repo in [("ada", "w/w"), ("cy", "w/w"), ("cy", "a/a"), ("helper[bot]", "w/w")]
]
STARS = lists(ada="a/a b/b c/c", bob="a/a b/b", di="z/z")
CORPUS = Corpus(snapshot_of([*WORK, *STARS], follows=[("bob", "ada")]), TODAY)


def found(login="ada", limit=10, **options):
    return {
        each.login: [reason.text for reason in each.reasons]
        for each in colleagues(CORPUS, login, limit, **options)
    }


def test_fellow_contributors_come_first_and_bots_and_strangers_never():
    assert list(found().items()) == [
        (
            "cy",
            ["You have both contributed to w/w.", "From your list, they have contributed to a/a."],
        ),
        ("bob", ["You both have b/b and a/a.", "They follow you."]),
    ]


def test_people_can_be_left_out_before_the_limit():
    assert list(found(limit=1, without=["CY"])) == ["bob"]


def test_someone_unknown_or_alone_has_nobody():
    assert found("nobody") == found("di") == {}
