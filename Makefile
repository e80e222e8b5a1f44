PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --constraint constraints.txt --progress-bar off

unexport PYTHONDONTWRITEBYTECODE

.PHONY: install demo test lint models reader bench

install: .venv/.installed

demo: .venv/.installed
	@$(BIN)/throughline demo

test: .venv/.dev
	$(BIN)/python -m tests.support.prepare
	$(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 --dist worksteal -q $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

models: .venv/.installed
	$(PIP) --quiet --no-compile --editable '.[models]'

reader: .venv/.installed
	$(PIP) --quiet --no-compile --editable '.[reader]'
	ORT_DISABLE_TELEMETRY=1 $(BIN)/python -m training $(ARGS)

bench: .venv/.dev
	$(PIP) --quiet --no-compile --editable '.[bench]'
	$(BIN)/python -m tests.bench $(ARGS)

.venv/.installed: pyproject.toml constraints.txt
	@echo "Setting up .venv (a minute or two, once)..."
	@test -x $(BIN)/python || $(PYTHON) -m venv .venv
	@$(PIP) --editable . | sed -n 's/^Collecting \([A-Za-z0-9_.-]*\).*/  \1/p; s/^Installing collected.*/  installing.../p'
	@$(BIN)/python -m compileall -q bot channels core
	@$(BIN)/throughline --help > /dev/null
	@touch $@

.venv/.dev: .venv/.installed
	$(PIP) --quiet --no-compile --editable '.[dev]'
	@touch $@
