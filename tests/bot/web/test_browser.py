"""In headless Chromium, against the real commands."""

import os
import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.conftest import A_TUESDAY
from tests.serving import Process

OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or shutil.which("google-chrome")
    if not path:
        give_up = pytest.fail if os.environ.get("REQUIRE_BROWSER") == "1" else pytest.skip
        give_up("Neither chromium nor google-chrome is on PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=OFFLINE)


@pytest.fixture
def page(browser):
    """Anything that the policy blocks, or that fails to load, fails the test."""
    page, complaints = browser.new_page(), []
    page.on("console", lambda message: complaints.append(message.text))
    yield page
    page.close()
    assert not complaints


@pytest.fixture(scope="module")
def demo(tmp_path_factory, empty_github):
    folder = tmp_path_factory.mktemp("demo")
    env = empty_github.environment() | {"TMPDIR": str(folder)}
    with Process("nextstar demo --serve", folder, env) as process:
        yield process.url
        assert process.stop() == 0
    assert not list(folder.iterdir())


def test_a_click_changes_the_next_digest(page, start, bot, clock, tmp_path):
    with Process("nextstar daemon --user ada", tmp_path, bot.environment(), A_TUESDAY) as daemon:
        daemon.wait_for("ada shown")
        page.goto(daemon.url)
        page.get_by_role("link", name="Up next").click()
        expect(page.locator("main")).to_contain_text("storage engine")
        page.go_back()
        pick = page.get_by_role("article").filter(has_text="storage engine").first
        pick.get_by_role("button", name="More like this").click()
        expect(pick.get_by_role("button", pressed=True)).to_have_text("More like this")
        pick.get_by_text("Mute…").click()
        pick.get_by_role("button", name="topic:sqlite").click()
        expect(page.get_by_text("Muted topic:sqlite.")).to_be_visible()
        page.close()  # or it may complain of an icon that was still loading
        assert daemon.stop() == 0

    clock.advance(weeks=1)
    restarted = start()
    restarted.run_due()
    digest = restarted.read()
    assert "12 January 2027" in digest
    assert "storage engine" not in digest


def test_the_demo_has_a_past(page, demo):
    page.goto(demo)
    expect(page.get_by_role("heading", level=1)).to_have_text("Picks for sample-ada")
    expect(page.get_by_role("img")).to_have_accessible_name(re.compile("11 Dec: [23] of 3"))
    page.get_by_role("link", name="History").click()
    page.get_by_role("link", name="4 December 2026").click()
    expect(page.get_by_role("article")).to_have_count(3)


def test_by_keyboard_alone(page, demo):
    page.goto(demo)
    for key in ("Tab", "Enter", "Tab", "Tab", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    button = page.get_by_role("button", pressed=True)
    expect(button).to_have_text("Know it already")
    expect(button).to_be_focused()
    page.keyboard.press("Space")
    expect(button).to_have_count(0)

    page.get_by_label("Why not this repository?").fill("sample-forge/walrus")
    page.keyboard.press("Enter")
    expect(page.get_by_role("article")).to_contain_text("You have already starred it.")


@pytest.mark.parametrize("path", ["", "preview", "feedback", "history", f"why?repo=a/{'b' * 99}"])
def test_a_small_phone_never_scrolls_sideways(page, demo, path):
    page.set_viewport_size({"width": 320, "height": 640})
    page.goto(f"{demo}for/sample-ada/{path}")
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
