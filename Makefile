PYTHON ?= python3
BIN := .venv/bin

.PHONY: kernels demo test lint bench installs art clean

# The editable install skips the kernels: the `kernels` target builds them, and later only what changed.
.venv/dev: pyproject.toml
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	TICKFOLK_PURE=1 $(BIN)/python -m pip install --quiet --editable ".[dev]"
	touch $@

.venv/bench: .venv/dev
	TICKFOLK_PURE=1 $(BIN)/python -m pip install --quiet --editable ".[bench]"
	touch $@

kernels: .venv/dev
	TICKFOLK_PURE=0 TICKFOLK_STRICT_BUILD=1 $(BIN)/python setup.py --quiet build_ext --inplace
	$(BIN)/python -m compileall -q src

demo: kernels
	$(BIN)/tickfolk demo $(NAME)

test: kernels
	$(BIN)/python -m pytest --numprocesses auto

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: kernels .venv/bench
	$(BIN)/python -m bench $(NAME)

installs:
	PYTHON=$(PYTHON) tests/installs/run

art: .venv/dev
	$(BIN)/python -m artwork $(NAME)

clean:
	rm -rf build dist
	find src \( -name '*.so' -o -name '*.pyd' \) -delete
