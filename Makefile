PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint messages fuzz

run: .venv/.run
	$(BIN)/python manage.py serve $(ARGS)

test: .venv/.dev
	$(BIN)/python tests/support/chromium.py
	$(BIN)/python -m pytest $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

messages: .venv/.dev
	$(BIN)/python -m tests.tools.messages $(ARGS)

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
