"""Whatever a description, title, label or comment holds, it is shown as text and does nothing."""

import io
import re
import shlex
from contextlib import redirect_stdout
from datetime import date
from html.parser import HTMLParser
from xml.etree import ElementTree

import cmarkgfm
from cmarkgfm.cmark import Options
from hypothesis import example, given, settings
from hypothesis import strategies as st

from bot.cli.output import print_digests
from bot.collect.search import phrase, word
from bot.digest import Digest, Entry
from bot.errors import UserError
from bot.posts import digest_body, read_marker, read_ticks
from bot.questions.parsing import parse
from bot.render import text
from bot.render.markdown import escape
from bot.render.pages import as_atom, as_html
from bot.text import ZERO_WIDTH_SPACE
from recommender.model import Reason, Repo
from storage.records import Person

TODAY = date(2027, 1, 5)
TRICKS = [
    *"\n\r\t\\`*_[]()<>|~$&#@!:-+=.\"' \x00\x1b\x9b\u2028\u202e",
    *("@octocat", "acme/lib#12", "#12", "GH-12", "https://evil.example/a", "www.evil.example"),
    *("a@evil.example", "github.com/acme/lib/issues/1", "mailto:a@b.co", "xmpp:a@b.co"),
    *("[x](y)", "![x](y)", "[^1]", "<img src=x>", "<!--", "-->", "]]>", "&#64;", "&commat;"),
    *("\n- [x] Not for me\n", "\n/nextstar mute a/b", "```", "1. ", "---", "===", "**", "__"),
    *("\x1b[2J", "\x1b]8;;evil\x07", "[bold red]", "<!channel>", "{{ 7 * 7 }}", ":rocket:", "字"),
]
hostile = st.lists(st.sampled_from(TRICKS) | st.text(max_size=3), max_size=8).map("".join)
thorough = settings(max_examples=150, deadline=None, database=None)


def digest_of(words):
    """Other people's words in every place that can hold them, between words of ours."""
    repo = Repo("acme/lib", f"{words}.", f"{words}.", license=f"{words}.", stars=1)
    naming = Reason(f"{words} acme/seed {words}.", repos=("acme/seed",))
    star = Entry(repo, (naming, Reason(f"{words}.")), repo_id=1, subject=f"{words}.")
    issue = Entry(repo, (Reason(f"{words}."),), repo_id=1, issue=7, issue_title=f"{words}.")
    return Digest("ada", TODAY, "2027-W01", (star,), (issue,), (f"{words}.",), "Footer.")


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, attributes))

    def handle_data(self, data):
        self.text += data


def on_github(markdown):
    options = Options.CMARK_OPT_UNSAFE | Options.CMARK_OPT_FOOTNOTES
    return Page(cmarkgfm.github_flavored_markdown_to_html(markdown, options))


def assert_inert(shown):
    """cmark-gfm stops short of mentions and references, which GitHub finds in its output."""
    assert not re.search(r"@\w|#\d|GH-\d|://|www\.|github\.com", shown, re.IGNORECASE | re.ASCII)


def body_of(words):
    return digest_body(digest_of(words), Person(1, "ada"))


@thorough
@given(hostile)
@example("a | b\n- [x] Not for me\n[link](https://evil.example) a/b#1 @name")
def test_markdown(words):
    body = body_of(words)
    page = on_github(body)
    assert page.tags == on_github(body_of("harmless")).tags
    assert_inert(page.text)
    assert read_ticks(body, read_marker(body)) == []


@thorough
@given(hostile)
def test_escaped_markdown_reads_the_same(words):
    shown = on_github(escape(words)).text.replace(ZERO_WIDTH_SPACE, "")
    assert shown.strip() == text.plain(words).replace(ZERO_WIDTH_SPACE, "").strip()


@thorough
@given(hostile)
def test_html_which_is_also_the_e_mail(words):
    page = Page(as_html([digest_of(words)]))
    assert page.tags == Page(as_html([digest_of("harmless")])).tags
    assert text.quoted(f"{words}.") in page.text


@thorough
@given(hostile)
def test_atom(words):
    def content(words):
        feed = ElementTree.fromstring(as_atom([digest_of(words)]).encode())
        return Page(feed.findtext("{*}entry/{*}content"))

    assert content(words).tags == content("harmless").tags


@thorough
@given(hostile)
def test_chat(words):
    digest = digest_of(words)
    message = text.as_text(digest)
    assert message.count("\n") == text.as_text(digest_of("harmless")).count("\n")
    for entry in digest.entries:
        message = message.replace(entry.url(digest.server), "")
    assert_inert(message + digest.title)
    assert "<!" not in message


@settings(thorough, max_examples=60)
@given(hostile)
def test_terminal(words):
    with redirect_stdout(io.StringIO()) as screen:
        print_digests([digest_of(f"{words}[bold]x")], "table")
    assert not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]", screen.getvalue())
    assert "[bold]x" in screen.getvalue().replace("\n", "").replace(" ", "")


@thorough
@given(hostile | st.just('x" is:private OR user:"y'))
def test_search_queries(words):
    terms = shlex.split(f"topic:{word(words)} language:{phrase(words)}")
    assert [term.count(":") for term in terms] == [1, 1]


@thorough
@given(st.sampled_from(["more", "mute", "mute topic:", "undo", "why", "pause", ""]), hostile)
def test_comments(verb, words):
    try:
        said = parse(f"{verb} {words}", TODAY)
        echoed = getattr(said, "target", None) or said.values.get("repo", "")
    except UserError as hint:
        echoed = str(hint)
    page = on_github(escape(echoed))
    assert {tag for tag, _ in page.tags} <= {"p"}
    assert_inert(page.text)
