"""Who is served, and how much they may send."""

import httpx
import pytest

from solver._cli import main
from solver._server.guard import MOST_BYTES

TOKEN = "a-token-of-enough-letters"


def test_it_listens_on_the_loopback(server):
    assert (httpx.URL(server.url).host, server.token) == ("127.0.0.1", None)


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:1"}, 200),
        ({"Host": "[::1]:1"}, 200),
        ({"Host": "games.example"}, 400),
        ({"Host": "127.0.0.1.example"}, 400),
        ({"Host": "localhost:1", "Origin": "http://localhost:1"}, 200),
        ({"Host": "localhost:1", "Origin": "http://localhost:2"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_host_and_origin_are_checked(server, headers, status):
    assert server.client.get("setup", headers=headers).status_code == status


def test_another_site_may_be_allowed(start):
    origin = {"Origin": "http://localhost:3000"}
    client = start("--allow-origin", "http://localhost:3000/").client
    asking = origin | {"Access-Control-Request-Method": "POST"}
    for response in (client.options("plays", headers=asking), client.get("setup", headers=origin)):
        assert response.status_code == 200
        assert response.headers["Access-Control-Allow-Origin"] == origin["Origin"]


def test_a_large_body_is_refused_with_or_without_its_length(server):
    body, kind = b" " * MOST_BYTES + b"{}", {"Content-Type": "application/json"}
    for content in (body, iter([body])):
        response = server.client.post("position", content=content, headers=kind)
        assert (response.status_code, "1,048,576" in response.text) == (413, True)


def test_a_token_is_shown_in_a_header_or_kept_in_a_cookie(start):
    server = start("--token", TOKEN)
    client = server.client
    for url in ("setup", server.url, f"{server.url}?token=wrong", f"{server.url}openapi.json"):
        assert client.get(url).status_code == 401
    assert client.get("setup", headers={"Authorization": "Bearer wrong"}).status_code == 401
    assert client.get("setup", headers={"Authorization": f"Bearer {TOKEN}"}).status_code == 200
    assert client.get(f"{server.url}?token={TOKEN}", follow_redirects=True).url == server.url
    assert client.get("setup").status_code == 200


def test_any_other_address_gets_a_token(monkeypatch, capsys, tmp_path):
    served = []
    monkeypatch.setattr("solver._server.guard.is_loopback", lambda host: False)
    monkeypatch.setattr(
        "solver._server.running.serve", lambda _, access, door: served.append(access)
    )
    main(["serve", "--port=0", "--no-browser", "--games", str(tmp_path)])
    assert len(served[0].token) >= 32
    assert f"?token={served[0].token}" in capsys.readouterr().out


@pytest.mark.parametrize("id", ["..%2Foutside", "..", ".lock", "%00", "x" * 300])
def test_an_id_is_no_path(server, id):
    (server.games.parent / "outside.gcg").write_text("#player1 a a\n#player2 b b\n")
    assert server.client.get(f"records/{id}").status_code == 404


def test_a_port_in_use_is_named(server, capsys):
    with pytest.raises(SystemExit):
        main(["serve", "--no-browser", "--port", str(httpx.URL(server.url).port)])
    assert "cannot listen" in capsys.readouterr().err
