import json

import pytest

from solver._cli import main


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("source", ["club.txt", "club", "copy"])
@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("CAT a pet [n -S]\nEMU a bird [n -S]\nDOG\nYAK an ox [n -S]\n", {"CAT": "a pet [n -S]"}),
        ("ANT\nCAT a pet [n -S]\nDOG\nEMU\nYAK\n", {"CAT": "a pet [n -S]"}),
        ("word,score,definition\ncat,5,a pet\ndog,6,\n", {"CAT": "a pet"}),
        ("word,kind\ncat,noun\ndog,noun\n", {}),
        ("CAT;50\nDOG;25\n", {}),
        ("cat dog\nemu yak\n", {}),
        ("cat\ndog\nice cream\n", {}),
    ],
)
def test_check_shows_a_definition_if_there_is_one(tmp_path, capsys, source, content, expected):
    (tmp_path / "club.txt").write_text(content)
    main(["words", "add", "club", "club.txt"])
    main(["words", "add", "copy", "club"])
    capsys.readouterr()
    main(["words", "check", "cat", "dog", "--lexicon", source, "--json"])
    answer = json.loads(capsys.readouterr().out)
    assert (answer["valid"], answer["definitions"]) == (True, expected)
    main(["words", "check", "cat", "--lexicon", source])
    printed = capsys.readouterr()
    assert printed.out.splitlines()[1:] == [f"  {text}" for text in expected.values()]
    assert printed.err == ""
