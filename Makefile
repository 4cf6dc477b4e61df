# A fresh machine needs only Go and make: the targets install the system packages that they need.

LINT_VERSION := v2.15.0
LINT := .tools/golangci-lint-$(LINT_VERSION)/golangci-lint

MODULES := $(dir $(wildcard go.mod */go.mod))
# The concurrent packages. None imports SDL or GL, whose bindings take minutes to instrument.
RACE := ./storage/... ./archetype/... ./engine/... ./physics/...
# All the others.
REST = $(filter-out $(shell go list $(RACE)),$(shell go list ./...))
# The packages with assembly.
KERNELS := ./storage ./storage/simd ./physics/internal/crowd
# Packages that only tests use. ./... passes over them.
HIDDEN := ./engine/testdata/coins ./engine/testdata/enemies ./engine/testdata/program ./engine/tilemap/testdata/samples ./input/sdlinput/testdata/virtualpad ./render/testdata/xvfb ./storage/testdata/allocs
HIDDEN += ./engine/testdata/chromium ./engine/testdata/xserver ./physics/testdata/plaingrid ./render/testdata/tiled
# The packages with code that is only for the browser. Only render/webgl has tests that build for it, and some others
# have code that only a desktop uses. The rig in render/webgl/testdata builds only inside its test.
FOR_JS := CGO_ENABLED=0 GOOS=js GOARCH=wasm
BROWSER = $(filter-out ./render/webgl/testdata/,$(sort $(dir $(shell find . -name '*_js.go'; \
	grep -rlE --include='*.go' '^//go:build (.*[^!])?js' .))))
# The tags that leave features out, and the packages with code that is only for such a build.
LEAN := nonetplay,noinspector,nosqlite
LEANER = $(sort $(dir $(shell grep -rlE --include='*.go' '^//go:build (.*[^!])?no(netplay|inspector|sqlite)' ./engine ./games)))

# $(call each-module,COMMAND) runs a command in every module, and stops at the first failure.
each-module = for module in $(MODULES); do (cd $$module && $(1)) || exit 1; done

# Compiles SDL's and GL's bindings by the quick way, and the rest of the engine beside them. See docs/building.md.
WARM := .ci/warm ./games/launcher

# What runs the arm64 tests: nothing, on an arm64 machine.
ARM64_EXEC = $(if $(filter arm64,$(shell go env GOHOSTARCH)),,-exec qemu-aarch64)

# For arm64, and for amd64 from level 3, Go fuses multiplications with additions, which gives other hashes than elsewhere.
NO_FUSING := -gcflags=all=-d=fmahash=qn
ifneq ($(filter arm64 v3 v4,$(GOARCH) $(GOAMD64) $(shell go env GOARCH GOAMD64)),)
export GOFLAGS := $(shell go env GOFLAGS) $(NO_FUSING)
endif
# These packages promise the same bits even where the compiler fuses, so their arm64 tests let it.
FUSED_TEST = CGO_ENABLED=0 GOARCH=arm64 go test -count=1 -vet=off -gcflags=all= $(ARM64_EXEC)

.PHONY: help run dev web new quick test webgl-test lint api cross fuzz soak bench cliffs rebuild profile dist dist-test

# A comment of two hashes is a target's line in the help, with an example of its variables after a semicolon.
help:
	@awk -F ':.*## |; ' '/^## / { printf "%s%s\n", gap, substr($$0, 4); gap = "\n" } \
		/^[a-z-]+:.*## / { printf "  make %-10s %s\n", $$1, $$2; if ($$3) printf "%20s%s\n", "", $$3 }' Makefile

## Play

run: ## Play BountyHunter; ARGS="-players 4"
	@.ci/packages build
	@.ci/play ./games/bountyhunter $(ARGS)

# colonnade dev ends when this make does, even if that is killed.
dev: export COLONNADE_MAKE = $(shell echo $$PPID)
dev: ## Play a game, and keep playing through each edit of its code or the engine's; GAME=swarm ARGS="-entities 1000"
	@.ci/packages build
	@go run ./games/colonnade dev ./games/$(GAME) $(ARGS)

PORT ?= 8080
web: ## Serve BountyHunter on loopback, to play in a browser; GAME=shapewar PORT=8081
	@go run ./games/internal/webpage/serve -port "$(PORT)" "./games/$(GAME)" $(ARGS)

# The folder travels in the environment, where neither make nor the shell reads anything into its name.
unexport DIR
new: export NEW_DIR := $(value DIR)
new: ## Start a game of your own, in a new module; DIR=../mygame
	@[ -z "$$NEW_DIR" ] || .ci/packages build
	@go run ./games/colonnade new -- "$$NEW_DIR"

## Check

quick: ## Run the tests that need no window, browser, second process or race detector
	@[ "$$(go env CGO_ENABLED)" = 0 ] || .ci/packages build
	@$(WARM)
	$(call each-module,go test -short -vet=off -exec "'$(CURDIR)/.ci/guard' --alone" ./...)
	@.ci/left-out

# Results are never taken from the cache, which cannot see the programs that tests build and start. make lint does the vetting.
GO_TEST := go test -count=1 -vet=off -exec "'$(CURDIR)/.ci/guard'"

