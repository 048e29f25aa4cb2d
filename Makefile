PYTHON ?= python3
BIN := .venv/bin
BIOME := .venv/node/node_modules/.bin/biome
BIOME_VERSION := 2.6.11
AXE_VERSION := 4.14.1
NPM := npm install --no-save --no-audit --no-fund --ignore-scripts
PYTEST := $(BIN)/pytest --dist=loadfile --no-loadscope-reorder

.PHONY: demo install test test-all lint soak bench train messages constraints

demo: install
	$(BIN)/boneyard demo

install: .venv/installed

test: .venv/installed-test
	$(PYTEST) --numprocesses=2 -m "not slow" $(ARGS)

# Slow tests spend much of their time waiting, so a third process keeps two cores busy.
test-all: .venv/installed-test .venv/axe-$(AXE_VERSION)
	$(PYTEST) --numprocesses=3 $(ARGS)

lint: .venv/installed-test .venv/installed-lint .venv/biome-$(BIOME_VERSION)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	BONEYARD_SECRET_KEY=lint $(BIN)/mypy
	$(BIN)/lint-imports
	$(BIOME) check --error-on-warnings

soak: .venv/installed-test
	$(BIN)/python -m tests.soak $(ARGS)

bench: .venv/installed-test
	$(BIN)/python -m benchmarks $(ARGS)

# Remakes the master's weights, in about 45 minutes. They repeat only on one thread.
train: install
	OPENBLAS_NUM_THREADS=1 $(BIN)/python -m training $(ARGS)

# Brings the catalogues up to date with the source, and compiles them. Needs gettext.
LANGUAGES ?= nb es
EXTRACT = $(BIN)/boneyard makemessages $(LANGUAGES:%=--locale %) --no-obsolete --no-wrap \
	--add-location file --ignore tests --ignore docs --ignore benchmarks
messages: install
	$(EXTRACT) --domain django
	$(EXTRACT) --domain djangojs
	$(BIN)/boneyard compilemessages $(LANGUAGES:%=--locale %) --ignore '.*'

# Pins what pyproject.toml needs, and nothing else. Versions stay: delete a line to upgrade it.
constraints:
	$(PYTHON) -m venv --clear .venv/pins
	.venv/pins/bin/pip install --quiet --no-compile --constraint constraints.txt '.[test,lint]'
	.venv/pins/bin/pip freeze --exclude boneyard > constraints.txt
	rm -r .venv/pins

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable .
	touch $@

.venv/installed-%: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable '.[$*]'
	touch $@

.venv/biome-%: | $(BIN)/python
	$(NPM) --prefix .venv/node @biomejs/biome@$*
	touch $@

.venv/axe-%: | $(BIN)/python
	$(NPM) --prefix .venv/axe axe-core@$*
	touch $@
