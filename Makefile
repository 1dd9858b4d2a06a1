PYTHON ?= python3
# An installed uv is used if there is one; otherwise a private copy goes into .tools.
UV := $(shell command -v uv 2>/dev/null || echo .tools/bin/uv)
RUN := $(UV) run --frozen

.PHONY: play site test lint soak bench browser

play: $(UV)
	$(RUN) --no-dev ploughshare $(ARGS)

site: $(UV)
	$(RUN) ploughshare site --out dist/site $(ARGS)

# Many tests start a Python of their own, and without bytecode each would compile everything again.
test: lint browser
	PYTHONDONTWRITEBYTECODE= $(RUN) pytest -n 2 --dist worksteal $(ARGS)

lint: $(UV)
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy
	$(RUN) lint-imports

soak: $(UV)
	SOAK=1 $(RUN) pytest -m soak --timeout 0 $(ARGS)

bench: browser
	for each in benchmarks/*.py; do echo "$$each"; $(RUN) --group bench python $$each || exit; done

browser: $(UV)
	sh scripts/install-browsers.sh $(RUN)

.tools/bin/uv:
	$(PYTHON) -m venv .tools
	.tools/bin/python -m pip install --quiet --disable-pip-version-check uv
