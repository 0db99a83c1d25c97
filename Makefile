# Each target sets up .venv first, if it must.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --disable-pip-version-check --constraint constraints.txt

.PHONY: demo test test-services lint smoke constraints

demo: $(VENV)/has-test
	$(BIN)/wotd demo $(ARGS)

test: $(VENV)/has-test
	$(BIN)/pytest $(ARGS)

# The whole suite on throw-away PostgreSQL and Redis servers, with the tests that need a real worker.
test-services: $(VENV)/has-test
	$(BIN)/python -m tests.servers $(ARGS)

lint: $(VENV)/has-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/lint-imports
	WOTD_HOME=$(VENV)/home $(BIN)/mypy
	WOTD_HOME=$(VENV)/home $(BIN)/wotd makemigrations --check --dry-run

# Installs a built wheel and the committed tree, each in a new environment, and uses them from another folder.
smoke: $(VENV)/has-dev
	$(BIN)/pytest tests/smoke.py $(ARGS)

# Pins the newest versions that pyproject.toml allows.
constraints:
	$(PYTHON) -m venv --clear $(VENV)/newest
	$(VENV)/newest/bin/pip install --quiet --editable '.[dev]'
	$(VENV)/newest/bin/pip list --format=freeze --exclude pip --exclude setuptools --exclude wotd > constraints.txt
	rm -r $(VENV)/newest

$(VENV)/has-%: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) --editable '.[$*]'
	$(BIN)/python -m compileall -q wotd profiles
	touch $@

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11+ is needed: make PYTHON=python3.12 ...")'
	$(PYTHON) -m venv $(VENV)
