"""What every form does once it has been handled."""

import re

from flask import redirect, request, url_for
from flask.typing import ResponseReturnValue as Page

# A path on this site. Browsers read // and /\ as the start of another host.
OWN_PATH = re.compile(r"/(?![/\\])[!-~]*")


def go_back(otherwise: str = "", anchor: str = "") -> Page:
    """To the page that the form names as `back`."""
    back = request.form.get("back", "")
    url = back if OWN_PATH.fullmatch(back) else otherwise or url_for("home")
    return redirect(f"{url}#{anchor}" if re.fullmatch(r"[\w.-]+", anchor) else url, 303)
