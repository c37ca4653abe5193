# Each target sets up what it needs in .venv. Pass arguments with ARGS, as in: make test ARGS="-k derby"

BIN := .venv/bin
# Every package in constraints.txt has a wheel for these Pythons. Any other would need compilers.
FITS := -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15))' 2>/dev/null
NO_PYTHON := Paddock needs Python 3.11 to 3.14: install one, or name yours, as in make demo PYTHON=/path/to/python3.14
PYTHON ?= $(or $(shell for p in python3 python3.14 python3.13 python3.12 python3.11 python; do \
	$$p $(FITS) && echo $$p && break; done),$(error $(NO_PYTHON)))

.PHONY: help demo run doctor test test-browser lint check-wheel bench pins venv

help: ## List these targets
	@sed -n 's/^\([a-z-]*\):.*## /\1:/p' Makefile | awk -F: '{ printf "make %-13s %s\n", $$1, $$2 }'

demo: .venv/has-demo ## Play in your browser, with no token
	@$(BIN)/paddock demo $(ARGS)

run: .venv/has-bot .env ## Run the bot on Discord
	@$(BIN)/paddock run

doctor: .venv/has-bot .env ## Check the set-up and print the invite link
	@$(BIN)/paddock doctor $(ARGS)

test: .venv/has-test ## Run the tests
	$(BIN)/pytest -q -n auto $(ARGS)

test-browser: .venv/has-dev ## Play the demo in Chromium
	@[ -n "$$CHROMIUM" ] || command -v chromium >/dev/null || command -v chromium-browser >/dev/null \
		|| $(BIN)/playwright install chromium
	$(BIN)/pytest -q tests/browser/test_demo.py $(ARGS)

lint: .venv/has-dev ## Check style, types and imports
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

check-wheel: .venv/has-dev ## Build the wheel, and try it outside the checkout
	sh deploy/check-wheel.sh

bench: .venv/has-bench ## Measure the bot beside its peers
	$(BIN)/python -m benchmarks $(ARGS)

pins: ## Move constraints.txt to the newest versions
	$(PYTHON) -m venv --clear build/pins
	build/pins/bin/pip install -q -e ".[dev,bench]"
	build/pins/bin/pip freeze --exclude-editable > constraints.txt

.env:
	umask 077 && cp .env.example .env

# A .venv that a failed install left behind, on a Python that does not fit, is made afresh.
venv:
	@$(if $(wildcard .venv/has-*)$(shell [ -x $(BIN)/pip ] && $(BIN)/python $(FITS) && echo fits),,\
		$(PYTHON) -m venv --clear .venv)

.venv/has-%: pyproject.toml constraints.txt | venv
	$(BIN)/pip install -q --disable-pip-version-check -c constraints.txt -e ".$(if $(filter bot,$*),,[$*])"
	@touch $@
