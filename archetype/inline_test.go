package archetype_test

import (
	"regexp"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype/internal/storetest"
)

func TestLoopsAndLookUpsAreInlined(t *testing.T) {
	// A loop makes some calls once a chunk, and Get calls its slow path through a register.
	allowed := regexp.MustCompile(`\(\*cursor\)\.(begin|next|end)\(SB\)$|\.(load|Columns|Warm|prefetchGroup)\(SB\)$|^hotGet(Many)? \(?\w+\)?$`)
	if n := storetest.CheckInlined(t, allowed, []string{"build"}, "./testdata/hot"); n != 9 {
		t.Errorf("found %d hot functions, want 9", n)
	}
}
