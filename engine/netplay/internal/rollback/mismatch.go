package rollback

import (
	"fmt"
	"slices"
	"strings"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine/netplay/internal/wire"
)

// mismatch returns an error if a guest's app differs from the host's in its settings, its systems or its initial state.
func mismatch(host, guest *wire.Ready) error {
	if err := buildMismatch(host, guest); err != nil {
		return err
	}
	if parts := archetype.Differences(host.Parts, guest.Parts); len(parts) > 0 {
		return fmt.Errorf("the versions of the game differ: their first states differ in %s", strings.Join(parts, ", "))
	}
	return nil
}

// buildMismatch is mismatch without the state.
func buildMismatch(host, guest *wire.Ready) error {
	if err := settingsMismatch(host.Settings, guest.Settings); err != nil {
		return err
	}
	if !slices.Equal(host.Systems, guest.Systems) {
		ours, theirs := firstDifference(host.Systems, guest.Systems)
		return fmt.Errorf("the versions of the game differ: the host runs %s where the guest runs %s", ours, theirs)
	}
	return nil
}

// firstDifference quotes the first items that differ in two unequal lists. If only one list
// has an item there that the other lacks, the result for the other list is "nothing".
func firstDifference(a, b []string) (inA, inB string) {
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a = a[1:]
		b = b[1:]
	}
	onlyInA := len(a) > 0 && !slices.Contains(b, a[0])
	onlyInB := len(b) > 0 && !slices.Contains(a, b[0])
	quote := func(item string) string { return fmt.Sprintf("%.150q", item) }
	switch {
	case onlyInA && !onlyInB:
		return quote(a[0]), "nothing"
	case onlyInB && !onlyInA:
		return "nothing", quote(b[0])
	}
	return quote(a[0]), quote(b[0])
}
