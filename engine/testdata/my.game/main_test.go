package main

import (
	"os"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/enginetest"
)

func TestReadWhatTheProgramWrote(t *testing.T) {
	data, err := os.ReadFile(os.Getenv("SNAPSHOT"))
	check(err)
	played, loaded := enginetest.New(t, build()), enginetest.New(t, build())
	played.Step(1)
	var snapshot engine.Snapshot
	losses, err := snapshot.Decode(loaded.App, data)
	check(err)
	check(snapshot.Restore(loaded.App))
	if losses != nil || loaded.Hash() != played.Hash() {
		t.Fatalf("the hash is %v, want %v; lost: %q", loaded.Hash(), played.Hash(), losses)
	}
}
