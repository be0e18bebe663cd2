"""The files that are installed with the package."""

from importlib.resources import files

DATA = files("solver") / "_data"
