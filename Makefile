PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/.installed
SLURM_PLUGIN := .venv/slurm-plugin
PEERS := .venv-peers/.installed

.PHONY: run test test-install test-slurm bench lint format install

run: $(INSTALLED)  ## Run what config.yaml says: as shipped, the demo
	$(BIN)/snakemake --cores all --quiet rules host reason
	@echo "Report: $(CURDIR)/$$(ls -t results/*/report.html | head -n 1)"

test: $(INSTALLED)  ## PYTEST_ARGS=--hub adds the tests that download real models
	$(BIN)/pytest --numprocesses 2 --dist loadfile $(PYTEST_ARGS)

test-install: $(INSTALLED)  ## The demo in new environments, from a wheel and from the last commit
	$(BIN)/pytest tests/workflow/test_reuse.py --install -m install $(PYTEST_ARGS)

test-slurm: $(INSTALLED) $(SLURM_PLUGIN)  ## As root, on Debian. PYTEST_ARGS='-k short' skips the demo
	PYTHONPATH=$(CURDIR)/$(SLURM_PLUGIN) tests/slurm/with-cluster $(BIN)/pytest tests/slurm $(PYTEST_ARGS)

bench: $(INSTALLED) $(PEERS)  ## BENCH=name runs one; BENCH_ARGS=--help lists them
	$(BIN)/python -m benchmarks $(BENCH) $(BENCH_ARGS)

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/snakefmt --check Snakefile workflow
	$(BIN)/snakemake --lint

format: $(INSTALLED)
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .
	$(BIN)/snakefmt Snakefile workflow

install: $(INSTALLED)

$(INSTALLED): pyproject.toml constraints.txt
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@

# Kept off the path, since with it every Snakemake call would ask for a SLURM controller.
$(SLURM_PLUGIN): constraints.txt
	rm -rf $@
	$(BIN)/pip install --quiet --constraint constraints.txt --no-deps --target $@ \
		snakemake-executor-plugin-slurm snakemake-executor-plugin-slurm-jobstep

# Outside packages that the benchmarks compare with, apart from glotlab's own dependencies.
$(PEERS): benchmarks/peers.txt
	test -x .venv-peers/bin/pip || $(PYTHON) -m venv .venv-peers
	.venv-peers/bin/pip install --quiet --requirement benchmarks/peers.txt
	touch $@
