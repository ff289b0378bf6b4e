PYTHON ?= python3
BIN = .venv/bin

.PHONY: demo test lint

demo: .venv/.app
	$(BIN)/nextstar demo

test: .venv/.dev
	$(BIN)/pytest -n auto

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

.venv/.app: pyproject.toml requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint requirements.txt --editable .
	touch $@

.venv/.dev: .venv/.app requirements-dev.txt
	$(BIN)/pip install --quiet --constraint requirements-dev.txt --editable '.[dev]'
	touch $@
