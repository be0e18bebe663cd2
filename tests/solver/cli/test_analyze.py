import pytest

from tests.solver.endgame_cases import ONE_IN_BAG

ENDGAME = ONE_IN_BAG.replace("7E4D2", "1NEARLIER3D2").replace(
    "AEILNRR/ 397/379", "ADEEISX/ 379/463"
)
EMPTY = "/".join(["15"] * 15)


@pytest.mark.parametrize(
    ("line", "method", "key", "told"),
    [
        (f"{EMPTY} AEINQTV/ 0/0 0", "simulation", "win_chance_error", "By simulation"),
        (ONE_IN_BAG, "pre_endgame", "losses", "nearly empty"),
        (ENDGAME, "endgame", "spread", "First move"),
        (f"{EMPTY} AEINQTV// 0/0/0 0", "equity", "equity", "By equity"),
    ],
)
def test_each_method(run, line, method, key, told):
    command = "analyze", "--cgp", line, "--seconds", 0.1, "--move", "pass"
    found = run(*command, "--json").json
    assert found["method"] == method
    assert "pass" in [each["move"] for each in found["candidates"]]
    assert {key, "kind", "win_chance", "is_exact"} <= found["candidates"][0].keys()
    assert told in run(*command).out


def test_an_endgame_comes_with_its_line(run):
    found = run("analyze", "--cgp", ENDGAME, "--seconds", 100, "--lexicon", "wide", "--json").json
    assert [each["move"] for each in found["moves"]] == ["1J AXISED", "13E YU"]
    assert (found["is_exact"], found["candidates"][0]["win_chance"]) == (True, 0)


def test_a_second_rack_is_not_used_in_silence(run):
    outcome = run("analyze", "--cgp", f"{EMPTY} AEINQTV/ZZ 0/0 0", "--seconds", 0)
    assert (outcome.status, "--other-rack 'ZZ'" in outcome.err) == (0, True)
