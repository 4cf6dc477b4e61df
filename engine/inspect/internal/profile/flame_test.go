package profile

import (
	"encoding/json"
	"testing"

	"github.com/google/pprof/profile"
)

func TestASystemsFlameLeavesOutTheScheduler(t *testing.T) {
	sample := func(nanos int64, system []string, stack ...string) *profile.Sample {
		s := &profile.Sample{Value: []int64{1, nanos}, Label: map[string][]string{"system": system}}
		for _, name := range stack {
			s.Location = append(s.Location, &profile.Location{Line: []profile.Line{{Function: &profile.Function{Name: name}}}})
		}
		return s
	}
	got, err := json.Marshal(tree(&profile.Profile{Sample: []*profile.Sample{
		sample(1, []string{"die"}, "main.die[a/b.C]", "x/engine.(*System).perform", "x/engine.(*App).step", "main.main"),
		sample(2, []string{"die"}, "x/archetype.apply", "x/engine.(*App).step", "main.main"),
		sample(4, nil, "runtime.gc"),
	}}))
	const want = `{"name":"all","nanos":7,"children":[` +
		`{"name":"die","nanos":3,"children":[{"name":"archetype.apply","nanos":2},{"name":"main.die","nanos":1}]},` +
		`{"name":"outside systems","nanos":4,"children":[{"name":"runtime.gc","nanos":4}]}]}`
	if err != nil || string(got) != want {
		t.Errorf("got %s, %v", got, err)
	}
}
