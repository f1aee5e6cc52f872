PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
LOWEST := .venv-lowest

.PHONY: demo test test-lowest lint format benchmark gallery setup

demo: setup
	$(BIN)/sheetgen build examples/hero.toml

test: setup
	@sh tools/install-chromium.sh $(BIN)/python
	$(BIN)/python -m pytest -n auto --dist worksteal -q

test-lowest: $(LOWEST)/installed
	@sh tools/install-pango.sh $(LOWEST)/bin/python
	@sh tools/install-chromium.sh $(LOWEST)/bin/python
	$(LOWEST)/bin/python -m pytest -n auto --dist worksteal -q $(TESTS)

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

$(LOWEST)/installed: pyproject.toml tools/lowest_versions.py
	$(PYTHON) -m venv --clear $(LOWEST)
	$(LOWEST)/bin/python tools/lowest_versions.py > $(LOWEST)/constraints.txt
	$(LOWEST)/bin/python -m pip install --quiet --disable-pip-version-check \
		-c $(LOWEST)/constraints.txt -e ".[dev]"
	touch $@
