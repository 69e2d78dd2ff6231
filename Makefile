TAGS := migrated_fynedo
LINT_VERSION := v2.15.0
LINT := $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/eventour/golangci-lint-$(LINT_VERSION)/golangci-lint

BUILD_PACKAGES := gcc libc6-dev pkg-config libgl1-mesa-dev libgl1-mesa-dri libxcursor-dev libxi-dev \
	libxinerama-dev libxrandr-dev libxxf86vm-dev
TEST_PACKAGES := xvfb xdotool x11-apps graphviz python3 fonts-noto-cjk

.PHONY: run build test lint bench build-packages test-packages

run: build
	bin/eventour example:$(or $(EXAMPLE),hotel)

build: build-packages
	@echo "Building bin/eventour; the first build takes a few minutes."
	go build -tags $(TAGS) -o bin/eventour .

test: test-packages lint
	go vet -tags $(TAGS) ./...
	CGO_ENABLED=0 go vet .
	RAPID_SEED=1 go test -tags $(TAGS) ./...

lint: build-packages $(LINT)
	$(LINT) run ./...

bench: build-packages
	go test -tags $(TAGS) -p 1 -run '^$$' -bench '$(or $(BENCH),.)' -benchtime 1x -timeout 30m ./... | grep -v 'no test files'

build-packages:
	@.ci/packages $(BUILD_PACKAGES)

test-packages:
	@.ci/packages $(BUILD_PACKAGES) $(TEST_PACKAGES)

$(LINT):
	GOBIN=$(dir $(LINT)) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)
