"""What keeps the code easy to move. The layers themselves are a contract in pyproject.toml."""

import ast
from collections import Counter
from graphlib import TopologicalSorter
from pathlib import Path

import grimp
import pytest

ROOT = Path(__file__).parent.parent
SOURCES = sorted(path for top in ("lexicon", "solver") for path in (ROOT / top).rglob("*.py"))
ONE_CONCEPT = {f"solver._model.{name}" for name in ("board", "move", "notation", "scoring")}
FRONTS = ("solver._cli", "solver._server", "solver._front")
NAMED_TUPLE = {"_replace", "_asdict"}


@pytest.fixture(scope="module")
def imports():
    graph = grimp.build_graph("lexicon", "solver", cache_dir=None)
    return {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}


def imported_by(imports, folder):
    inside = {name for name in imports if f"{name}.".startswith(f"{folder}.")}
    return set().union(*(imports[name] for name in inside)) - inside


def private_ones(modules):
    return {name for name in modules if "._" in name}


def test_there_is_no_import_circle_even_in_annotations(imports):
    def merged(name):
        return "board" if name in ONE_CONCEPT else name

    order = TopologicalSorter()
    for name, others in imports.items():
        order.add(merged(name), *{merged(other) for other in others} - {merged(name)})
    assert "board" in list(order.static_order())  # which raises at a circle, and names it


def test_packages_meet_only_where_they_are_meant_to(imports):
    assert imported_by(imports, "lexicon") == set()
    assert private_ones(imported_by(imports, "solver")) == {
        "lexicon._commonness",
        "lexicon._pickles",
        "lexicon._tables",
        "lexicon._testing.samples",
        "lexicon._testing.shrinking",
    }


@pytest.mark.parametrize("front", FRONTS)
def test_the_fronts_use_only_the_public_library(imports, front):
    used = private_ones(imported_by(imports, front))
    assert {name for name in used if not name.startswith(FRONTS)} <= {"solver._json_forms"}


def test_the_oracle_shares_no_code_with_an_engine_or_the_scorer(imports):
    assert imports["solver._checking.oracle"] == {"solver._model.rules"}


def is_private(name):
    return name.startswith("_") and not name.startswith("__")


def borrowed_names(path):
    """The private names that a module uses and does not define. Subclasses share `self`."""
    nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
    own, used = set(NAMED_TUPLE), set()
    for node in nodes:
        match node:
            case ast.FunctionDef(name=name) | ast.Name(id=name, ctx=ast.Store()):
                own.add(name)
            case ast.Attribute(value=ast.Name(id="self") | ast.Call(func=ast.Name(id="super"))):
                own.add(node.attr)
            case ast.Attribute(value=ast.Name(id="os")):
                pass
            case ast.Attribute(attr=name):
                used.add(name)
            case ast.Call(func=ast.Name(id="getattr"), args=[_, ast.Constant(value=name), *_]):
                used.add(name)
            case ast.ImportFrom(module=module, names=names):
                folder = ROOT.joinpath(*module.split("."))
                used |= {each.name for each in names if not list(folder.glob(f"{each.name}*"))}
    return set(filter(is_private, used - own))


def test_no_module_uses_the_private_names_of_another():
    found = {str(path.relative_to(ROOT)): borrowed_names(path) for path in SOURCES}
    assert {path: names for path, names in found.items() if names} == {}


def test_no_folder_is_crowded():
    sizes = Counter(path.parent for path in SOURCES if not path.name.startswith("__"))
    assert max(sizes.values()) <= 16, sizes.most_common(1)
