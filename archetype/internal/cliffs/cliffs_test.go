package main

import (
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/archetype"
)

// hashesAfter plays a mixture in a small world, and validates that world.
func hashesAfter(t *testing.T, m mixture) []archetype.Digest {
	t.Helper()
	s := newScene(m, 300)
	s.play()
	if err := s.world.Validate(); err != nil {
		t.Fatalf("-mix %v: %v", m, err)
	}
	digests, err := archetype.Hashes(s.world)
	if err != nil {
		t.Fatalf("-mix %v: %v", m, err)
	}
	return digests
}

func TestMixturesLeaveValidWorldsAndCanBeRepeatedByName(t *testing.T) {
	used := map[string]bool{}
	for seed := range uint64(150) {
		m := randomMixture(seed)
		named, err := parseMixture(m.String())
		if err != nil {
			t.Fatal(err)
		}
		if !slices.Equal(hashesAfter(t, m), hashesAfter(t, named)) {
			t.Fatalf("-mix %v gives two results", m)
		}
		for _, each := range m {
			used[each.name] = true
		}
	}
	if len(used) != len(ingredients) {
		t.Fatalf("the mixtures use %d names, and there are %d ingredients", len(used), len(ingredients))
	}
}

func TestOnlyFastGrowthAboveTheNoiseIsACliff(t *testing.T) {
	s := search{entities: 10_000, limit: 4}
	for _, c := range []struct {
		small, large time.Duration
		cliff        bool
	}{
		{10 * time.Millisecond, time.Second, true},
		{10 * time.Millisecond, 300 * time.Millisecond, false},
		{10 * time.Microsecond, time.Millisecond, false},
	} {
		if got := s.isCliff(measurement{small: c.small, large: c.large}); got != c.cliff {
			t.Errorf("%v, then %v: a cliff is %v, want %v", c.small, c.large, got, c.cliff)
		}
	}
}

func TestBadArgumentsAreNamed(t *testing.T) {
	for args, want := range map[string]string{"-mix chain,nothing": `"nothing"`, "-n 5": "-n is 5"} {
		if err := run(strings.Fields(args), io.Discard); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want an error with %s", args, err, want)
		}
	}
}
