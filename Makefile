PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin
# Tests start many Python processes, and each would compile every module anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test test-long test-windows test-server bench lock

demo: .venv/demo-ready
	@test -f demo/study/study.toml || $(BIN)/webexp init demo/study --researcher "The demo team" \
		--email demo@example.org --institution "Example University" > /dev/null
	$(BIN)/webexp rehearse demo/study --participants 165 --out demo/data
	$(BIN)/analysis report demo/data --out demo/report
	@echo
	@echo "Report on the simulated participants: file://$(CURDIR)/demo/report/report.html"
	@echo "Take the quiz: http://127.0.0.1:$(PORT)/?participant=demo-$$(date +%s)"
	@DATABASE_URL= $(BIN)/webexp password demo/study
	@DATABASE_URL= $(BIN)/webexp serve demo/study --port $(PORT)

test: .venv/test-ready
	$(BIN)/python tests/support/programs.py
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	OMP_NUM_THREADS=1 $(BIN)/pytest -q --numprocesses 3 --dist worksteal -m "not long"

# What does not fit into ten minutes: simulations, the slowest tests, and most of the second pass on PostgreSQL.
test-long: .venv/test-ready
	$(BIN)/python tests/support/programs.py
	OMP_NUM_THREADS=1 $(BIN)/pytest -q --numprocesses 3 --dist worksteal -m long

# Every command on a Windows Python, under Wine. The script names what it needs.
test-windows: .venv/test-ready
	PATH="$(CURDIR)/$(BIN):$$PATH" tests/windows/under_wine.sh -m tests.windows.every_command

# deploy/install.sh in a fresh Debian. It needs root and debootstrap.
test-server:
	tests/deploy/in_fresh_debian.sh

# One benchmark: make bench ONLY=throughput
bench: .venv/test-ready
	$(BIN)/python tests/support/programs.py
	$(BIN)/python -m tests.benchmarks $(ONLY)

lock: .venv/test-ready
	$(BIN)/uv pip compile pyproject.toml --quiet --universal --python-version 3.11 \
		--extra dev --extra postgres --no-header --no-annotate --output-file requirements.lock

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed: set PYTHON.")'
	$(PYTHON) -m venv .venv

.venv/demo-ready: pyproject.toml requirements.lock | $(BIN)/pip
	$(BIN)/pip install --quiet --no-compile --constraint requirements.lock --editable .
	@touch $@

.venv/test-ready: pyproject.toml requirements.lock | $(BIN)/pip
	$(BIN)/pip install --quiet --no-compile --constraint requirements.lock --editable '.[dev,postgres]'
	@touch $@ .venv/demo-ready
