"""Looking around: the search box, a repository's page, and every question in the table."""

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue as Page

from bot.errors import UserError
from bot.names import parse_repo
from bot.questions.table import QUESTIONS
from bot.web.reader_data import ReaderData, with_reader
from bot.web.repository import describe_repository

explore = Blueprint("explore", __name__)


@explore.get("/search")
@with_reader
def search(reader: ReaderData) -> Page:
    """One box for a need, a name or a pasted URL."""
    words = request.args.get("q", "").strip()
    try:
        return redirect(url_for(".repository", name=parse_repo(words)))
    except UserError as error:
        if "://" in words:
            abort(400, str(error))
    return redirect(url_for(".question", name="find", need=words or None))


@explore.get("/repo/<path:name>")
@with_reader
def repository(reader: ReaderData, name: str) -> Page:
    try:
        name = parse_repo(name)
    except UserError as error:
        abort(404, str(error))
    return render_template("repository.html", about=describe_repository(reader, name))


@explore.get("/<name>")
@with_reader
def question(reader: ReaderData, name: str) -> Page:
    asked = QUESTIONS.get(name) or abort(404)
    if asked.argument and asked.argument.name not in request.args:
        return render_template("question.html", question=asked)
    try:
        answer = reader.ask(name, request.args)
    except UserError as error:
        return render_template("question.html", question=asked, problem=str(error)), 400
    return render_template("question.html", question=asked, answer=answer)
