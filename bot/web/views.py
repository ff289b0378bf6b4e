"""One reader's pages."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Any

from flask import (
    Blueprint,
    Response,
    abort,
    current_app,
    g,
    redirect,
    render_template,
    request,
    url_for,
)
from flask.typing import ResponseReturnValue as Page

from bot.delivery.files import recent_digests
from bot.digest import Digest
from bot.errors import UserError
from bot.names import parse_repo
from bot.questions.parsing import read_form
from bot.questions.table import QUESTIONS
from bot.render.pages import as_atom
from bot.web.reader_data import ReaderData
from bot.web.site import Site
from storage.database import connect

pages = Blueprint("pages", __name__)


def at_desk(view: Callable[..., Page]) -> Callable[..., Page]:
    """Hands the view the desk of the reader in the URL, with the database open."""

    @wraps(view)
    def opened(login: str, **values: Any) -> Page:
        site: Site = current_app.config["SITE"]
        g.login = next((name for name in site.readers if name.lower() == login.lower()), None)
        if g.login is None:
            abort(404, "This daemon makes no digests for that person.")
        with connect(site.db_path) as db:
            return view(ReaderData(db, site, g.login), **values)

    return opened


@pages.url_defaults
def _same_reader(endpoint: str, values: dict[str, Any]) -> None:
    values.setdefault("login", g.get("login"))


@pages.get("/")
@pages.get("/digests/<key>")
@at_desk
def digest(desk: ReaderData, key: str = "") -> Page:
    found = desk.digest(key)
    if key and not found:
        abort(404, "There is no such digest, or only its post on GitHub has the text.")
    return render_template("picks.html", desk=desk, digest=found, key=key)


@pages.get("/preview")
@at_desk
def preview(desk: ReaderData) -> Page:
    return render_template("preview.html", desk=desk, digest=desk.preview())


@pages.get("/history")
@at_desk
def history(desk: ReaderData) -> Page:
    return render_template("history.html", desk=desk)


@pages.get("/<name>")
@at_desk
def question(desk: ReaderData, name: str) -> Page:
    """The page of any entry in the table of questions."""
    asked = QUESTIONS.get(name) or abort(404)
    page = partial(render_template, "question.html", desk=desk, question=asked)
    if asked.argument and asked.argument.name not in request.args:
        return page()
    try:
        answer = desk.ask(asked, read_form(asked, request.args))
    except UserError as error:
        return page(problem=str(error)), 400
    return page(answer=answer, frame=Digest(desk.login, desk.today))


@pages.get("/feedback")
@at_desk
def feedback(desk: ReaderData) -> Page:
    return render_template("feedback.html", desk=desk)


@pages.post("/feedback")
@at_desk
def say(desk: ReaderData) -> Page:
    words = request.form["say"]
    try:
        desk.say(words)
    except UserError as error:
        return render_template("feedback.html", desk=desk, typed=words, problem=str(error)), 400
    return _back("pages.feedback")


@pages.post("/undo")
@at_desk
def undo(desk: ReaderData) -> Page:
    desk.undo(request.form.get("remark", type=int))
    return _back("pages.feedback")


@pages.post("/answer")
@at_desk
def answer(desk: ReaderData) -> Page:
    """A click on a button under a pick."""
    verb, _, name = request.form["say"].partition(" ")
    try:
        desk.answer(verb, parse_repo(name))
    except UserError as error:
        abort(400, str(error))
    return _back("pages.digest", key=request.args.get("key"), _anchor=request.args.get("at"))


@pages.get("/feed.xml")
@at_desk
def feed(desk: ReaderData) -> Page:
    if not (digests := recent_digests(desk.db, desk.login)):
        abort(404, "The feed begins with the next digest.")
    return Response(as_atom(digests), mimetype="application/atom+xml")


def _back(endpoint: str, **values: Any) -> Page:
    return redirect(url_for(endpoint, **values), 303)
