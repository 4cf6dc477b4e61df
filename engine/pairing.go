package engine

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/colonnade-engine/colonnade/engine/internal/key"
)

// Each system has state of its own in a save, such as its locals and random numbers, which is stored under the
// system's id: a name, and an ordinal among the systems of that name. Systems may have been added, moved or renamed
// since the save was written, so this file works out which of today's systems each saved one has become.

// identity is all that tells one system from another, in an app or in a file.
type identity struct {
	id key.System

	// symbol is the full name of the set-up function. It tells enemies.Spawn from coins.Spawn, whose ids differ only
	// by the order of adding. It is empty for a closure, for a Named system, and in a file from the engine's first
	// release.
	symbol string
}

// encodeSymbols lists the symbols of some systems, for a file: a line for each, with the id, a tab and the symbol.
func encodeSymbols(systems []*System) string {
	var lines strings.Builder
	for _, s := range systems {
		if s.symbol != "" {
			lines.WriteString(s.id.String() + "\t" + s.symbol + "\n")
		}
	}
	return lines.String()
}

func decodeSymbols(lines string) map[key.System]string {
	symbols := map[key.System]string{}
	for line := range strings.Lines(lines) {
		id, symbol, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "\t")
		symbols[key.ParseSystem(id)] = symbol
	}
	return symbols
}

// pairSystems decides which of the simulation's systems gets the state of each system in a file. It maps
// each saved id to its present one. A system that the game no longer has gets an id that no system has.
func (a *App) pairSystems(saved []identity) map[key.System]key.System {
	slices.SortStableFunc(saved, func(a, b identity) int { return cmp.Compare(a.id.Ordinal, b.id.Ordinal) })
	present := map[key.System]key.System{}
	unpaired := slices.Clone(a.sim.systems)

	// The surest rule comes first. Each returns the systems that old may have become.
	rules := []func(old identity) []*System{
		func(old identity) []*System { // the same function
			return filter(unpaired, func(s *System) bool { return old.symbol != "" && s.symbol == old.symbol })
		},
		func(old identity) []*System { // the same id, where there are no symbols to compare
			return filter(unpaired, func(s *System) bool { return s.id == old.id && (old.symbol == "" || s.symbol == "") })
		},
		func(old identity) []*System { // a declared renaming
			return systemsCalled(unpaired, a.renamedTo(old))
		},
		func(old identity) []*System { // the same name in another package, as in a test binary
			return filter(unpaired, func(s *System) bool { return s.id.Name == old.id.Name })
		},
	}
	for _, candidatesFor := range rules {
		for _, old := range saved {
			if _, paired := present[old.id]; paired {
				continue
			}
			if candidates := candidatesFor(old); len(candidates) > 0 {
				present[old.id] = candidates[0].id
				unpaired = filter(unpaired, func(s *System) bool { return s != candidates[0] })
			}
		}
	}

	for _, old := range saved {
		// A removed system's id may now belong to another system, which must not get its state.
		if _, paired := present[old.id]; !paired && a.sim.hasSystem(old.id) {
			present[old.id] = key.System{Name: "the former " + old.describe(), Ordinal: old.id.Ordinal}
		}
	}
	return present
}

func (i identity) describe() string {
	if i.symbol == "" {
		return i.id.Name
	}
	return path.Base(i.symbol)
}

// renamedTo follows the renamings from a saved system, and returns the last name, or "" if none applies.
func (a *App) renamedTo(old identity) (name string) {
	for _, r := range a.renames {
		if !old.wasCalled(r.old) {
			continue
		}
		name = r.present
		old = identity{id: key.ParseSystem(name), symbol: name}
	}
	return name
}

// wasCalled reports whether a renaming from that name applies to a saved system.
func (i identity) wasCalled(name string) bool {
	// Without a symbol there is no package to compare, and package main goes by its path in a test binary.
	anyPackage := i.symbol == "" || i.symbol == i.id.Name || strings.HasPrefix(name, "main.")
	return i.hasName(name) || anyPackage && i.hasName(withoutPackage(name))
}

// hasName reports whether a name is the system's id, with or without its ordinal, or its function's symbol.
func (i identity) hasName(name string) bool {
	spellings := []string{i.id.String(), i.id.Name}
	if i.symbol != "" {
		spellings = append(spellings, i.symbol, path.Base(i.symbol), withoutPackage(i.symbol))
	}
	return name != "" && slices.ContainsFunc(spellings, func(spelling string) bool {
		const typeArguments = "[...]" // the runtime does not spell them out
		return name == strings.ReplaceAll(spelling, typeArguments, "") || name == spelling
	})
}

// systemsCalled returns the systems that a renaming to that name may mean. It ignores the name's package only if it must.
func systemsCalled(systems []*System, name string) []*System {
	if found := filter(systems, func(s *System) bool { return s.hasName(name) }); len(found) > 0 {
		return found
	}
	return filter(systems, func(s *System) bool { return s.hasName(withoutPackage(name)) })
}
