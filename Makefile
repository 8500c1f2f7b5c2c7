PYTHON ?= python3
BIN := .venv/bin
PYTEST := $(BIN)/pytest -n auto --maxprocesses 8

# Many images set this, and then each run and each Python that a test starts compiles afresh.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run demo test quick lint soak bench strength points chance growth requirements

run: .venv/.run
	@$(BIN)/referee

demo: .venv/.demo
	@$(BIN)/referee demo

# Tests are handed out one at a time, so that the cores finish together.
test: .venv/.dev
	$(PYTEST) --maxschedchunk 1

quick: .venv/.dev
	$(PYTEST) -m "not slow"

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# The simulated club: first that each of its checks can fail, and then 200,000 clean steps.
soak: .venv/.dev
	$(BIN)/python -m tests.club faults
	$(BIN)/python -m tests.club soak

bench: .venv/.dev
	$(BIN)/python -m tests.bench

strength: .venv/.dev
	$(BIN)/python -m tests.bench.strength

growth: .venv/.dev
	$(BIN)/python -m tests.bench.growth

# Slow the first time. The games are kept in .games, and played again only if the players change.
points: .venv/.dev
	$(BIN)/python -m fitting
	$(BIN)/python -m tests.bench.fairness

# Rewrites the weights of the chance of winning, and then measures them on other games.
chance: .venv/.dev
	$(BIN)/python -m fitting.chance
	$(BIN)/python -m tests.bench.review

# Pins for every platform and Python. Those that still fit are kept; delete the file to renew all.
requirements:
	tools=$$(mktemp -d) && trap 'rm -rf "$$tools"' EXIT && \
	$(PYTHON) -m venv "$$tools" && \
	"$$tools/bin/pip" install --quiet --disable-pip-version-check uv && \
	"$$tools/bin/uv" pip compile pyproject.toml --quiet --universal --python-version 3.11 \
		--no-header --no-annotate --output-file requirements.txt

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed. Try: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

# One stamp for each set of dependencies: run, demo or dev.
.venv/.%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".$(if $(filter run,$*),,[$*])"
	@touch $@
