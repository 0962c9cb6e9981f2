PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin
PIP := $(BIN)/pip install --quiet --constraint constraints.txt
FRONTEND := $(shell find frontend/src frontend/templates frontend/public -type f)

.PHONY: install demo run test lint lint-types lint-rest constraints

install: .venv/installed frontend/dist/manifest.json

# The demo keeps to its own folder, whatever database or bucket the shell points at.
DEMO := env -u DATABASE_URL -u REDIS_URL -u FISSURA_S3_BUCKET FISSURA_DATA=.demo/data $(BIN)/fissura

demo: install .demo/loaded
	@$(DEMO) serve --port $(PORT)

.demo/loaded: | install
	rm -rf .demo/surveys
	@$(DEMO) generate .demo/surveys
	@$(DEMO) import .demo/surveys/last-year
	@$(DEMO) import .demo/surveys/this-year
	@rm -rf .demo/surveys && touch $@

run: install
	@test -z "$$IMAGES" || $(BIN)/fissura import "$$IMAGES"
	@$(BIN)/fissura serve --port $(PORT)

test: install .venv/installed-dev
	$(BIN)/pytest --numprocesses 2 --dist worksteal $(ARGS)
	$(if $(ARGS),,$(BIN)/pytest --numprocesses 2 --postgres)

lint: export FISSURA_DATA := .venv/lint-data
lint: lint-types lint-rest

lint-types: .venv/installed-dev
	$(BIN)/mypy

lint-rest: install .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run
	$(BIN)/python manage.py spectacular --validate --fail-on-warn --file /dev/null
	cd frontend && npm run --silent check

# After changing dependencies: install them into .venv, then pin what is there.
constraints:
	$(BIN)/pip freeze --exclude-editable | sed 's/+cpu$$//' | grep -viE '^(nvidia|cuda|triton)' > constraints.txt

.venv/installed: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Fissura needs Python 3.11 or later: try make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
	$(PIP) --editable .
	@touch $@

.venv/installed-dev: .venv/installed
	$(PIP) --editable '.[dev]'
	@touch $@

frontend/node_modules/.package-lock.json: frontend/package-lock.json
	cd frontend && npm ci --no-audit --no-fund

frontend/dist/manifest.json: frontend/node_modules/.package-lock.json $(FRONTEND)
	cd frontend && npm run --silent build
