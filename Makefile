COMMIT := $(shell git rev-parse --short=12 HEAD 2>/dev/null)
BUILD := CGO_ENABLED=0 go build -trimpath -ldflags '-s -w -X main.commit=$(COMMIT)'
TOOLS := PATH="$(CURDIR)/.venv/bin:$$PATH" VIRTUAL_ENV="$(CURDIR)/.venv"
PIP := -m pip install --quiet --disable-pip-version-check
GOLANGCI := github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0
# XLA for the CPU behind the interface of a GPU plugin. It is kept where JAX does not load it.
CPU_PLUGIN := xla-cpu-pjrt==0.0.1
TEST_ENVIRONMENTS := .venv/has-test .venv-newest/has-newest .venv-cuda/has-cuda .venv-torch/has-torch
PLATFORMS := linux-amd64 linux-arm64 darwin-amd64 darwin-arm64

.PHONY: build demo test acceptance lint bench scale fuzz gpu-check dist clean

build:
	$(BUILD) -o bin/opreduce ./cmd/opreduce

demo: build .venv/has-xla
	mkdir -p build
	$(TOOLS) bin/opreduce testdata/cases/hlo-async-convert/input.hlo -o build/demo.hlo

# TESTFLAGS goes to `go test`: -race, -run and so on.
test: $(TEST_ENVIRONMENTS)
	go test -timeout 75m $(TESTFLAGS) ./...

acceptance: $(TEST_ENVIRONMENTS)
	OPREDUCE_ACCEPTANCE=1 go test -p 1 -timeout 6h $(TESTFLAGS) ./...

lint: .venv/has-test build/golangci-lint
	build/golangci-lint run ./...
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy oracle/internal/scripts internal/frameworks/frameworks tools
	.venv/bin/mypy formats/python/helper internal/frameworks/frameworks
	.venv/bin/mypy internal/project/merger cmd/internal/regress/writer cmd/internal/bisect

# BENCHFLAGS goes to cmd/bench: -case, -reducer, -all and so on.
bench: build .venv/has-test .venv-cuda/has-cuda .venv-torch/has-torch build/peers/has-peers
	JAX_PYTHON="$(CURDIR)/.venv/bin/python" JAX_CUDA_PYTHON="$(CURDIR)/.venv-cuda/bin/python" \
	TORCH_PYTHON="$(CURDIR)/.venv-torch/bin/python" \
	PATH="$(CURDIR)/.venv/bin:$$PATH:$(CURDIR)/build/peers/bin" go run ./cmd/bench $(BENCHFLAGS)

scale: .venv/has-test
	go test -run '^$$' -bench . -benchtime 1x -timeout 1h ./cmd/opreduce

FUZZTIME := 30s
fuzz:
	for package in ./formats/hlo ./formats/mlir ./oracle/internal/pool ./oracle/internal/signature ./input; do \
		go test -run '^$$' -fuzz . -fuzztime $(FUZZTIME) -fuzzminimizetime 20x $$package || exit; \
	done

gpu-check:
	rm -rf build/gpu-check
	mkdir -p build/gpu-check
	GOOS=linux $(BUILD) -o build/gpu-check/opreduce ./cmd/opreduce
	cp tools/gpu_check.py build/gpu-check/
	@echo 'Copy build/gpu-check to a machine with a GPU and JAX, and run `python gpu_check.py` in it.'

dist:
	rm -rf dist
	for platform in $(PLATFORMS); do \
		folder=opreduce-$$platform && mkdir -p dist/$$folder && \
		GOOS=$${platform%-*} GOARCH=$${platform#*-} $(BUILD) -o dist/$$folder/opreduce ./cmd/opreduce && \
		cp -R README.md docs examples dist/$$folder/ && \
		tar -C dist -czf dist/$$folder.tar.gz $$folder && rm -r dist/$$folder || exit; \
	done
	cd dist && { sha256sum *.tar.gz 2>/dev/null || shasum -a 256 *.tar.gz; } > SHA256SUMS

clean:
	rm -rf bin build dist .venv .venv-newest .venv-cuda .venv-torch

# TensorFlow has no wheels for later Pythons, and jaxlib none for earlier ones.
.venv/bin/python:
	python=$$(tools/find-python 11 13) && "$$python" -m venv .venv

.venv/has-%: tools/requirements-%.txt tools/requirements-xla.txt | .venv/bin/python
	.venv/bin/python $(PIP) -r $<
	touch $@

# Without a new enough Python, the tests on the newest jaxlib are skipped.
.venv-newest/has-newest: tools/requirements-newest.txt
	if python=$$(tools/find-python 12 99); then \
		"$$python" -m venv .venv-newest && .venv-newest/bin/python $(PIP) -r $< && touch $@; \
	fi

# Both plugins have wheels only for Linux on x86-64. Elsewhere, the tests of GPU targets are skipped.
.venv-cuda/has-cuda: tools/requirements-cuda.txt tools/requirements-newest.txt
	if [ "$$(uname -sm)" = "Linux x86_64" ] && python=$$(tools/find-python 12 99); then \
		"$$python" -m venv .venv-cuda && .venv-cuda/bin/python $(PIP) -r $< && \
		.venv-cuda/bin/python $(PIP) --no-deps --upgrade --target .venv-cuda/cpu-plugin $(CPU_PLUGIN) && touch $@; \
	fi

# Triton has wheels only for Linux. uv installs these large ones faster than pip.
.venv-torch/has-torch: tools/requirements-torch.txt
	if [ "$$(uname -sm)" = "Linux x86_64" ] && python=$$(tools/find-python 12 99); then \
		"$$python" -m venv .venv-torch && .venv-torch/bin/python $(PIP) uv && \
		.venv-torch/bin/uv pip install --quiet --no-cache --python .venv-torch/bin/python -r $< && touch $@; \
	fi

build/peers/has-peers: tools/requirements-peers.txt
	python=$$(tools/find-python 12 99) && "$$python" -m venv build/peers
	build/peers/bin/python $(PIP) --only-binary :all: -r $<
	build/peers/bin/python $(PIP) --no-deps shrinkray==26.9.13.0
	touch $@

build/golangci-lint:
	GOBIN="$(CURDIR)/build" go install $(GOLANGCI)
