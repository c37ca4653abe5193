# Each target sets up what it needs in .venv. Pass arguments with ARGS, as in: make test ARGS="-k derby"

BIN := .venv/bin
IS_RECENT := import sys; sys.exit(sys.version_info < (3, 11))
PYTHON ?= $(shell for p in python3 python3.13 python3.12 python3.11; do \
	$$p -c '$(IS_RECENT)' 2>/dev/null && echo $$p && break; done)

.PHONY: help demo run doctor test test-browser lint check-wheel bench pins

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

$(BIN)/pip:
	@[ -n "$(PYTHON)" ] || { echo "Paddock needs Python 3.11 or later."; exit 1; }
	$(PYTHON) -m venv .venv

.venv/has-%: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install -q --disable-pip-version-check -c constraints.txt -e ".$(if $(filter bot,$*),,[$*])"
	@touch $@
