PYTHON ?= python3
BIN := .venv/bin

.PHONY: help demo lab test lint export outputs bench gpu docs test-site

help: ## list these commands
	@sed -n 's/^\([a-z-]*\):.*## /make \1\t/p' Makefile

demo: .venv/has-library ## deblur two real photos and write a before/after picture
	$(BIN)/objdeblur demo

lab: .venv/has-course ## open the course in JupyterLab
	PATH="$(CURDIR)/$(BIN):$$PATH" $(BIN)/jupyter lab nbs/index.ipynb \
		--ServerApp.tornado_settings="{'websocket_max_message_size': 200000000}"

test: .venv/has-dev ## run the generated tests, then every notebook from top to bottom
	$(BIN)/pytest -q
	$(BIN)/python scripts/lessons.py

lint: .venv/has-dev ## ruff, mypy, and a check that generated files match the notebooks
	$(BIN)/python scripts/export.py --check
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

export: .venv/has-dev ## regenerate objdeblur/ and tests/ from the notebooks
	$(BIN)/ruff format -q nbs
	$(BIN)/python scripts/export.py

outputs: export ## run the notebooks and store their figures
	$(BIN)/python scripts/lessons.py --save
	$(BIN)/nbdev-clean

docs: .venv/has-dev ## build the site in _docs/; needs Quarto
	$(BIN)/python scripts/build_site.py

test-site: docs ## visit the site and a live JupyterLab in a browser; needs Chromium
	$(BIN)/pytest -q -m browser

bench: .venv/has-bench ## time objdeblur beside deepinv and scikit-image
	$(BIN)/python scripts/bench.py

gpu: .venv/has-bench .venv/has-dev ## on a machine with a GPU: test everything there, and time it
	$(BIN)/python -c "import torch; assert torch.cuda.is_available(), 'torch finds no GPU'"
	$(BIN)/pytest -q
	$(BIN)/python scripts/bench.py --device cuda

$(BIN)/python:
	$(PYTHON) -m venv .venv

# .venv/has-EXTRA records that the package is installed with that extra.
.venv/has-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -e ".$(if $(filter library,$*),,[$*])"
	touch $@
