"""Write what each .pxd file declares as a stub, since mypy cannot follow a cimport.

With --check, only say whether the stubs are current.
"""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
CIMPORTS = Path(__file__).parent / "cython" / "cimports"
HEADER = "# Written by .ci/stubs/update.py\nfrom typing import Any, TypeAlias\nimport cython\n"
NUMBER = re.compile(r"[ui]\d+|u?int\d+_t|size_t|bint")
DECLARATION = r"(?:const )?(\w+\**) (\w+)((?:\[[^]]+\])*)"
LIBRARIES = {
    "libc/stdlib": ["free", "qsort", "realloc"],
    "libc/string": ["memcmp", "memcpy", "memmove", "memset"],
    "libc/math": ["exp", "log2", "sqrt"],
    "cpython/exc": ["PyErr_CheckSignals"],
    "cpython/long": ["PyLong_AsLongAndOverflow"],
    "cpython/object": ["PyObject_GenericSetAttr"],
    "cpython/ref": ["Py_INCREF"],
    "cpython/tuple": ["PyTuple_New", "PyTuple_SET_ITEM"],
    "cpython/unicode": [
        f"PyUnicode_{name}"
        for name in ("DATA", "FromKindAndData", "GET_LENGTH", "KIND", "New", "READ")
    ],
}


def python_type(kind: str, dimensions: str = "") -> str:
    base = kind.rstrip("*")
    if base in ("object", "type"):
        return "Any"
    if base == "void":
        return "Any" if "*" in kind else "None"
    name = "int" if NUMBER.fullmatch(base) else "float" if base in ("double", "float") else base
    depth = kind.count("*") + dimensions.count("[")
    for _ in range(depth if name in ("int", "float") else depth - 1):
        name = f"cython.Array[{name}]"
    return name


def stub(module: str, pxd: str) -> str:
    pxd = re.sub(r"^ +#.*\n| *#.*", "", pxd, flags=re.M)
    lines = [
        f"from cython.cimports.{source} import *"
        for source in re.findall(r"^from ((?:lexicon|solver)\S+) cimport", pxd, re.M)
    ]
    for kind, name, dimensions in re.findall(rf"^ctypedef {DECLARATION}$", pxd, re.M):
        lines.append(f"{name}: TypeAlias = {python_type(kind, dimensions)}")
    for body in re.findall(r"^cp?def enum:\n((?: .*\n)+)", pxd, re.M):
        lines += [f"{name}: int" for name in re.findall(r"^ +(\w+)", body, re.M)]
    for name, body in re.findall(r"^cdef struct (\w+):\n((?: .*\n)+)", pxd, re.M):
        lines.append(f"class {name}(cython.Struct):")
        lines += [f"    {n}: {python_type(k, d)}" for k, n, d in re.findall(DECLARATION, body)]
    for kind, name, parameters in re.findall(r"^cdef inline (\S+) (\w+)\(([^)]*)\)", pxd, re.M):
        typed = [
            f"{n}: {'object' if k == 'void*' else python_type(k)}"
            for k, n, _ in re.findall(DECLARATION, parameters)
        ]
        lines.append(f"def {name}({', '.join(typed)}) -> {python_type(kind)}: ...")
    for name in re.findall(r"^cdef (?!inline|struct|enum|extern)\S+ (\w+)", pxd, re.M):
        lines.append(f"from {module} import {name} as {name}")
    return HEADER + "".join(f"{line}\n" for line in lines)


def stubs() -> dict[Path, str]:
    texts = {
        CIMPORTS / f"{library}.pyi": HEADER + "".join(f"{name}: Any\n" for name in names)
        for library, names in LIBRARIES.items()
    }
    for pxd in (*ROOT.glob("lexicon/**/*.pxd"), *ROOT.glob("solver/**/*.pxd")):
        path = pxd.relative_to(ROOT).with_suffix("")
        texts[CIMPORTS / f"{path}.pyi"] = stub(".".join(path.parts), pxd.read_text("utf-8"))
    folders = {
        folder for path in texts for folder in path.parents if folder.is_relative_to(CIMPORTS)
    }
    return texts | {folder / "__init__.pyi": "" for folder in folders}


if __name__ == "__main__":
    wanted = stubs()
    if "--check" in sys.argv:
        found = {path: path.read_text("utf-8") for path in CIMPORTS.rglob("*.pyi")}
        sys.exit(None if found == wanted else "The stubs are stale: run .ci/stubs/update.py")
    for path in CIMPORTS.rglob("*.pyi"):
        path.unlink()
    for path, text in wanted.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")
