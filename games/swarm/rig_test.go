package main

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/games/launcher"
	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/render"
)

func must(t testing.TB, err error) {
	if err != nil {
		t.Helper()
		t.Fatal(err)
	}
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

func options(workers int) engine.Options { return engine.Options{Seed: 1, Workers: workers} }

func build(o engine.Options, entities int, start Storage) *engine.App {
	app := engine.New(o)
	simulate(app, entities, start)
	setsOf(app).workers = o.Workers
	return app
}

func newApp(t testing.TB, o engine.Options, entities int, start Storage) *engine.App {
	app := build(o, entities, start)
	must(t, app.Start())
	return app
}

func newPresentedApp(t testing.TB, o engine.Options, entities int, start Storage) *engine.App {
	app := build(o, entities, start)
	input.Install(app)
	render.Install(app)
	*engine.Resource[Settings](app.View()) = defaults()
	present(app)
	must(t, app.Start())
	return app
}

func setsOf(app *engine.App) *sets { return engine.ReadResource[Outside](app.View()).sets }

func tick(t testing.TB, app *engine.App, n int) {
	for range n {
		must(t, app.Tick())
	}
}

type summary struct {
	Game, Hash      string
	Ticks, Entities int
	Result          Result
}

func parseSummary(t *testing.T, text string) (s summary) {
	t.Helper()
	must(t, json.Unmarshal([]byte(text), &s))
	return s
}

// launch runs a game headless, as its program would.
func launch(t *testing.T, g launcher.Game[Settings], args ...string) summary {
	t.Helper()
	var stdout, stderr strings.Builder
	status := launcher.Run(t.Context(), g, append([]string{"-headless", "-json"}, args...), &stdout, &stderr)
	if status != 0 || strings.Contains(stderr.String(), "warning") {
		t.Fatalf("%v: status %d: %s", args, status, &stderr)
	}
	return parseSummary(t, stdout.String())
}
