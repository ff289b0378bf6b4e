"""The Flask application: what is common to all readers."""

from flask import Flask, Response, g, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from jinja2 import ChoiceLoader, PackageLoader, StrictUndefined
from werkzeug.exceptions import HTTPException, ServiceUnavailable
from werkzeug.middleware.proxy_fix import ProxyFix

from bot.questions.steering import describe
from bot.questions.table import QUESTIONS, verb_examples
from bot.render import text
from bot.render.markdown import BOXES
from bot.web.auth import Auth
from bot.web.exposure import Exposure, harden
from bot.web.sign_in import sign_in
from bot.web.site import Site
from bot.web.team import overview, team
from bot.web.views import pages
from storage.errors import StorageError


def create_app(site: Site, exposure: Exposure) -> Flask:
    app = Flask(__name__)
    app.config["SITE"] = site
    app.jinja_loader = ChoiceLoader([PackageLoader("bot.web"), PackageLoader("bot.render")])
    app.jinja_options = {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    app.jinja_env.globals.update(site=site, text=text, describe=describe, BOXES=BOXES)
    app.jinja_env.globals.update(QUESTIONS=QUESTIONS, verb_examples=verb_examples)
    # Anyone can send these headers. A false address escapes only the smaller limit on guesses.
    app.wsgi_app = ProxyFix(app.wsgi_app, x_for=1, x_proto=1)  # type: ignore[method-assign]
    Auth(site, exposure).protect(app)
    app.after_request(harden)
    app.register_blueprint(pages, url_prefix="/for/<login>")
    app.register_blueprint(sign_in)
    app.register_blueprint(team)

    @app.get("/")
    def home() -> ResponseReturnValue:
        login = g.visitor.member or site.only_reader
        return redirect(url_for("pages.digest", login=login)) if login else overview()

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
