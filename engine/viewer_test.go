package engine

import (
	"errors"
	"strings"
	"testing"
)

type spectatedEvent struct{}

// spectatedApp has a simulation that sends an event in each tick, and a presentation of its own that sends it a command.
// It returns how many commands have arrived.
func spectatedApp() (app *App, commands *int) {
	app = New(Options{})
	app.Add(Update, func(s *System) func() {
		events := NewWriter[spectatedEvent](s)
		arrived := Resource[int](s)
		return func() {
			events.Send(spectatedEvent{})
			*arrived += len(s.Input(0).Commands)
		}
	})
	app.Add(Sample, func(s *System) func() { return func() { s.Command(0, 1) } })
	return app, Resource[int](app.Sim())
}

func runSpectated(t *testing.T, app *App, frames int) {
	t.Helper()
	for range frames {
		if err := app.Frame(app.Period()); err != nil {
			t.Fatal(err)
		}
	}
}

func TestAViewerRunsOnlyWhileWatched(t *testing.T) {
	app, _ := spectatedApp()
	var frames, events, entries int
	var outside Reader[spectatedEvent]
	viewer := app.AddViewer(func() {
		outside = NewReader[spectatedEvent](app.Sim())
		AddState(app.View(), "title")
		OnEnter(app, "title", func(*System) func() { return func() { entries++ } })
		app.Add(Draw, func(s *System) func() {
			reader := NewReader[spectatedEvent](s.Sim())
			return func() {
				frames++
				for range reader.All() {
					events++
				}
			}
		})
	})
	runSpectated(t, app, 3)
	if frames+entries+len(*outside.events) != 0 {
		t.Errorf("unwatched, it had %d frames and %d entries, and kept %d events", frames, entries, len(*outside.events))
	}
	viewer.SetWatched(true)
	runSpectated(t, app, 2)
	viewer.SetWatched(false)
	runSpectated(t, app, 3)
	if frames != 2 || events != 2 || entries != 1 {
		t.Errorf("it had %d frames, %d events and %d entries", frames, events, entries)
	}
}

func TestARunDoesNotDependOnItsViewer(t *testing.T) {
	fail := func() { panic("no window") }
	idle := func(*System) func() { return func() {} }
	working := func(work func(*System)) func(*App) {
		return func(app *App) {
			app.Add(Draw, func(s *System) func() { return func() { work(s) } })
		}
	}
	for name, c := range map[string]struct {
		present func(*App)
		reason  string
	}{
		"a panic in building": {func(app *App) { app.Add(Draw, idle); fail() }, "no window"},
		"a panic in a set-up": {func(app *App) { app.Add(Draw, func(*System) func() { fail(); return nil }); app.Add(Draw, idle) }, "no window"},
		"a panic in a system": {working(func(*System) { fail() }), "no window"},
		"a failure":           {working(func(s *System) { s.Fail(errors.New("no window")) }), "no window"},
		"a bad order":         {func(app *App) { app.Add(Draw, idle, After(ByName("missing"))) }, "missing"},
		"two writers": {func(app *App) {
			app.Add(Draw, func(s *System) func() { Own[int](s); return func() {} })
			app.Add(Draw, func(s *System) func() { Resource[int](s); return func() {} })
		}, "owns it"},
		"a panic in an exit hook":    {present: func(app *App) { app.Add(Draw, func(s *System) func() { s.OnExit(fail); return func() {} }) }},
		"a system of the simulation": {present: func(app *App) { app.Add(Update, func(*System) func() { return fail }) }},
		"a driver": {present: func(app *App) {
			app.AddDriver(func([]Input, func([]Input) error) error { return nil })
		}},
		"steering": {present: working(func(s *System) {
			s.Feed(0, Input{Commands: []any{1}})
			s.Command(0, 1)
			s.SetTimeScale(0)
			s.SingleStep()
			s.Afterwards((*App).Tick)
			s.Quit()
		})},
	} {
		t.Run(name, func(t *testing.T) {
			alone, _ := spectatedApp()
			app, commands := spectatedApp()
			viewer := app.AddViewer(func() { c.present(app) })
			viewer.SetWatched(true)
			runSpectated(t, alone, 4)
			runSpectated(t, app, 4)
			want, wantErr := alone.Hash()
			got, err := app.Hash()
			_, scheduleErr := app.Schedule()
			if err := errors.Join(wantErr, err, scheduleErr, app.Close()); err != nil || got != want || *commands != 4 {
				t.Errorf("the hash is %v, and not %v, after %d commands (%v)", got, want, *commands, err)
			}
			if err := viewer.Err(); (err == nil) != (c.reason == "") || err != nil && !strings.Contains(err.Error(), c.reason) {
				t.Errorf("the viewer's error is %v", err)
			}
		})
	}
}
