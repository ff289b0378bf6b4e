import pytest

from bot.errors import UserError
from bot.names import are_plain_repos, parse_language, parse_login, parse_repo


@pytest.mark.parametrize(
    "text",
    [
        " Ada ",
        "@Ada",
        "github.com/Ada/",
        "HTTPS://GitHub.com/Ada?tab=stars",
        "https://github.com/orgs/Ada/repositories",
    ],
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
        "https://api.github.com/repos/Acme/tiny.q/issues/3",
        "git+https://ada:token@github.com/Acme/tiny.q.git",
        "[a queue](https://redirect.github.com/Acme/tiny.q/issues/3)",
        "`Acme/tiny.q`",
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


@pytest.mark.parametrize(
    "url",
    [
        "https://gitlab.com/gl/proj",
        "git@bitbucket.org:gl/proj.git",
        "gitlab.com/gl",
        "https://github.com/topics/rust",
        "https://github.com/trending",
        "https://github.com/stars/ada/lists/tools",
        "https://gist.github.com/ada/0a1b2c",
        "https://ada.github.io/blog/post",
        "https://api.github.com/repositories/12",
        "https://github.com.example.com/acme/tinyq",
        "https://github.com@example.com/acme/tinyq",
        "https://ada:hunter2@example.com/acme/tinyq",
    ],
)
@pytest.mark.parametrize("parse", [parse_repo, parse_login])
def test_any_other_url_is_refused(parse, url):
    with pytest.raises(UserError, match=r"nor the URL of one on https://github\.com") as error:
        parse(url)
    assert "hunter2" not in str(error.value)


def test_on_enterprise_only_its_own_urls_count(monkeypatch):
    monkeypatch.setenv("GITHUB_SERVER_URL", "https://git.example.com")
    assert parse_repo("https://git.example.com:8443/acme/tinyq.git") == "acme/tinyq"
    assert parse_repo("https://git.example.com/api/v3/repos/acme/tinyq") == "acme/tinyq"
    with pytest.raises(UserError, match=r"one on https://git\.example\.com"):
        parse_repo("https://github.com/acme/tinyq")


@pytest.mark.parametrize(
    "odd", ["a/b.git", "a/..", "@a/b", "a/b\na/c", "a/b\n", "", "github.com/a"]
)
def test_only_names_that_need_no_parsing_are_plain(odd):
    assert are_plain_repos(["a/b", "a/.github"])
    assert not are_plain_repos(["a/b", odd, "a/c"])
