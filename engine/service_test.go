package engine_test

import (
	"slices"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

func TestAServiceIsSharedByBothWorldsAndNeverRewound(t *testing.T) {
	app := engine.New(engine.Options{})
	app.Add(engine.Update, func(s *engine.System) func() {
		runs := engine.Service[int](s)
		return func() { *runs++ }
	})
	var before engine.Snapshot
	for _, err := range []error{before.Take(app), app.Tick(), before.Restore(app), app.Tick()} {
		if err != nil {
			t.Fatal(err)
		}
	}
	if runs := *engine.Service[int](app.View()); runs != 2 {
		t.Errorf("the service counts %d runs", runs)
	}
}

func TestAnAttachmentNamesThePartsOfItsHash(t *testing.T) {
	app := engine.New(engine.Options{})
	want := []archetype.Digest{{Name: "one", Sum: 1}, {Name: "two", Sum: 2}}
	engine.Attach(app, "pair", func(*int) {}, func(*int) {})
	engine.SetHashParts(app, "pair", func(parts []archetype.Digest) []archetype.Digest { return append(parts, want...) })
	for _, hashes := range []func() ([]archetype.Digest, error){app.Hashes, app.QuickHashes} {
		parts, err := hashes()
		if err != nil || !slices.Equal(parts[len(parts)-2:], want) {
			t.Errorf("the parts are %v, with the error %v", parts, err)
		}
	}
}
