PYTHON ?= python3
BIN := .venv/bin
ASSETS := py/mizzle/cli/assets/runtime.hash
OLDEST := tests/oldest/node_modules/.package-lock.json
SOURCES := $(shell find py -name '*.py' -not -path 'py/mizzle/cli/*')

.PHONY: run setup test lint bench pictures files browsers dist installs

run: setup
	$(BIN)/python -m mizzle serve $(ARGS)

setup: $(ASSETS)

# The build hook installs the npm runtime too.
.venv/.installed: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Mizzle needs Python 3.11 or later: try make PYTHON=python3.11")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[dev]"
	touch $@

$(ASSETS): .venv/.installed package-lock.json $(SOURCES) tools/assets.py $(wildcard py/mizzle/cli/start/*.js tools/precompile* tools/browser/*.py)
	$(BIN)/python -m tools.assets

browsers: setup
	sh tools/browsers.sh $(BIN)/python

$(OLDEST): tests/oldest/package-lock.json
	cd tests/oldest && npm ci

test: browsers $(OLDEST)
	$(BIN)/python -m pytest --numprocesses 2 --dist loadfile $(ARGS)

dist: setup
	$(BIN)/python -m hatchling build --target wheel
	$(BIN)/python -m mizzle library --out dist/mizzle.zip

installs: browsers dist
	$(BIN)/python -m pytest tests/cli/prove_installs.py $(ARGS)

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: browsers
	$(BIN)/python -m bench $(ARGS)

pictures: browsers
	$(BIN)/python -m tools.pictures $(ARGS)

files:
	$(PYTHON) tools/files.py
