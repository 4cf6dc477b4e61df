package asset

import "github.com/colonnade-engine/colonnade/engine"

// installed is the presentation resource that holds the library. The field is tagged transient so that checked
// mode, which hashes resources to find undeclared writes, skips it: background goroutines use the library.
type installed struct {
	library *Library `colonnade:"transient"`
}

// Install adds a library to app, and returns the library. The first call must come before the app starts. Later
// calls, at any time, return the same library. [engine.App.Close] waits for the library's background work to
// stop.
func Install(app *engine.App) *Library {
	slot := engine.Resource[installed](app.View())
	if slot.library == nil {
		app.Add(engine.Draw, receive, engine.Priority(engine.First))
		slot.library = Of(app)
	}
	return slot.library
}

// Of returns the library that [Install] returns, but adds no system. That is enough to mount files, and to read them
// with package data, in a run that draws nothing.
func Of(app *engine.App) *Library {
	library := engine.Service[*Library](app.View())
	if *library == nil {
		*library = newLibrary()
	}
	return *library
}

// LibraryOf returns the library, for the set-up function of a presentation system.
func LibraryOf(s *engine.System) *Library {
	l := engine.ReadResource[installed](s).library
	if l == nil {
		panic("asset: LibraryOf a system: its world has no library; call asset.Install, and take the library in Sample or Draw, since ticks must not see what has loaded")
	}
	return l
}

// receive is the system that applies the results of background loading, and polls for changed files.
func receive(s *engine.System) func() {
	l := LibraryOf(s)
	// Background goroutines may run from this system's first frame until the app closes.
	s.OnEnter(l.workers.open)
	s.OnExit(l.workers.close)
	return func() {
		l.workers.finish()
		l.poll(s.Delta())
	}
}
