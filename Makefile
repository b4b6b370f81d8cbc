PYTHON ?= python3
BIN := .venv/bin

# A file's tests stay on one worker, because they may share a server. Files keep their order, so the slow ones begin early.
WORKERS ?= auto
PYTEST := $(BIN)/python -m pytest --numprocesses $(WORKERS) --dist loadfile --no-loadscope-reorder
# These need a browser, a server or the real catalogs in ../shared.
SLOW_FOLDERS := tests/browser tests/served tests/mcp tests/corpus

.PHONY: run quick test old-sdks lint messages snapshots siblings pictures fuzz

run: .venv/.run
	$(BIN)/python manage.py serve $(ARGS)

quick: .venv/.dev
	$(PYTEST) -m "not slow" $(addprefix --ignore=,$(SLOW_FOLDERS)) $(ARGS)

test: .venv/.dev
	$(BIN)/python tests/support/chromium.py
	$(PYTEST) $(ARGS)

# Releases of the MCP SDK that real servers still run on. Without them, the tests against them are skipped.
old-sdks: .old-sdks/mcp-1.6.0 .old-sdks/mcp-1.9.3

.old-sdks/mcp-%: | $(BIN)/python
	$(BIN)/python -m pip install --quiet --no-warn-conflicts --target $@ 'mcp==$*' 'pydantic<2.12' 'starlette<0.47'

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/djlint templates --check
	$(BIN)/djlint templates --lint

messages: .venv/.dev
	$(BIN)/python -m tests.tools.messages $(ARGS)

snapshots: .venv/.dev
	$(BIN)/python -m tests.tools.snapshots

siblings: .venv/.dev
	$(BIN)/python -m tests.corpus.fit_siblings

pictures: .venv/.dev
	$(BIN)/python -m tests.tools.pictures

fuzz: .venv/.dev
	$(BIN)/python -m pip install --quiet atheris
	$(BIN)/python -m tests.tools.fuzz $(ARGS)

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Toolbrief needs Python 3.11 or newer: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/.run: requirements.txt pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/.dev: requirements.txt pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@ .venv/.run
