PYTHON ?= python3
BIN = .venv/bin

.PHONY: demo test lint schema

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

# Needs npm. Checks every query against GitHub's whole schema, and rewrites the fake's part of it.
schema: .venv/.dev .venv/schema/schema.graphql
	$(BIN)/python -m tests.fake_github.schema .venv/schema/schema.graphql $(SCHEMA_FLAGS)

.venv/schema/schema.graphql: | .venv/.app
	mkdir -p .venv/schema
	cd .venv/schema && tar -xzf "$$(npm pack --silent @octokit/graphql-schema@16.0.0)" --strip-components=1
