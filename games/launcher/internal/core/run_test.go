package core

import (
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/storage/testdata/allocs"
)

func TestAStepWithoutWarningsDoesNotAllocate(t *testing.T) {
	steps := 0
	r := (&Program{Features: []Feature{{}, {Stepped: func(*Run) { steps++ }}}}).newRun(t.Context(), nil)
	r.App = engine.New(engine.Options{Workers: 1})
	if n := allocs.PerRun(100, r.afterStep); n != 0 || steps == 0 {
		t.Errorf("%v allocations in each of %d steps", n, steps)
	}
}

func TestReadingEventsDoesNotAllocate(t *testing.T) {
	type request struct{ Slot string }
	view := engine.New(engine.Options{Workers: 1}).View()
	read := SourceOf(func(e request) string { return e.Slot })(view)
	send := SinkOf(func(slot string) request { return request{Slot: slot} })(view)
	send("a")
	send("b")
	if got := read(); len(got) != 2 || got[0] != "a" || got[1] != "b" {
		t.Errorf("got %q", got)
	}
	if n := allocs.PerRun(100, func() { _ = read() }); n != 0 || len(read()) != 0 {
		t.Errorf("%v allocations", n)
	}
}
