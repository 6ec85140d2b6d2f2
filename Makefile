PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.installed

# Without cached bytecode every subprocess of the tests would compile the package again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test lint format lock

demo: $(READY)
	$(BIN)/groundplan demo $(ARGS)

test: $(READY)
	$(BIN)/pytest -q -n auto --maxprocesses 4 --dist worksteal $(ARGS)

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: $(READY)
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

# Needs uv. requirements.lock is what runs; requirements-dev.lock adds the extras and the tools.
COMPILE := uv pip compile -q pyproject.toml --universal --python-version 3.11 --no-header --no-annotate
lock:
	$(COMPILE) --all-extras -o requirements-dev.lock
	$(COMPILE) -c requirements-dev.lock -o requirements.lock

$(READY): pyproject.toml requirements-dev.lock
	@$(PYTHON) -c 'import sys; sys.exit("Groundplan needs Python 3.11 or later: set PYTHON" if sys.version_info < (3, 11) else 0)'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install -q --disable-pip-version-check -r requirements-dev.lock
	$(BIN)/pip install -q --disable-pip-version-check --no-deps -e .
	touch $@
