package engine

import (
	"context"
	"runtime/pprof"
)

// SetLabels tells the app which profiler labels its caller has, such as the ctx of [pprof.Do]. Each system's samples
// then carry those labels beside "system" and "phase", and the calling goroutine gets them back after each tick and
// frame. Without this call, that goroutine is left with no labels, because Go has no way to read them.
//
// Call SetLabels outside systems. It allocates, so call it when the labels change and not in every tick.
//
// It is for a program that runs an app under labels of its own; games do not need it.
func (a *App) SetLabels(ctx context.Context) {
	if a.running {
		misuse("SetLabels", "inside a system", "labels change only while none runs", "call it between ticks")
	}
	a.schedule.labels = ctx
	for _, g := range a.schedule.groups {
		g.deriveLabels(ctx)
		for _, s := range g.systems {
			if s.stage != nil { // a system that has not been set up yet derives its labels during set-up
				s.deriveLabels()
			}
		}
	}
}

// deriveLabels adds "phase" to the caller's labels. A group is the systems of one phase or one change of state.
func (g *group) deriveLabels(caller context.Context) {
	g.labels = pprof.WithLabels(caller, pprof.Labels("phase", g.name))
}

// deriveLabels adds "system" to the group's labels, and passes the result to the system's stages, which are its
// access to each of the app's two worlds.
func (s *System) deriveLabels() {
	s.labels = pprof.WithLabels(s.group.labels, pprof.Labels("system", s.name))
	s.stage.SetLabels(s.labels)
	s.otherWorld.SetLabels(s.labels)
}

// applyLabels makes profiles count the calling goroutine, and any that it starts, towards the system.
func (s *System) applyLabels() { pprof.SetGoroutineLabels(s.labels) }
