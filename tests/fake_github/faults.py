"""The ways in which GitHub fails. Each takes `proceed`, which would handle the request properly."""

import socket
import threading
import time

from flask import Response, jsonify, request

from tests.fake_github.rest import error


def _is_graphql():
    return request.path.endswith("/graphql")


def _graphql_error(**fields):
    return jsonify(data=None, errors=[fields])


def quota_gone(proceed, seconds=3000):
    headers = {"x-ratelimit-remaining": "0", "x-ratelimit-reset": str(int(time.time()) + seconds)}
    if _is_graphql():
        response = _graphql_error(type="RATE_LIMITED", message="API rate limit exceeded")
    else:
        response = error(403, "API rate limit exceeded")
    response.headers.update(headers)
    return response


def quota_back_soon(proceed):
    return quota_gone(proceed, seconds=30)


def quota_gone_without_headers(proceed):
    if _is_graphql():
        return jsonify(
            errors=[
                {"type": "RATE_LIMIT", "code": "graphql_rate_limit", "message": "already exceeded"}
            ]
        )
    return error(429, "Too Many Requests")


def secondary_limit(proceed):
    return error(403, "You have exceeded a secondary rate limit.", retry_after="20")


def secondary_limit_without_headers(proceed):
    message = "You have exceeded a secondary rate limit."
    return _graphql_error(message=message) if _is_graphql() else error(403, message)


def bad_gateway(proceed):
    return Response("<html>Bad gateway</html>", 502)


def gateway_timeout(proceed):
    return error(504, "We couldn't respond to your request in time.")


def server_error(proceed):
    return error(500, "Server Error")


def bad_gateway_after_the_work(proceed):
    proceed()
    return bad_gateway(proceed)


def hang_up(proceed):
    request.environ["werkzeug.socket"].shutdown(socket.SHUT_RDWR)
    return Response()


def hang_up_after_the_work(proceed):
    proceed()
    return hang_up(proceed)


def cut_short(proceed):
    response = proceed()
    response.set_data(response.get_data()[:20])
    return response


def _success(body, status=200):
    return Response(body, status, content_type="application/json")


def empty_body(proceed):
    return _success("")


def null_body(proceed):
    return _success("null")


def null_after_the_work(proceed):
    return _success("null", proceed().status_code)


def empty_object(proceed):
    return _success("{}")


def no_content(proceed):
    return _success("", 204)


def connection_cut(proceed):
    """The body ends before the length that the headers promised."""
    response = _success('{"data": {')
    response.headers["Content-Length"] = "5000"
    return response


def trickle(proceed, seconds=0.05):
    """A byte at a time, in real time."""

    def drip():
        for _ in range(60):
            threading.Event().wait(seconds)
            yield " "

    return _success(drip())


def all_null(proceed, kind=None):
    response = proceed()
    if not _is_graphql():
        return response
    data = dict.fromkeys(response.json["data"])
    errors = [{"type": kind, "path": [alias], "message": "Unavailable"} for alias in data]
    return jsonify(data=data, errors=errors) if kind else jsonify(data=data)


def all_null_with_errors(proceed):
    return all_null(proceed, "SERVICE_UNAVAILABLE")


def resource_limit(proceed):
    if not _is_graphql():
        return proceed()
    return _graphql_error(type="RESOURCE_LIMITS_EXCEEDED", message="Resource limits exceeded.")


def went_wrong(proceed):
    if not _is_graphql():
        return proceed()
    return jsonify(errors=[{"message": "Something went wrong while executing your query."}])


def first_item_fails(proceed, kind="INTERNAL"):
    response = proceed()
    if not _is_graphql():
        return response
    errors = [{"type": kind, "path": ["q0"], "message": "Something went wrong"}]
    return jsonify(data=response.json["data"] | {"q0": None}, errors=errors)


def first_item_forbidden(proceed):
    return first_item_fails(proceed, "FORBIDDEN")


def forbidden(proceed):
    return error(403, "The organization has an IP allow list enabled.")


def still_computing(proceed):
    return Response("{}", 202) if request.method == "GET" else proceed()


def redirect(proceed):
    return error(301 if request.method == "GET" else 307, "Moved", location=request.url)


def token_expired(proceed):
    return error(401, "Bad credentials")


ALL = (
    quota_gone,
    quota_back_soon,
    quota_gone_without_headers,
    secondary_limit,
    secondary_limit_without_headers,
    bad_gateway,
    gateway_timeout,
    server_error,
    bad_gateway_after_the_work,
    hang_up,
    hang_up_after_the_work,
    cut_short,
    empty_body,
    null_body,
    null_after_the_work,
    empty_object,
    no_content,
    connection_cut,
    all_null,
    all_null_with_errors,
    resource_limit,
    went_wrong,
    first_item_fails,
    first_item_forbidden,
    forbidden,
    still_computing,
    redirect,
    token_expired,
)
