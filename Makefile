UV := .tools/bin/uv
BIN := .venv/bin
WEB := clients/web
PEERS := loadtests/bench/peers
CLIENT := server/enfilade/web/index.html
CLIENT_SOURCES := $(shell find $(WEB) -name node_modules -prune -o -type f -print)

# The tests start many servers, and each would compile every module again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: setup kernels run test lint format chaos bench endurance fuzz wheel

setup: .venv/.synced $(CLIENT)

run: setup
	$(BIN)/enfilade serve

# Compiles the geometry once, rather than in every process that starts at the same time.
kernels: .venv/.synced
	$(BIN)/python -c "from enfilade.geometry import warm_up; warm_up()"

test: lint kernels $(PEERS)/node_modules/.package-lock.json
	cd $(WEB) && npm test
	$(BIN)/pytest --numprocesses auto --dist loadfile --durations 15

lint: setup
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	cd $(WEB) && npm run check
	$(WEB)/node_modules/.bin/biome check --config-path $(WEB) $(PEERS)/*.js

format: setup
	$(BIN)/ruff check --fix
	$(BIN)/ruff format

chaos: kernels
	$(BIN)/python -m loadtests.chaos

bench: kernels $(PEERS)/node_modules/.package-lock.json
	@$(BIN)/python -m loadtests.bench $(FLAGS)

endurance: kernels
	@$(BIN)/python -m loadtests.bench.endurance $(FLAGS)

fuzz: .venv/.synced
	FUZZ_EXAMPLES=10000 $(BIN)/pytest tests/api/test_fuzz.py --timeout 0

wheel: $(UV)
	$(UV) build --wheel

$(UV):
	python3 -m venv .tools
	.tools/bin/pip install --quiet uv

# The system's Python comes first: distributions build it with profile-guided optimisation, and it
# runs the server faster than a plain build from source. UV_PYTHON names another.
.venv/.synced: pyproject.toml uv.lock | $(UV)
	PATH="/usr/bin:$$PATH" $(UV) sync --locked
	touch $@

%/node_modules/.package-lock.json: %/package-lock.json
	cd $* && npm ci

$(CLIENT): $(WEB)/node_modules/.package-lock.json $(CLIENT_SOURCES)
	cd $(WEB) && npm run build
