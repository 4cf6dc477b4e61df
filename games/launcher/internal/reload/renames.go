//go:build !js

package reload

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/colonnade-engine/colonnade/engine"
)

// This file recognises a system that has been renamed, so that it keeps its local values and its random numbers.

// describeSystems returns what each of the simulation's systems does, by its name.
func describeSystems(schedule engine.Schedule) map[string]string {
	described := map[string]string{}
	for _, s := range schedule {
		isClosure := strings.HasPrefix(s.Name, "the system at ") // its name is its line, and its state goes by its number
		if s.Simulated && !isClosure {
			described[s.Name] += fmt.Sprintln(s.Phase, s.Reads, s.Writes)
		}
	}
	return described
}

type renaming struct{ old, current string }

// renamedSystems pairs a system that has gone with one that is new, if they have the same description and no other
// such system has it.
func renamedSystems(before, now map[string]string) (renamed []renaming) {
	gone := onlyIn(before, now)
	added := onlyIn(now, before)
	for _, description := range slices.Sorted(maps.Keys(gone)) {
		if len(gone[description]) == 1 && len(added[description]) == 1 {
			renamed = append(renamed, renaming{old: gone[description][0], current: added[description][0]})
		}
	}
	return renamed
}

// onlyIn returns the names of the systems that others lacks, by their descriptions.
func onlyIn(systems, others map[string]string) map[string][]string {
	names := map[string][]string{}
	for name, description := range systems {
		if _, shared := others[name]; !shared {
			names[description] = append(names[description], name)
		}
	}
	return names
}
