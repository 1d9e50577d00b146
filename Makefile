# A thin layer over CMake and the scripts in hack/. Each target installs what it lacks.
BUILD ?= build
IMAGE ?= localhost/batchjob-operator:0.1.0
JOBS ?= $(shell nproc)
# Quicker from cold. With OFF, an edit rebuilds less.
UNITY ?= ON
FUZZ_SECONDS ?= 300
REPEATS ?= 3
# Some of the works in tests/bench/run.py. Default: all.
WORKS ?=
# Another build of batchjob-operator, to compare with in place of the peers.
BASELINE ?=
CONFIGURE = cmake -G Ninja -DCMAKE_UNITY_BUILD=$(UNITY)
CONFIGURE_TESTS = $(CONFIGURE) -DBUILD_TESTING=ON -DCMAKE_CXX_COMPILER_LAUNCHER=ccache

.PHONY: all tests test test-clients test-sanitized test-seeded-bugs fuzz test-full-size bench package demo image lint format generate clean

all:
	@hack/install-packages build
	$(CONFIGURE) -B $(BUILD) -DBUILD_TESTING=OFF
	cmake --build $(BUILD) --parallel $(JOBS)

tests:
	@hack/install-packages build test package cluster node
	$(CONFIGURE_TESTS) -B $(BUILD)
	cmake --build $(BUILD) --parallel $(JOBS)

test: tests
	hack/test $(BUILD)

test-clients: tests
	hack/test-clients $(BUILD)

test-sanitized:
	@hack/install-packages build test cluster
	$(CONFIGURE_TESTS) -B $(BUILD)/asan -DSANITIZE=address,undefined
	$(CONFIGURE_TESTS) -B $(BUILD)/tsan -DSANITIZE=thread
	cmake --build $(BUILD)/asan --parallel $(JOBS) --target unit-tests transport-tests sim-tests
	cmake --build $(BUILD)/tsan --parallel $(JOBS) --target transport-tests
	SEEDS=100 ctest --test-dir $(BUILD)/asan --output-on-failure --parallel $(JOBS) -R 'unit|transport|sim'
	$(BUILD)/tsan/bin/transport-tests --gtest_brief=1

test-seeded-bugs:
	@hack/install-packages build test
	hack/test-seeded-bugs $(BUILD)/seeded-bugs

fuzz:
	hack/fuzz $(BUILD)/fuzz $(FUZZ_SECONDS)

test-full-size: tests
	WORKFLOW_SIZE=10000 $(BUILD)/bin/e2e-tests --gtest_filter='Workflow.*'

bench:
	@hack/install-packages build test cluster node bench
	$(CONFIGURE_TESTS) -B $(BUILD)
	cmake --build $(BUILD) --parallel $(JOBS) --target batchjob-operator batchjob-gateway batchjob-runner kubectl-batchjob measure planner-bench
	$(BUILD)/bin/planner-bench
	@bash -c 'source hack/lib.sh; hack/tools kubernetes >/dev/null; hack/tools helm >/dev/null; \
	  as_root "run real containers" tests/bench/run.py $(BUILD) --repeats $(REPEATS) --baseline "$(BASELINE)" $(WORKS)'

package: all
	@hack/install-packages package cluster
	cpack --config $(BUILD)/CPackConfig.cmake -B $(BUILD)
	"$$(hack/tools helm)/helm" package charts/batchjob-operator --destination $(BUILD)

demo:
	@KEEP='$(KEEP)' hack/demo

image:
	@hack/install-packages image
	@mkdir -p $(BUILD)
	@bash -c 'source hack/lib.sh; as_root "run buildah" hack/build-image "$$0" "$$1"' '$(IMAGE)' '$(BUILD)/image.tar'
	@echo "Wrote $(BUILD)/image.tar"

lint:
	hack/lint $(BUILD)/lint

format:
	@hack/install-packages lint
	find operator tests -name '*.cc' -o -name '*.h' | xargs clang-format-19 -i

generate:
	@hack/install-packages lint
	crds/source/generate.py

clean:
	rm -rf $(BUILD)
