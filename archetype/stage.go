package archetype

import (
	"context"
	"slices"
)

// Stage is for schedulers; games do not need it. It is a scope with a queue of its own, for one
// system. Queues are applied in the order in which their stages were made, and the world's last.
type Stage struct{ own scope }

// NewStage returns a stage. The key names what its queries remember, in snapshots,
// and must be unique in the world. The name is for messages.
func NewStage(w *World, key, name string) *Stage {
	s := &Stage{scope{world: w, own: queue{world: w}, key: key, name: name}}
	w.scopes = slices.Insert(slices.Clip(w.scopes), len(w.scopes)-1, &s.own) // the old list may be being applied
	return s
}

// NewReadOnlyStage returns a stage that refuses every handle that can write. All
// components of its queries count as [Read]. It leaves no trace in hashes or
// snapshots, and after a restore its [Changed] and [Added] queries report everything.
func NewReadOnlyStage(w *World, name string) *Stage {
	return &Stage{scope{world: w, own: queue{world: w}, name: name, readOnly: true}}
}

func (s *Stage) scope() *scope { return &s.own }

// Seal refuses further handles, so that those made so far are all that the
// stage's owner can reach.
func (s *Stage) Seal() { s.own.sealed = true }

// Despawn is [World.Despawn] through this stage's queue.
func (s *Stage) Despawn(e Entity) bool { return s.own.writer("Despawn", e).despawn(e) }

// DespawnAll is [World.DespawnAll] through this stage's queue.
func (s *Stage) DespawnAll(q Query) { s.own.writer("DespawnAll", Entity{}).despawnAll(q) }

// Disable is [World.Disable] through this stage's queue.
func (s *Stage) Disable(e Entity) bool {
	return s.own.writer("Disable", e).turn(e, s.own.world.entities, true)
}

// Enable is [World.Enable] through this stage's queue.
func (s *Stage) Enable(e Entity) bool {
	return s.own.writer("Enable", e).turn(e, s.own.world.entities, false)
}

// Pair joins two stages that one system has in two worlds, so that the rules of a parallel
// loop in either hold for both.
func (s *Stage) Pair(other *Stage) { s.own.twin, other.own.twin = &other.own, &s.own }

// InParallel reports whether one of the stage's queries is in a parallel loop.
func (s *Stage) InParallel() bool { return s.own.parallel }

// SetLabels gives the profiler labels in ctx to the goroutines that help with the stage's parallel loops.
func (s *Stage) SetLabels(ctx context.Context) { s.own.labels = ctx }
