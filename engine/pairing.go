package engine

import (
	"cmp"
	"slices"

	"github.com/colonnade-engine/colonnade/engine/internal/key"
)

// Each system has state of its own in a save, such as its locals and random numbers, which is stored under the
// system's id: a name, and an ordinal among the systems of that name. Systems may have been added, moved or renamed
// since the save was written, so this file works out which of today's systems each saved one has become.
//
// An identity is an id and a symbol, which is the full name of the set-up function, or empty if that is unknown.
// One identity mayBe another if they have the same name, and are not known to have different symbols. Namesakes are
// systems of one name. A saved system's heirs are the app's systems that may get its state.

// pairing is the work of matching a file's systems to the simulation's.
type pairing struct {
	app      *App
	saved    []identity                // in the order of their ordinals
	unpaired []*System                 // the app's that have no saved system yet, in the order of adding
	present  map[key.System]key.System // the result so far: from each saved id to the id in the app
}

// pairSystems decides which of the simulation's systems gets the state of each system in a file. It maps
// each saved id to its present one. A system that the game no longer has gets an id that no system has.
func (a *App) pairSystems(saved []identity) map[key.System]key.System {
	slices.SortStableFunc(saved, func(a, b identity) int { return cmp.Compare(a.id.Ordinal, b.id.Ordinal) })
	p := pairing{app: a, saved: saved, unpaired: slices.Clone(a.sim.systems), present: map[key.System]key.System{}}

	// The surest rule comes first. The first system of every app is the engine's move, which no game can rename.
	p.pairWhere(func(old identity, s *System) bool { return s == a.sim.systems[0] && s.id == old.id })
	p.pairRenamed()
	p.pairWhere(func(old identity, s *System) bool { return old.symbol != "" && s.symbol == old.symbol })
	p.pairWhere(func(old identity, s *System) bool { return s.id == old.id && s.mayBe(old) })
	// A function keeps its state when it moves to another package, as package main does in a test binary.
	p.pairWhere(func(old identity, s *System) bool { return s.id.Name == old.id.Name })

	for _, old := range saved {
		// A removed system's id may now belong to another system, which must not get its state.
		if !p.isPaired(old) && a.sim.hasSystem(old.id) {
			p.present[old.id] = key.System{Name: "the former " + old.describe(), Ordinal: old.id.Ordinal}
		}
	}
	return p.present
}

func (p *pairing) isPaired(old identity) bool {
	_, paired := p.present[old.id]
	return paired
}

func (p *pairing) pair(old identity, s *System) {
	p.present[old.id] = s.id
	p.unpaired = filter(p.unpaired, func(other *System) bool { return other != s })
}

// pairWhere gives each saved system that is still unpaired the first unpaired system that matches it.
func (p *pairing) pairWhere(matches func(old identity, s *System) bool) {
	for _, old := range p.saved {
		i := slices.IndexFunc(p.unpaired, func(s *System) bool { return matches(old, s) })
		if i >= 0 && !p.isPaired(old) {
			p.pair(old, p.unpaired[i])
		}
	}
}

// pairRenamed follows the game's calls of [App.Renamed]. Renaming one of several namesakes changes the ordinals of
// the others, so it pairs all the namesakes together.
func (p *pairing) pairRenamed() {
	for _, old := range p.saved {
		heirs, _ := p.heirsOf(old)
		if p.isPaired(old) || len(heirs) == 0 {
			continue
		}
		p.pairNamesakes(filter(p.saved, func(other identity) bool { return other.mayBe(old) && !p.isPaired(other) }))
	}
}

// pairNamesakes pairs the saved systems of one name, some of which have been renamed.
func (p *pairing) pairNamesakes(namesakes []identity) {
	var renamed []*System // by a renaming that does not say which of the namesakes it means
	for _, old := range namesakes {
		heirs, numbered := p.heirsOf(old)
		if numbered && len(heirs) > 0 {
			p.pair(old, heirs[0])
		} else {
			renamed = append(renamed, heirs...)
		}
	}

	// The rest are taken to have kept their order of adding. If the game has gained some, those are the last under the old name.
	rest := filter(namesakes, func(old identity) bool { return !p.isPaired(old) })
	heirs := filter(p.unpaired, func(s *System) bool { return s.mayBe(namesakes[0]) || slices.Contains(renamed, s) })
	for i := len(heirs) - 1; i >= 0 && len(heirs) > len(rest); i-- {
		if !slices.Contains(renamed, heirs[i]) {
			heirs = slices.Delete(heirs, i, i+1)
		}
	}
	for i := range min(len(rest), len(heirs)) {
		p.pair(rest[i], heirs[i])
	}
}

// heirsOf returns the unpaired systems that a saved system has been renamed to. numbered reports
// whether a renaming has picked that system out by its ordinal.
func (p *pairing) heirsOf(old identity) (heirs []*System, numbered bool) {
	name, numbered := p.app.renamedTo(old)
	heirs = systemsCalled(p.unpaired, name)
	if numbered && !p.app.sim.hasSystem(old.id) { // the old id is gone from the app, so the renaming surely applies
		return heirs, true
	}
	// If the file has a system under its new name, then the file was written after the renaming.
	isNew := func(s *System) bool {
		return !slices.ContainsFunc(p.saved, func(other identity) bool { return other.id == s.id && other.mayBe(s.identity) })
	}
	return filter(heirs, isNew), numbered
}

// renamedTo follows the renamings from a saved system, and returns the last name, or "" if none applies.
// A renaming of "steer#2" takes precedence over one of "steer", and sets numbered.
func (a *App) renamedTo(old identity) (name string, numbered bool) {
	picksOut := func(r rename) bool { return ordinalSuffix.MatchString(r.old) && old.wasCalled(r.old) }
	for i, r := range a.renames {
		overruled := !picksOut(r) && slices.ContainsFunc(a.renames[i+1:], picksOut)
		if !old.wasCalled(r.old) || overruled {
			continue
		}
		numbered = numbered || picksOut(r)
		name = r.present

		// Go on under the new name, which a later renaming may rename again.
		id := key.ParseSystem(name)
		if !numbered {
			id.Ordinal = old.id.Ordinal
		}
		old = identity{id: id, symbol: id.Name}
	}
	return name, numbered
}
