"""Compile the kernels. Everything else about the package is in pyproject.toml."""

import os
import sysconfig
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

DIRECTIVES = {
    "language_level": 3,
    "boundscheck": False,
    "wraparound": False,
    "initializedcheck": False,
    "cdivision": True,
    "infer_types": True,
    # Each of these would add C to every module, for something that no kernel needs.
    "binding": False,
    "auto_pickle": False,
    "autotestdict": False,
    "emit_code_comments": False,
}


def kernels() -> list[Extension]:
    """One extension for each module in a `_kernels` folder."""
    return [
        Extension(".".join(path.with_suffix("").parts), [path.as_posix()])
        for package in ("lexicon", "solver")
        for path in sorted(Path(package).rglob("*.py"))
        if "_kernels" in path.parts and path.name != "__init__.py"
    ]


def targets_x86_64() -> bool:
    # On macOS, ARCHFLAGS may name another processor than the one that runs the build.
    target = os.environ.get("ARCHFLAGS") or sysconfig.get_platform()
    return "x86_64" in target and "arm64" not in target


class BuildKernels(build_ext):
    """Build in parallel, with the flags that suit the compiler."""

    def run(self) -> None:
        if self.inplace or self.editable_mode:
            # pip builds in a new folder each time. A fixed one lets unchanged kernels be skipped.
            self.build_lib = "build/kernels"
        super().run()

    def build_extensions(self) -> None:
        self.parallel = self.parallel or os.cpu_count()
        # Done here, so that asking for metadata or an sdist translates nothing.
        translated = cythonize(
            self.extensions,
            build_dir="build",
            compiler_directives=DIRECTIVES,
            nthreads=self.parallel,
            quiet=True,
        )
        # For a struct within a struct, Cython writes a converter that it never calls.
        flags = ["-O3", "-g0", "-Wno-unused-function", *(["-mpopcnt"] if targets_x86_64() else [])]
        for extension, in_c in zip(self.extensions, translated, strict=True):
            extension.sources = in_c.sources
            if self.compiler.compiler_type != "msvc":
                extension.extra_compile_args = [*extension.extra_compile_args, *flags]
        super().build_extensions()


if __name__ == "__main__":  # Cython's worker processes may import this file
    setup(ext_modules=kernels(), cmdclass={"build_ext": BuildKernels})
