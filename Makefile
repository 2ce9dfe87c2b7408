PYTHON ?= python3
BIN := .venv/bin

.PHONY: setup files

setup: .venv/.installed

node_modules/.package-lock.json: package-lock.json
	npm ci

.venv/.installed: pyproject.toml node_modules/.package-lock.json
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[dev]"
	touch $@

files:
	$(PYTHON) tools/files.py
