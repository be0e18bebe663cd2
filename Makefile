PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
DEMO := 15/15/15/15/15/14B/11TOUR/1G5BE1C3I/1A2M3N1HEARD/1VIRULeNT1I3L/1E2S3E1L3E/4E3RED3S/4S5R4/10E4/10N4 ABCHKNQ/ 0/0 0

.PHONY: demo test lint kernels
.NOTPARALLEL:

demo: kernels
	$(BIN)/tilewright best --rules wwf --cgp '$(DEMO)'

test: kernels .venv/.dev
	$(BIN)/pytest --numprocesses auto

lint: .venv/.dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/python .ci/stubs/update.py --check
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

# Always asked, since a stale extension would silently shadow its source. Only changes are rebuilt.
kernels: .venv/.installed
	@$(BIN)/python setup.py --quiet build_ext --inplace
	$(BIN)/python -m compileall -q lexicon solver

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Tilewright needs Python 3.11 or later: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

# The build tools live in .venv so that a changed kernel can be rebuilt without pip.
.venv/.installed: pyproject.toml | $(BIN)/python
	$(INSTALL) 'setuptools>=77' 'Cython>=3.3'
	@echo "Compiling the kernels. This takes a minute or two, once."
	$(INSTALL) --no-build-isolation --editable .
	@touch $@

.venv/.dev: .venv/.installed
	$(INSTALL) --no-build-isolation --editable '.[dev]'
	@touch $@
