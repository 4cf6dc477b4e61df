package newgame

// makefile is the new module's Makefile. It exists because a go.mod cannot hold flags for the compiler.
const makefile = `# For arm64, and for amd64 from level 3, Go fuses multiplications with additions. The game would then compute
# differently from its other builds, and could share no match or replay with them. These targets turn fusing off.
ifneq ($(filter arm64 v3 v4,$(GOARCH) $(GOAMD64) $(shell go env GOARCH GOAMD64)),)
export GOFLAGS := $(shell go env GOFLAGS) -gcflags=all=-d=fmahash=qn
endif

.PHONY: run build test

run:
	go run . $(ARGS)

build:
	go build .

test:
	go test ./...
`

// firstCommands returns the lines that play and test a new game, on a machine of the given architecture.
func firstCommands(architecture string) string {
	if architecture == "arm64" {
		return "make run\n  make test"
	}
	return "go run .\n  go test"
}
