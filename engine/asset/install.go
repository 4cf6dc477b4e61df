package asset

import "github.com/colonnade-engine/colonnade/engine"

// installed is the presentation resource that holds the library. The field is transient because checked mode
// must not hash what the workers use.
type installed struct {
	library *Library `colonnade:"transient"`
}

// Install gives app a library, before it starts, and returns it. Doing so again, at any
// time, returns the same one. [engine.App.Close] waits for its background work to stop.
func Install(app *engine.App) *Library {
	slot := engine.Resource[installed](app.View())
	if slot.library == nil {
		app.Add(engine.Draw, receive, engine.Priority(engine.First))
		slot.library = newLibrary()
	}
	return slot.library
}

// LibraryOf returns the library, for the set-up function of a presentation system.
func LibraryOf(s *engine.System) *Library {
	l := engine.ReadResource[installed](s).library
	if l == nil {
		panic("asset: LibraryOf a system: its world has no library; call asset.Install, and take the library in Sample or Draw, since ticks must not see what has loaded")
	}
	return l
}

// receive is the system that takes in the results of background work, and polls for changed files.
func receive(s *engine.System) func() {
	l := LibraryOf(s)
	s.OnEnter(l.workers.open)
	s.OnExit(l.workers.close)
	return func() {
		l.workers.finish()
		l.poll(s.Delta())
	}
}
