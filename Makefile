PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin

.PHONY: demo test lint format benchmark gallery setup

demo: setup
	$(BIN)/sheetgen build examples/hero.toml

test: setup
	@sh tools/install-chromium.sh $(BIN)/python
	$(BIN)/python -m pytest -n auto -q

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/djlint --check templates sheetgen/editor/templates
	$(BIN)/python tools/format_web.py --check

format: setup
	$(BIN)/ruff format .
	$(BIN)/djlint --reformat --warn --quiet templates sheetgen/editor/templates
	$(BIN)/python tools/format_web.py

benchmark: setup
	$(BIN)/python benchmarks/run.py

gallery: setup
	@sh tools/install-chromium.sh $(BIN)/python
	$(BIN)/python tools/gallery.py
	$(BIN)/python tools/manual_pictures.py
	$(BIN)/python tools/editor_picture.py

setup: $(VENV)/installed
	@sh tools/install-pango.sh $(BIN)/python

$(VENV)/installed: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -e ".[dev]"
	touch $@