# The race detector changes how code is inlined and allocates, so its packages also get a short run without it.
# The matches of netplay keep to real time, and are left out under the detector.
test: export CGO_ENABLED := 1
test: ## Run every test, the race detector, and the builds without cgo
	@.ci/packages test
	.ci/scripts_test
	$(call each-module,go mod download)
	@$(WARM)
	@echo go test the packages that the race detector leaves out, and netplay
	@$(GO_TEST) $(REST) ./engine/netplay
	$(GO_TEST) -short $(RACE)
	$(GO_TEST) -race $(RACE)
	cd bench && $(GO_TEST) ./...
	$(GO_TEST) -tags purego $(KERNELS)
	CGO_ENABLED=0 $(GO_TEST) ./render/opengl ./render/sdlaudio
	$(call each-module,CGO_ENABLED=0 go build -o /dev/null ./...)
	CGO_ENABLED=0 GOARCH=arm64 go build ./storage/...
	$(FUSED_TEST) $(KERNELS) ./engine/tween
	$(FUSED_TEST) -run Pinned ./engine/fmath ./engine/path
	$(FOR_JS) go test -count=1 -vet=off -trimpath -exec "env -i 'PATH=$$PATH' '$$(go env GOROOT)/lib/wasm/go_js_wasm_exec'" -run Pinned ./engine/fmath ./engine/tween

webgl-test: ## Run the tests in Chromium, with the slow pixel tests that make test leaves out there; ARGS="-browser.run Light"
	@.ci/packages test
	@$(WARM)
	$(GO_TEST) ./render/webgl -timeout 0 -browser.all $(ARGS)

lint: export CGO_ENABLED := 1
lint: $(LINT) ## Run gofmt, go vet and golangci-lint
	@.ci/packages build
	@$(WARM)
	@files=$$("$$(go env GOROOT)/bin/gofmt" -l .) || exit 1; \
		[ -z "$$files" ] || { echo "gofmt would change:"; echo "$$files"; exit 1; }
	$(call each-module,go vet ./...)
	$(call each-module,CGO_ENABLED=0 go vet ./...)
	CGO_ENABLED=0 GOARCH=arm64 go vet $(KERNELS)
	$(call each-module,"$(CURDIR)/$(LINT)" run ./...)
	go vet $(HIDDEN) && $(LINT) run $(HIDDEN)
	$(FOR_JS) go vet ./render/webgl && $(FOR_JS) $(LINT) run ./render/webgl
	$(FOR_JS) $(LINT) run --tests=false --disable unused $(BROWSER)
	$(LINT) run --build-tags $(LEAN) --tests=false --disable unused $(LEANER)

api: ## Add new exported names and flags to docs/api.txt, which makes them promises
	@.ci/packages build
	@$(WARM)
	go test -count=1 ./docs -run APIKeeps -record

cross: ## Build and vet for Windows and macOS, without cgo
	CGO_ENABLED=0 GOOS=windows GOARCH=amd64 go build -trimpath ./...
	CGO_ENABLED=0 GOOS=windows GOARCH=amd64 go vet -trimpath ./...
	CGO_ENABLED=0 GOOS=darwin GOARCH=arm64 go build -trimpath ./...
	CGO_ENABLED=0 GOOS=darwin GOARCH=arm64 go vet -trimpath ./...

FUZZTIME ?= 5m
fuzz: ## Run every fuzz target, or those whose folder or name matches; FUZZTIME=5m FUZZ=save
	@.ci/packages test
	@$(WARM)
	@.ci/fuzz "$(FUZZTIME)" "$(FUZZ)"

SOAKTIME ?= 1h
soak: export CGO_ENABLED := 1
soak: ## Play each game with restarts, saves and rewinds, and fail if it leaks; SOAKTIME=1h
	@.ci/packages build
	@$(WARM)
	go test -count=1 -v -timeout 0 -run '^TestSoak$$' $(dir $(wildcard ./games/*/soak_test.go)) -soak "$(SOAKTIME)"

## Measure

bench: ## Time Colonnade against sparse sets and other Go libraries, and redraw the charts; ARGS="-n 16384 -run spawn"
	cd bench && go run -tags tiny . -docs ../docs -page README.md -page ../README.md $(ARGS)

cliffs: ## Search for mixtures of ECS calls whose cost grows faster than their work; ARGS="-seed 1000 -mixtures 50"
	go run ./archetype/internal/cliffs $(ARGS)

AGAINST ?= 0681409
rebuild: ## Time a build of the starter after a one-line edit, beside a revision's; AGAINST=HEAD~3 ARGS="-rounds 15"
	@.ci/packages build
	@go run ./games/internal/gobuild/rebuild $(ARGS) "$(AGAINST)"

GAME ?= bountyhunter
profile: ## Profile a game by system and by function; GAME=bountyhunter ARGS="-headless -players 16"
	@.ci/packages build
	@.ci/profile "$(GAME)" $(ARGS)

## Ship

SYSTEMS ?= linux windows web
dist: ## Build archives of the games, in .dist; SYSTEMS="linux windows web" ARGS="-sdl SDL2-2.26.5.tar.gz"
	@$(if $(findstring linux,$(SYSTEMS)),.ci/packages linux)
	@$(if $(findstring windows,$(SYSTEMS)),.ci/packages windows)
	@go run ./games/colonnade dist -o .dist -systems "$(SYSTEMS)" $(ARGS) ./games/bountyhunter ./games/horde ./games/shapewar ./games/swarm

dist-test: dist ## Build them, and play them: on Linux, under Wine and in Chromium
	@.ci/packages dist-test
	go test -count=1 -timeout 30m -tags dist ./games/internal/wine
	go test -count=1 -timeout 30m -tags dist -run Archives ./games/internal/outside
	go test -count=1 -timeout 30m -tags dist -run OnOneHash ./games/internal/released

$(LINT):
	@.ci/packages build
	@echo "Building golangci-lint $(LINT_VERSION), which takes a few minutes the first time"
	GOBIN="$(CURDIR)/$(@D)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)
