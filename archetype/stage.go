package archetype

import (
	"context"
	"slices"
)

// Stage is for schedulers; games do not need it. A stage is one system's view of a world: a [Scope] in which the system
// makes its accessors (handles, queries and spawners), with its own queue of structural changes. Queues are applied in
// the order in which their stages were made, and the world's own queue comes last.
type Stage struct{ inner scope }

// NewStage returns a stage. The key must be unique in the world: snapshots store the state of the stage's queries
// under it. The name is for messages.
func NewStage(w *World, key, name string) *Stage {
	s := &Stage{scope{world: w, ownQueue: queue{world: w}, key: key, name: name}}
	s.inner.stage = s

	// Clip makes Insert copy the list, which applyQueues may be walking.
	w.scopes = slices.Insert(slices.Clip(w.scopes), len(w.scopes)-1, &s.inner)
	return s
}

// NewReadOnlyStage returns a stage that refuses every accessor that can write. All
// components of its queries count as [Read]. It leaves no trace in hashes or
// snapshots, and after a restore its [Changed] and [Added] queries report everything.
func NewReadOnlyStage(w *World, name string) *Stage {
	return &Stage{scope{world: w, ownQueue: queue{world: w}, name: name, readOnly: true}}
}

func (s *Stage) scope() *scope { return &s.inner }

// Seal makes it a panic to create further accessors in the stage. The stage's owner can then reach only what the
// existing accessors reach.
func (s *Stage) Seal() { s.inner.sealed = true }

// Despawn is [World.Despawn] through this stage's queue.
func (s *Stage) Despawn(e Entity) bool { return s.inner.requireWritable("Despawn", e).despawn(e) }

// DespawnAll is [World.DespawnAll] through this stage's queue.
func (s *Stage) DespawnAll(q Query) { s.inner.requireWritable("DespawnAll", Entity{}).despawnAll(q) }

// Disable is [World.Disable] through this stage's queue.
func (s *Stage) Disable(e Entity) bool {
	return s.inner.requireWritable("Disable", e).setDisabled(e, s.inner.world.entities, true)
}

// Enable is [World.Enable] through this stage's queue.
func (s *Stage) Enable(e Entity) bool {
	return s.inner.requireWritable("Enable", e).setDisabled(e, s.inner.world.entities, false)
}

// Pair joins the two stages that one system has in two worlds. While either stage is in a parallel loop,
// both refuse structural changes and new accessors.
func (s *Stage) Pair(other *Stage) {
	s.inner.paired = &other.inner
	other.inner.paired = &s.inner
}

// InParallel reports whether one of the stage's queries is in a parallel loop.
func (s *Stage) InParallel() bool { return s.inner.parallel }

// SetLabels gives the profiler labels in ctx to the goroutines that help with the stage's parallel loops.
func (s *Stage) SetLabels(ctx context.Context) { s.inner.labels = ctx }
