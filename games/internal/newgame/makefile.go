package newgame

// makefile is the new module's Makefile. It exists because a go.mod cannot hold flags for the compiler.
const makefile = `# For arm64, and for amd64 from level 3, Go fuses multiplications with additions. The game would then compute
# differently from its other builds, and could share no match or replay with them. These targets turn fusing off.
ifneq ($(filter arm64 v3 v4,$(GOARCH) $(GOAMD64) $(shell go env GOARCH GOAMD64)),)
export GOFLAGS := $(shell go env GOFLAGS) -gcflags=all=-d=fmahash=qn
endif

.PHONY: run dev build test warm

run: warm
	go run . $(ARGS)

# Plays the game, and keeps playing through each edit. The variable lets it end with this make, even if that is killed.
dev: export COLONNADE_MAKE = $(shell echo $$PPID)
dev:
	go tool colonnade dev $(ARGS)

build: warm
	go build .

test:
	@go tool colonnade warm ./...
	go test ./...

# The first build is much quicker this way, and shows its progress. Later go commands use what it has compiled.
warm:
	@go tool colonnade warm .
`

// firstCommands returns the lines that play and test a new game, on the given system. Each is quick as a first build.
func firstCommands(system string) string {
	if system == "windows" { // it seldom has make
		return "go tool colonnade dev\n  go test"
	}
	return "make dev\n  make test"
}
