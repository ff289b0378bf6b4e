import pytest

from bot.errors import UserError
from bot.names import parse_language, parse_login, parse_repo


@pytest.mark.parametrize(
    "text", [" Ada ", "@Ada", "github.com/Ada/", "HTTPS://GitHub.com/Ada?tab=stars"]
)
def test_a_login_may_be_pasted(text):
    assert parse_login(text) == "Ada"


@pytest.mark.parametrize("login", ["tidy[bot]", "ada_acme", "ada-", "18"])
def test_odd_logins_that_github_has_are_accepted(login):
    assert parse_login(login) == login


@pytest.mark.parametrize("text", ["", "ada bob", "acme/tinyq", "ada@example.com", "a\x1fb", "adá"])
def test_what_is_no_login_is_refused(text):
    with pytest.raises(UserError, match="not a GitHub login"):
        parse_login(text)


@pytest.mark.parametrize(
    "text",
    [
        "@Acme/tiny.q",
        "Acme/tiny.q/",
        "www.github.com/Acme/tiny.q#readme",
        "https://github.com/Acme/tiny.q/tree/main",
        "https://git.example.com:8443/Acme/tiny.q.git",
        "git@github.com:Acme/tiny.q.git",
        "ssh://git@github.com/Acme/tiny.q.git",
    ],
)
def test_a_repository_may_be_pasted(text):
    assert parse_repo(text) == "Acme/tiny.q"


@pytest.mark.parametrize("name", ["acme/.github", "acme/acme.github.io", "acme/-", "acme/etc..."])
def test_odd_repository_names_that_github_has_are_accepted(name):
    assert parse_repo(name) == name


@pytest.mark.parametrize("text", ["tinyq", "a/b/c", "a/..", "a/.git", "a/b c", "github.com/acme"])
def test_what_is_no_repository_is_refused(text):
    with pytest.raises(UserError, match="not a repository name"):
        parse_repo(text)


def test_a_language_is_one_of_githubs_or_is_refused_with_the_nearest():
    assert parse_language("csharp", reported=[]) == "C#"
    assert parse_language("zorbal", reported=["Zorbal"]) == "Zorbal"
    with pytest.raises(UserError, match=r"not a language on GitHub\. Did you mean Python\?"):
        parse_language("pyhton", reported=[])
