"""The files that are installed with the package."""

from pathlib import Path

# Compiled packages are never zipped, and importlib.resources would slow every start.
DATA = Path(__file__).parents[1] / "_data"
