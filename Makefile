PYTHON ?= python3
BIN := .venv/bin

.PHONY: compiled kernels demo test lint bench installs ports pictures art clean

# Just enough to build the kernels, so that `make -j` builds them while the rest is installed.
.venv/build:
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet "setuptools>=77.0.1" "Cython>=3.1"
	touch $@

# The editable install skips the kernels: the `compiled` target builds them, and later only what changed.
.venv/dev: pyproject.toml .venv/build
	TICKFOLK_PURE=1 $(BIN)/python -m pip install --quiet --editable ".[dev]"
	touch $@

.venv/bench: .venv/dev
	TICKFOLK_PURE=1 $(BIN)/python -m pip install --quiet --editable ".[bench]"
	touch $@

compiled: .venv/build
	TICKFOLK_PURE=0 TICKFOLK_STRICT_BUILD=1 $(BIN)/python setup.py --quiet build_ext --inplace
	$(BIN)/python -m compileall -q src

kernels: .venv/dev compiled

demo: kernels
	$(BIN)/tickfolk demo $(NAME)

test: kernels
	$(BIN)/python -m pytest --numprocesses auto --dist worksteal

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: kernels .venv/bench
	$(BIN)/python -m bench $(NAME)

installs:
	PYTHON=$(PYTHON) tests/installs/run

ports:
	$(PYTHON) -m ports $(NAME)

pictures: kernels
	PYTHONPATH=docs:tests $(BIN)/python -m filming $(NAME)

art: .venv/dev
	$(BIN)/python -m artwork $(NAME)

clean:
	rm -rf build dist
	find src \( -name '*.so' -o -name '*.pyd' \) -delete
