PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin

# Tests start the program many times, and its arrays are too small to gain from threads.
unexport PYTHONDONTWRITEBYTECODE
export OPENBLAS_NUM_THREADS := 1

.PHONY: demo quick test lint stress floors versions windows wine

demo: .venv/.runs
	$(BIN)/greatgame demo --port $(PORT)

quick: .venv/.develops
	$(BIN)/pytest -n auto --maxprocesses 4 -m "not slow and not browser" --ignore tests/browser

test: .venv/.develops
	$(BIN)/pytest -n auto --maxprocesses 4

lint: .venv/.develops node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy .ci/windows_folder.py .ci/windows_licences.py
	$(BIN)/lint-imports
	npm run --silent lint

stress: .venv/.develops
	$(BIN)/python -m tests.benchmarks.load --tls
	$(BIN)/python -m tests.benchmarks.cold_page
	$(BIN)/python -m tests.benchmarks.limits
	$(BIN)/python -m tests.benchmarks.commands
	$(BIN)/python -m tests.benchmarks.bad_input
	$(BIN)/python -m tests.benchmarks.kills
	$(BIN)/python -m tests.benchmarks.two_phones
	$(BIN)/python -m tests.benchmarks.two_masters
	AUDIT=all $(BIN)/pytest tests/browser/test_every_page.py

# The tests, on the oldest version of each dependency that pyproject.toml allows.
floors: .venv/.develops
	$(BIN)/uv pip compile --quiet --resolution lowest-direct pyproject.toml >.venv/floors.txt
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python .venv/floors
	$(BIN)/uv pip install --quiet --python .venv/floors -c .venv/floors.txt --editable '.[dev]'
	.venv/floors/bin/pytest -n auto --maxprocesses 4

# Moves constraints.txt to the newest versions. Commit it once `make lint test` passes.
# Without -P, uv would hold every system to an Intel Mac's limits.
versions: NOT_INTEL_MAC := sys_platform != 'darwin' or platform_machine != 'x86_64'
versions: .venv/.develops
	$(BIN)/uv pip compile --quiet --upgrade --universal --python-version 3.11 --extra dev \
		-P "cryptography>=49; $(NOT_INTEL_MAC)" -P "pypdfium2>=5.12; $(NOT_INTEL_MAC)" \
		--no-annotate --custom-compile-command "make versions" pyproject.toml -o constraints.txt

windows: .venv/.develops
	$(BIN)/python .ci/windows_folder.py $(if $(WINDOWS_PYTHON),--python "$(WINDOWS_PYTHON)") dist/great-game-windows.zip

wine: windows
	$(BIN)/python -m tests.wine dist/great-game-windows.zip

.venv/.runs: pyproject.toml constraints.txt
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet -c constraints.txt --editable .
	touch $@

.venv/.develops: .venv/.runs
	$(BIN)/python -m pip install --quiet -c constraints.txt --editable '.[dev]'
	touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --silent
