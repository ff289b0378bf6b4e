"""All that a reader can change. Each form leads back to where it was sent from."""

from flask import Blueprint, abort, current_app, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue as Page

from bot.errors import UserError
from bot.questions import statements
from bot.questions.parsing import ParsedQuestion, parse
from bot.questions.table import QUESTIONS
from bot.web.forms import go_back
from bot.web.reader_data import ReaderData, with_reader
from storage import feedback
from storage.feedback import Action

steer = Blueprint("steer", __name__)


@steer.get("/feedback")
@with_reader
def listing(reader: ReaderData) -> Page:
    return render_template("feedback.html")


@steer.post("/feedback")
@with_reader
def say(reader: ReaderData) -> Page:
    """Every button sends the words that could have been typed."""
    words = " ".join(request.form.getlist("say"))
    try:
        said = parse(words, reader.day)
        if isinstance(said, ParsedQuestion):
            return redirect(_page_of(said), 303)
        reply = statements.say(reader.asking, "web", said, reader.day)
    except UserError as error:
        return render_template("feedback.html", typed=words, problem=str(error)), 400
    is_undoable = said.action is not Action.UNDO and reader.remarks
    flash(reply, category=str(reader.remarks[0].id) if is_undoable else "")
    return _back()


@steer.post("/undo")
@with_reader
def undo(reader: ReaderData) -> Page:
    for remark in reader.remarks:
        if remark.id == request.form.get("remark", type=int):
            feedback.withdraw(reader.db, remark)
            flash(f"Undone: {statements.describe(remark.action, remark.target)}", category="")
    return _back()


@steer.post("/digests")
@with_reader
def make_digest(reader: ReaderData) -> Page:
    if not reader.status.is_busy:
        if not current_app.config["EXTRA_RUNS"].take(reader.login):
            abort(429, "Each digest uses GitHub's quota, and this hour's are used up. Try later.")
        reader.site.backend.make_digest(reader.login)
    return redirect(url_for("pages.digest"), 303)


def _page_of(asked: ParsedQuestion) -> str:
    if not (question := QUESTIONS.get(asked.name)):
        return url_for(".listing", _anchor="help")
    given = {name: value for name, value in asked.values.items() if value}
    return url_for("explore.question", name=question.name, **given)


def _back() -> Page:
    return go_back(url_for(".listing"), request.args.get("at", ""))
