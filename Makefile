PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin

.PHONY: demo test lint benchmark gallery setup

demo: setup
	$(BIN)/sheetgen build examples/hero.toml

test: setup
	$(BIN)/python -m pytest -n auto -q

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

benchmark: setup
	$(BIN)/python benchmarks/run.py

gallery: setup
	$(BIN)/python tools/gallery.py

setup: $(VENV)/installed
	@sh tools/install-pango.sh $(BIN)/python

$(VENV)/installed: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -e ".[dev]"
	touch $@
