package engine

import (
	"fmt"
	"iter"
	"maps"
	"path"
	"reflect"
	"slices"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine/internal/key"
)

// This file looks for likely mistakes in a game: components that cannot be saved, and data that is used in the wrong
// one of the app's two worlds, the simulation (sim) and the presentation (view). Checked mode, a slow mode for
// debugging, looks after each phase; see [App.SetChecked].

// warnOnce adds to [App.Warnings], unless the same has been said before.
func (a *App) warnOnce(format string, args ...any) {
	warning := fmt.Sprintf(format, args...)
	if !slices.Contains(a.schedule.warned, warning) {
		a.schedule.warned = append(a.schedule.warned, warning)
		a.warnings = append(a.warnings, warning)
	}
}

// census counts the occupied tables of both worlds, and the resources and event types that have a writer. While the
// counts stay the same, a new mistake is unlikely, so the search is skipped.
type census struct{ tables, writers int }

// lookForMistakes is the part of checked mode that follows each phase.
func (a *App) lookForMistakes() {
	now := census{
		tables:  len(a.sim.occupiedTables()) + len(a.view.occupiedTables()),
		writers: len(a.sim.written) + len(a.view.written),
	}
	if now == a.schedule.examined {
		return
	}
	a.schedule.examined = now
	a.warnOfUndeclaredComponents()
	a.warnOfMistakenWorlds()
}

// occupiedTables returns the tables that have entities. A table holds the entities that have one set of components.
func (w *World) occupiedTables() []archetype.Table {
	return slices.DeleteFunc(archetype.DynamicOf(w).Tables(), func(t archetype.Table) bool { return t.Len() == 0 })
}

// componentsInUse lists the types that some entity of the world has.
func (w *World) componentsInUse() (used []archetype.ComponentInfo) {
	for _, table := range w.occupiedTables() {
		for _, c := range table.Components() {
			if !slices.Contains(used, c) {
				used = append(used, c)
			}
		}
	}
	return used
}

// warnOfUndeclaredComponents reports the components that would make a save fail, before a player tries to save.
func (a *App) warnOfUndeclaredComponents() {
	declared := archetype.Declared(a.sim.World)
	for _, c := range a.sim.componentsInUse() {
		if declared[c.Name] == nil {
			a.warnOnce("engine: the game cannot be saved while an entity has the component %v, because no system of the simulation names that type; "+
				"declare it before the app starts, with archetype.Of[%[1]v](app.Sim())", c.Type)
		}
	}
}

// warnOfMistakenWorlds reports what has no effect because it is in the wrong world.
func (a *App) warnOfMistakenWorlds() {
	for s, k := range a.view.futileReads(a.sim) {
		a.warnOnce("engine: checked mode: %s reads the presentation's %s, which only the simulation writes; pass s.Sim() in place of s",
			s.name, shorten(k.String()))
	}
	for s, k := range a.sim.futileReads(a.view) {
		a.warnOnce("engine: checked mode: %s reads the simulation's %s, which only the presentation writes; "+
			"send the simulation a command, with s.Command and engine.CommandsOf", s.name, shorten(k.String()))
	}
	for _, c := range a.view.componentsInUse() {
		if needsASystem(c.Type) && a.view.userOf(c.Type) == nil && a.sim.userOf(c.Type) != nil {
			a.warnOnce("engine: checked mode: an entity of the presentation has the component %v, but %s acts on that only in the simulation; "+
				"spawn the entity there, or add a Draw system that uses the component", c.Type, a.sim.userOf(c.Type).name)
		}
	}
}

// futileReads finds the systems of w that read a resource or an event type which is written only in the other world.
// It yields each with the key of what it reads. A system that reads the other world's as well is left out.
func (w *World) futileReads(other *World) iter.Seq2[*System, key.Key] {
	return func(yield func(*System, key.Key) bool) {
		for _, k := range slices.SortedFunc(maps.Keys(w.readers), compareKeys) {
			optional := k == keyOf(key.Events, reflect.TypeFor[Teleported]()) // the renderer reads it in each world, in case a game sends it
			if w.written[k] || !other.written[k] || optional {
				continue
			}
			for _, s := range w.readers[k] {
				readsOfOtherWorld, _ := s.otherWorld.Access()
				readsBoth := slices.Contains(readsOfOtherWorld, k.String())
				if !readsBoth && !yield(s, k) {
					return
				}
			}
		}
	}
}

// userOf returns the first of w's systems that reads or writes the component type t there, or nil.
func (w *World) userOf(t reflect.Type) *System {
	for _, c := range archetype.DynamicOf(w).Components() {
		if c.Type != t {
			continue
		}
		for _, s := range w.systems {
			reads, writes := s.stage.Access()
			if slices.Contains(reads, c.Name) || slices.Contains(writes, c.Name) {
				return s
			}
		}
	}
	return nil
}

// needsASystem reports whether a component is one of the engine's own that do nothing until a system acts on them, such
// as a velocity or a body. A game's own component may serve only to filter queries, which leaves no trace in a system's access.
func needsASystem(t reflect.Type) bool {
	enginePath := reflect.TypeFor[Velocity]().PkgPath()
	isPhysics := t.PkgPath() == path.Join(path.Dir(enginePath), "physics")
	return isPhysics || t == reflect.TypeFor[Velocity]() || t == reflect.TypeFor[Spin]()
}
