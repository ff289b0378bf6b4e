"""The Flask application: what is common to all readers."""

from flask import Flask, Response, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from jinja2 import ChoiceLoader, PackageLoader, StrictUndefined
from werkzeug.exceptions import HTTPException, ServiceUnavailable

from bot.feedback.commands import describe
from bot.render import text
from bot.render.markdown import BOXES
from bot.web.auth import Auth, harden
from bot.web.site import Site
from bot.web.views import pages
from storage.database import connect
from storage.errors import StorageError
from storage.runs import last_runs


def create_app(site: Site, auth: Auth) -> Flask:
    app = Flask(__name__)
    app.config["SITE"] = site
    app.jinja_loader = ChoiceLoader([PackageLoader("bot.web"), PackageLoader("bot.render")])
    app.jinja_options = {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    app.jinja_env.globals.update(site=site, text=text, describe=describe, BOXES=BOXES)
    app.before_request(auth.admit)
    app.after_request(harden)
    app.register_blueprint(pages, url_prefix="/for/<login>")

    @app.get("/")
    def team() -> ResponseReturnValue:
        if len(site.readers) == 1:
            return redirect(url_for("pages.digest", login=next(iter(site.readers))))
        with connect(site.db_path) as db:
            members = [
                (login, next(iter(last_runs(db, login, 1)), None), site.status(db, login))
                for login in sorted(site.readers, key=str.lower)
            ]
        return render_template("team.html", members=members)

    @app.get("/healthz")
    def health() -> Response:
        return Response("ok\n", mimetype="text/plain")

    @app.get("/digest.css")
    def digest_style() -> Response:
        return Response(render_template("digest.css"), mimetype="text/css")

    @app.errorhandler(HTTPException)
    def refuse(error: HTTPException) -> ResponseReturnValue:
        return render_template("error.html", error=error), error.code or 500, error.get_headers()

    @app.errorhandler(StorageError)
    def apologise(error: StorageError) -> ResponseReturnValue:
        return refuse(ServiceUnavailable(str(error)))

    return app
