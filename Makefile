PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint chaos bench

demo: .venv/has-local
	@echo "The demo runs a very small model on this machine (690 MB, fetched once)."
	@echo "It shows the machinery, not answer quality."
	@REACTQ_CONFIG=examples/demo/reactq.toml $(BIN)/reactq run examples/demo/questions.csv -o demo-results.csv --fresh \
		|| test $$? -eq 3  # so small a model may fail a question
	@echo && $(BIN)/reactq jobs && echo
	@$(BIN)/reactq show $$($(BIN)/reactq jobs --limit 1 | awk 'NR == 2 { print $$1 }')

test: .venv/has-dev
	$(BIN)/pytest -n 5 --dist loadgroup --no-loadscope-reorder

lint: .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/basedpyright

chaos: .venv/has-dev
	CHAOS_JOBS=10000 CHAOS_FAULTS=50 $(BIN)/pytest -s tests/tasks/test_chaos.py

bench: .venv/has-dev
	$(BIN)/python -m pip install --quiet --requirement benchmarks/requirements.txt
	for name in race latency in_flight soak quota breadth commands scale audit; do \
		$(BIN)/python benchmarks/$$name.py || exit; \
	done

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "reactq needs Python 3.11 or later: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/has-%: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable '.[$*]'
	@touch $@
