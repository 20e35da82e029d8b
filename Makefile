# Each target sets up what it needs first. play, play-v2, test and install need only make and some Python 3.

# The light install, in .venv. If uv is not installed, a private one goes into .tools.
PRIVATE_UV := .tools/uv/bin/uv
UV := $(shell test ! -x $(PRIVATE_UV) && command -v uv || echo $(PRIVATE_UV))
NEEDS_UV := $(filter $(PRIVATE_UV),$(UV))
RUN := "$(UV)" run $(if $(PYTHON),--python "$(PYTHON)")
ANY_PYTHON := $(or $(PYTHON),$(shell command -v python3 || echo python))

# The full install, with all of MetaGPT, in Poetry's own folder. The lock file needs Poetry 2.
# Write it with Poetry 2.1: a later one adds uv's dependency group to its hash, which 2.1 then rejects.
SUPPORTED := import sys; assert (3, 10) <= sys.version_info < (3, 12); print(sys.executable)
FULL_PYTHON = $(shell for python in "$(PYTHON)" python3.11 python3.10 python3 python \
	"$$("$(UV)" python find --system '>=3.10,<3.12' 2>/dev/null)"; do "$$python" -c '$(SUPPORTED)' 2>/dev/null && break; done)
PRIVATE_POETRY := .tools/poetry/bin/poetry
POETRY = $(shell test ! -x $(PRIVATE_POETRY) && poetry --version 2>/dev/null | grep -q 'version 2' && echo poetry || echo $(PRIVATE_POETRY))
FULL := .tools/full-install

# The page's type checker and its accessibility checker. Only they need Node.
PAGE_TOOLS := tests/browser/node_modules

# Poetry would install into whichever environment is active.
unexport VIRTUAL_ENV CONDA_PREFIX
# Nothing here needs a password, and a locked keyring makes Poetry hang.
export POETRY_KEYRING_ENABLED := false

.PHONY: play play-v2 test test-ollama test-browser test-pip test-tool test-trainer test-bounds install play-v2-full test-full install-full lint dist benchmarks python

play: $(NEEDS_UV)
	@$(RUN) play24 $(ARGS)

play-v2: $(NEEDS_UV)
	@$(RUN) play24-v2 $(ARGS)

test: $(NEEDS_UV)
	$(RUN) pytest $(ARGS)

# Whole games on a private Ollama, which comes from conda-forge if none is installed. It downloads a model of 271 MB.
test-ollama: $(NEEDS_UV)
	$(RUN) pytest -m ollama $(ARGS)

# The tests on the lowest and the newest versions that pyproject.toml allows.
test-bounds: $(NEEDS_UV) | python
	"$(FULL_PYTHON)" scripts/try_bounds.py "$(UV)" lowest "$(FULL_PYTHON)"
	"$(FULL_PYTHON)" scripts/try_bounds.py "$(UV)" newest 3.15

install: $(NEEDS_UV)
	$(RUN) python --version

play-v2-full: $(FULL)
	@$(POETRY) run python play_24_points_game_v2.py $(ARGS)

test-full: $(FULL)
	$(POETRY) run pytest $(ARGS)

# tsc on the page, and games and printed sheets in Chromium, Firefox and WebKit.
test-browser: $(FULL) $(PAGE_TOOLS)
	$(PAGE_TOOLS)/.bin/tsc --project tests/browser
	$(POETRY) run pytest -m browser $(ARGS)

# It fails if pip has to search: with nothing to search, it needs about a minute.
test-pip: | python
	"$(FULL_PYTHON)" -m venv --clear --upgrade-deps .tools/pip
	timeout 300 .tools/pip/bin/pip install --quiet --dry-run ./compat/lancedb .

# `uv tool install`, and a project from new24. A wheel differs from a git URL only on a Python that has the full install.
test-tool: $(NEEDS_UV) | python
	scripts/try_tool_install.sh "$(UV)" "$(ANY_PYTHON)" "$(FULL_PYTHON)"

# The manual's install for a trainer, with the newest pydantic and no MetaGPT.
test-trainer: | python
	"$(FULL_PYTHON)" -m venv --clear .tools/trainer
	.tools/trainer/bin/pip install --quiet --no-deps . && .tools/trainer/bin/pip install --quiet "pydantic>=2.9"
	.tools/trainer/bin/python -I tests/in_a_trainer.py

install-full: $(FULL)

# ruff on all code, and mypy on the source.
lint: $(FULL)
	$(POETRY) run ruff check .
	$(POETRY) run ruff format --check .
	$(POETRY) run mypy

# The two wheels, into dist/.
dist: $(NEEDS_UV)
	rm -rf dist
	"$(UV)" build --quiet --wheel --out-dir dist
	"$(UV)" build --quiet --wheel --out-dir dist compat/lancedb

# The figures of docs/performance.md. It fails if one misses its limit.
benchmarks: $(FULL) .tools/peers
	$(POETRY) run python benchmarks/startup.py
	$(POETRY) run python benchmarks/long_game.py
	$(POETRY) run python benchmarks/seats.py
	$(POETRY) run python benchmarks/dealing.py
	$(POETRY) run python benchmarks/explaining.py
	$(POETRY) run python benchmarks/web.py
	$(POETRY) run python benchmarks/comings_and_goings.py
	$(POETRY) run python benchmarks/progress.py
	$(POETRY) run python benchmarks/grading.py
	$(POETRY) run python benchmarks/hand_files.py
	PYTHONPATH=.tools/peers $(POETRY) run python benchmarks/solver.py

$(PRIVATE_UV):
	@echo "Getting uv, for this folder only..." >&2
	@"$(ANY_PYTHON)" -m pip install --quiet --upgrade --target .tools/uv uv 2>/dev/null \
		|| { "$(ANY_PYTHON)" -m venv --clear .tools/uv && .tools/uv/bin/python -m pip install --quiet uv; } \
		|| { echo "This Python has no pip to get uv with. Install uv (https://docs.astral.sh/uv/), then run make again." >&2; exit 1; }

$(FULL): pyproject.toml poetry.lock | python
	test "$(POETRY)" = poetry -o -x $(PRIVATE_POETRY) || { "$(FULL_PYTHON)" -m venv .tools/poetry \
		&& .tools/poetry/bin/python -m pip install --quiet "poetry>=2.1,<3"; }
	$(POETRY) env use "$(FULL_PYTHON)"
	$(POETRY) install
	mkdir -p .tools && touch $@

$(PAGE_TOOLS): tests/browser/package.json
	cd tests/browser && npm install --no-package-lock --no-audit --no-fund
	touch $@

# The solvers that ours is timed against stay out of the game's environment.
.tools/peers: | $(FULL)
	$(POETRY) run python -m pip install --quiet --no-warn-conflicts --target $@ point24==0.1.4 game24==1.0.1

python:
	@test -n "$(FULL_PYTHON)" || { \
		echo "All of MetaGPT needs Python 3.10 or 3.11, and neither was found. Get one in any of these ways:"; \
		echo "  uv python install 3.11"; \
		echo "  pyenv install 3.11 && pyenv local 3.11"; \
		echo "  conda create -n py311 python=3.11 && conda activate py311"; \
		echo "Then run make again, or add PYTHON=/path/to/python3.11. make play needs neither."; \
		exit 1; } >&2
