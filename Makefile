PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
DEMO := 15/15/15/15/15/14B/11TOUR/1G5BE1C3I/1A2M3N1HEARD/1VIRULeNT1I3L/1E2S3E1L3E/4E3RED3S/4S5R4/10E4/10N4 ABCHKNQ/ 0/0 0

LOWEST := build/lowest
PIP_LOWEST := $(LOWEST)/venv/bin/python -m pip install --quiet --disable-pip-version-check

.PHONY: demo serve test lint lowest kernels
.NOTPARALLEL:

demo: kernels
	$(BIN)/tilewright best --rules wwf --cgp '$(DEMO)'

serve: kernels .venv/.web
	$(BIN)/tilewright serve

test: kernels .venv/.dev
	$(BIN)/pytest --numprocesses auto

lint: .venv/.dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/python .ci/stubs/update.py --check
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

# Tests a wheel, built from the sdist, with each `name>=version` of pyproject.toml at that version.
lowest:
	rm -rf $(LOWEST)
	$(PYTHON) -m venv $(LOWEST)/venv
	grep -oE '"[[:alnum:]_.-]+>=[0-9.]+' pyproject.toml | sed 's/"//; s/>=/==/' | sort -u >$(LOWEST)/pins
	grep -v import-linter $(LOWEST)/pins >$(LOWEST)/first
	$(PIP_LOWEST) --requirement $(LOWEST)/first build dawg2 grimp httpx hypothesis playwright pytest-xdist
	$(LOWEST)/venv/bin/python -m build --no-isolation --outdir $(LOWEST) >$(LOWEST)/build.log
	$(PIP_LOWEST) --constraint $(LOWEST)/first $(LOWEST)/*.whl
	cd $(LOWEST) && tar -xzf *.tar.gz && mv tilewright-*/ source
	@# The installed packages take the place of their sources, so the tests see only the wheel.
	cd $(LOWEST)/source && rm -r lexicon solver *.egg-info
	cd $(LOWEST)/source && ln -s ../venv/lib/*/site-packages/lexicon ../venv/lib/*/site-packages/solver .
	cd $(LOWEST)/source && ../venv/bin/pytest --numprocesses auto $(TESTS)
	@# Last, because import-linter needs a newer Rich than Tilewright does.
	$(PIP_LOWEST) $$(grep import-linter $(LOWEST)/pins)
	cd $(LOWEST)/source && ../venv/bin/lint-imports

# Always asked, since a stale extension would silently shadow its source. Only changes are rebuilt.
kernels: .venv/.installed
	@$(BIN)/python setup.py --quiet build_ext --inplace
	$(BIN)/python -m compileall -q lexicon solver

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Tilewright needs Python 3.11 or later: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

# The build tools live in .venv so that a changed kernel can be rebuilt without pip.
.venv/.installed: pyproject.toml | $(BIN)/python
	$(INSTALL) 'setuptools>=77.0.1' 'Cython>=3.3'
	@echo "Compiling the kernels. This takes a minute or two, once."
	$(INSTALL) --no-build-isolation --editable .
	@touch $@

.venv/.dev: .venv/.installed
	$(INSTALL) --no-build-isolation --editable '.[dev]'
	@touch $@

.venv/.web: .venv/.installed
	$(INSTALL) --no-build-isolation --editable '.[web]'
	@touch $@
