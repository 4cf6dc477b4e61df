package engine

import (
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/colonnade-engine/colonnade/engine/internal/key"
)

// A system's id is a name, and an ordinal among the systems of that name in the order of adding: "steer", "steer#2".
// Its state is stored under that id. This file says which spellings a game may use for a system, and how a file
// records the function behind each id.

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

// describe names the system in a message, with its package if that is known.
func (i identity) describe() string {
	if i.symbol == "" {
		return i.id.Name
	}
	return path.Base(i.symbol)
}

// mayBe reports whether two systems have one name, and are not known to have different functions.
func (i identity) mayBe(other identity) bool {
	return i.id.Name == other.id.Name && (i.symbol == other.symbol || i.symbol == "" || other.symbol == "")
}

// ordinalSuffix matches the end of a name that picks one of several systems, as "steer#1" does.
var ordinalSuffix = regexp.MustCompile(`#[0-9]+$`)

// hasName reports whether a name is the system's own or its function's, with or without the package and the ordinal.
func (i identity) hasName(name string) bool {
	spellings := []string{i.id.Name}
	if i.symbol != "" {
		spellings = append(spellings, i.symbol, path.Base(i.symbol), withoutPackage(i.symbol))
	}
	unnumbered := strings.TrimSuffix(name, "#"+strconv.Itoa(i.id.Ordinal))
	return name != "" && slices.ContainsFunc(spellings, func(spelling string) bool {
		const typeArguments = "[...]" // the runtime does not spell them out
		return name == spelling || unnumbered == spelling || unnumbered == strings.ReplaceAll(spelling, typeArguments, "")
	})
}

// wasCalled reports whether a renaming (see [App.Renamed]) from that name applies to a saved system.
func (i identity) wasCalled(name string) bool {
	// The package is ignored in three cases. Without a symbol there is none to compare. A symbol that equals the id's
	// name comes from an earlier renaming (see renamedTo). And package main goes by its path in a test binary.
	anyPackage := i.symbol == "" || i.symbol == i.id.Name || strings.HasPrefix(name, "main.")
	return i.hasName(name) || anyPackage && i.hasName(withoutPackage(name))
}

// systemsCalled returns the systems that a renaming to that name may mean. It ignores the name's package only if it must.
func systemsCalled(systems []*System, name string) []*System {
	if found := filter(systems, func(s *System) bool { return s.hasName(name) }); len(found) > 0 {
		return found
	}
	return filter(systems, func(s *System) bool { return s.hasName(withoutPackage(name)) })
}
