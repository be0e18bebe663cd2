"""Files that are sent as people have them."""

import gzip

import pytest

from solver import gcg

EMPTY = "/".join(["15"] * 7)
CGP = f"{EMPTY}/6CAT6/{EMPTY} AEINRS?/ 0/10 0"
GRID = "\n".join(["." * 15] * 7 + ["......CAT......"] + ["." * 15] * 7)
GCG = "#player1 z Zoë\n#player2 b Bo\n>z: ACT 8G CAT +10 10\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("text", [CGP, GRID, GCG], ids=["cgp", "grid", "gcg"])
def test_a_position_is_read_from_any_kind_of_file(server, text, encoding):
    data = text.replace("\n", "\r\n").encode(encoding)
    found = server.client.post("files/position", content=data).json()
    assert found["cgp"].split()[0] == CGP.split()[0]


@pytest.mark.parametrize(
    "data", [b"", b"CAT\nDOG\n", gzip.compress(b"CAT", mtime=0), bytes(range(256))]
)
def test_other_files_are_told_from_positions(server, data):
    assert server.client.post("files/position", content=data).status_code == 415


def test_a_fault_is_named_without_a_path(server):
    response = server.client.post("files/record", content=(GCG + ">b: 8G\n").encode())
    assert response.status_code == 422
    assert "line 4" in response.json()["detail"]
    assert "upload" not in response.text


def test_a_file_is_kept_once_and_never_replaces_a_changed_record(server):
    def keep():
        return server.client.post("files/record", content=GCG.encode()).json()

    first = keep()
    assert keep()["id"] == first["id"]
    server.ask(f"records/{first['id']}/moves", move="pass")
    assert (keep()["turns"], server.get(f"records/{first['id']}")["turns"]) == (1, 2)


def test_a_list_is_kept_and_used(start):
    server = start()

    def send(data, **more):
        return server.client.post("files/lexicon", content=data, params={"name": "Own.txt"} | more)

    assert send(b"cat\nqat\n").json() == {"name": "Own", "count": 2, "notes": []}
    assert send(b"tat\n").status_code == 409
    assert send(b"tat\n", name="../Own").status_code == 422
    assert send(b"\n", replace=True).status_code == 422
    assert server.ask("plays", rack="QATT", lexicon="own")["plays"][0]["word"] == "QAT"
    assert send(b"tat\n", replace=True).status_code == 200
    assert server.ask("plays", rack="QATT", lexicon="own")["plays"][0]["word"] == "TAT"
    assert "Own" in server.get("setup")["lexicons"]


@pytest.mark.filterwarnings("ignore::UnicodeWarning")
def test_real_games_are_kept_whole(server, data):
    paths = [path for path in sorted((data / "gcg").glob("*.gcg")) if "polish" not in path.name]
    assert paths
    for path in paths:
        kept = server.client.post("files/record", content=path.read_bytes()).json()
        exported = server.client.get(f"records/{kept['id']}/gcg").text
        assert gcg.loads(exported).events == gcg.load(path).events, path
