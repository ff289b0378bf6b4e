"""Through Flask's test client: no request here leaves the process."""

import pytest

from bot.errors import UserError
from bot.web.app import create_app
from bot.web.auth import Auth


@pytest.fixture
def client(start):
    return start().client


@pytest.fixture
def guarded(start, monkeypatch):
    monkeypatch.setenv("NEXTSTAR_PASSWORD", "öpen sesame")
    return create_app(start().site, Auth.at("0.0.0.0", ["Stars.example:443"])).test_client()


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "192.0.2.1", "stars.example", ""])
def test_another_address_needs_a_password(host):
    with pytest.raises(UserError, match="NEXTSTAR_PASSWORD"):
        Auth.at(host, ())


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:8787", 200),
        ("127.0.0.1:8787", 200),
        ("[::1]:8787", 200),
        ("other.example", 400),
        ("localhost.other.example", 400),
        ("192.0.2.1", 400),
    ],
)
def test_only_loopback_names_are_served(client, host, status):
    assert client.get("/for/ada/", headers={"Host": host}).status_code == status


@pytest.mark.parametrize(
    ("headers", "accepted"),
    [
        ({"Sec-Fetch-Site": "same-origin", "Origin": "http://localhost"}, True),
        ({"Origin": "http://localhost"}, True),
        ({}, True),
        ({"Sec-Fetch-Site": "cross-site"}, False),
        ({"Sec-Fetch-Site": "same-site"}, False),
        ({"Origin": "http://localhost:3000"}, False),
        ({"Origin": "https://other.example"}, False),
        ({"Origin": "null"}, False),
    ],
)
def test_forms_from_other_sites_change_nothing(client, bot, headers, accepted):
    response = client.post("/for/ada/feedback", data={"say": "more rust"}, headers=headers)
    assert response.status_code == (303 if accepted else 403)
    assert bool(bot.sql("select * from feedback")) is accepted


@pytest.mark.parametrize("path", ["/", "/for/ada/", "/for/ada/feed.xml", "/for/nobody/"])
@pytest.mark.parametrize("auth", [None, ("ada", ""), ("ada", "öpen")])
def test_without_the_password_nothing_shows(guarded, path, auth):
    response = guarded.get(path, auth=auth)
    assert (response.status_code, response.www_authenticate.type) == (401, "basic")
    assert "ada" not in response.text


@pytest.mark.parametrize(
    ("host", "status"), [("stars.example", 200), ("192.0.2.1:8787", 200), ("other.example", 400)]
)
def test_with_the_password_addresses_and_listed_names_work(guarded, host, status):
    response = guarded.get("/for/ada/", auth=("anyone", "öpen sesame"), headers={"Host": host})
    assert response.status_code == status


def test_health_needs_no_password_and_reveals_nothing(guarded):
    assert guarded.get("/healthz").text == "ok\n"


@pytest.mark.parametrize("path", ["/for/ada/", "/nothing"])
def test_no_script_or_frame_is_allowed(client, path):
    policy = client.get(path).headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy
