"""A form names the page that it is on, and leads back there."""

import re
from urllib.parse import quote

from flask import redirect, request, url_for
from flask.typing import ResponseReturnValue as Page

# A path on this site. Browsers read // and /\ as the start of another host.
OWN_PATH = re.compile(r"/(?![/\\])[!-~]*")


def this_page() -> str:
    """For a form's `back` field. If a form was refused, it is still where that one came from."""
    if request.method == "POST":
        return request.form.get("back", "")
    query = quote(request.query_string, safe="=&%+")
    return f"{quote(request.script_root + request.path)}?{query}".removesuffix("?")


def go_back(otherwise: str = "", anchor: str = "") -> Page:
    """To the page that the form names as `back`."""
    back = request.form.get("back", "")
    url = back if OWN_PATH.fullmatch(back) else otherwise or url_for("home")
    return redirect(f"{url}#{anchor}" if re.fullmatch(r"[\w.-]+", anchor) else url, 303)
