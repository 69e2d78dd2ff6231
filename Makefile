TAGS := migrated_fynedo
LINT_VERSION := v2.15.0
LINT := $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/eventour/golangci-lint-$(LINT_VERSION)/golangci-lint

BUILD_PACKAGES := gcc libc6-dev pkg-config libgl1-mesa-dev libgl1-mesa-dri libxcursor-dev libxi-dev \
	libxinerama-dev libxrandr-dev libxxf86vm-dev
TEST_PACKAGES := git xvfb xdotool x11-apps graphviz python3 fonts-noto-cjk \
	python3-pytest chromium default-jdk-headless junit5 libgoogle-gson-java redis-server
TEST_NPM_PACKAGES := @playwright/test@1.66.1 typescript@7.1.2 @types/node@20.19.43 mermaid@11.12.0 jsdom@26.1.0 bpmn-moddle@10.4.0

VERSION := $(shell sed -n 's/^Version = "\(.*\)"/\1/p' FyneApp.toml)
STATIC_TARGETS := linux-amd64 linux-arm64 darwin-amd64 darwin-arm64 windows-amd64
DESKTOP = eventour-$(VERSION)-linux-$(shell go env GOARCH)-desktop

.PHONY: run build test lint bench pictures dist desktop install uninstall build-packages test-packages

run: build
	bin/eventour example:$(or $(EXAMPLE),hotel)

build: build-packages
	@echo "Building bin/eventour; the first build takes a few minutes."
	go build -tags $(TAGS) -o bin/eventour .

test: test-packages lint
	go vet -tags $(TAGS) ./...
	CGO_ENABLED=0 go vet .
	RAPID_SEED=1 go test -tags $(TAGS) -timeout 40m ./...

lint: build-packages $(LINT)
	$(LINT) run ./...

bench: build-packages
	go test -tags $(TAGS) -p 1 -run '^$$' -bench '$(or $(BENCH),.)' -benchtime 1x -timeout 30m ./... | grep -v 'no test files'

# The manual's pictures are taken by the tests that follow its tutorials in a real window. Those that no page shows go.
pictures: test-packages
	EVENTOUR_PICTURES=$(CURDIR)/docs/images go test -tags $(TAGS) -count 1 -run 'TestJob/light' ./ui
	for picture in docs/images/*.png; do grep -rqF images/$${picture##*/} README.md docs/*.md || rm $$picture; done

dist: desktop
	tar -C dist --owner=0 --group=0 -czf dist/$(DESKTOP).tar.gz $(DESKTOP)
	set -e; for target in $(STATIC_TARGETS); do \
		export CGO_ENABLED=0 GOOS=$${target%-*} GOARCH=$${target#*-}; \
		go build -trimpath -ldflags '-s -w' -o dist/eventour-$(VERSION)-$$target$$(go env GOEXE) .; \
	done
	rm -r dist/$(DESKTOP)
	cd dist && sha256sum eventour-$(VERSION)-* >SHA256SUMS

# The folder that the desktop archive holds, and that install copies from.
desktop: build-packages
	rm -rf dist/$(DESKTOP)
	go build -tags $(TAGS) -ldflags '-s -w' -o dist/$(DESKTOP)/eventour .
	cp -R README.md docs assets/icon.png assets/icon.svg assets/linux/eventour.desktop assets/linux/install.sh dist/$(DESKTOP)

install: desktop
	dist/$(DESKTOP)/install.sh

uninstall:
	assets/linux/install.sh --uninstall

build-packages:
	@.ci/packages $(BUILD_PACKAGES)

test-packages:
	@.ci/packages $(BUILD_PACKAGES) $(TEST_PACKAGES)
	@.ci/npm-packages $(TEST_NPM_PACKAGES)

$(LINT):
	GOBIN=$(dir $(LINT)) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)
