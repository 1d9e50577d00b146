# A thin layer over CMake and the scripts in hack/. Each target installs what it lacks.
BUILD ?= build
IMAGE ?= localhost/batchjob-operator:0.1.0
JOBS ?= $(shell nproc)

.PHONY: all tests test test-full-size demo image lint format generate clean

all:
	@hack/install-packages build
	cmake -B $(BUILD) -G Ninja -DBUILD_TESTING=OFF
	cmake --build $(BUILD) --parallel $(JOBS)

tests:
	@hack/install-packages build test cluster node
	cmake -B $(BUILD) -G Ninja -DBUILD_TESTING=ON -DCMAKE_CXX_COMPILER_LAUNCHER=ccache
	cmake --build $(BUILD) --parallel $(JOBS)

test: tests
	hack/test $(BUILD)

test-full-size: tests
	WORKFLOW_SIZE=10000 $(BUILD)/bin/e2e-tests --gtest_filter='Workflow.*'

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
