package engine_test

import (
	"context"
	"runtime/pprof"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// ownLabels returns the calling goroutine's labels, as a profile shows them.
func ownLabels(t *testing.T) string {
	var profile strings.Builder
	must(t, pprof.Lookup("goroutine").WriteTo(&profile, 1))
	for stack := range strings.SplitSeq(profile.String(), "\n\n") {
		if strings.Contains(stack, "ownLabels") {
			_, labels, _ := strings.Cut(stack, "# labels: ")
			labels, _, _ = strings.Cut(labels, "\n")
			return labels
		}
	}
	return "no such goroutine"
}

// A goroutine inherits the labels of the code that starts it, so a wrong label can outlast the tick.
func TestAllOfASystemsCodeRunsUnderItsOwnLabel(t *testing.T) {
	app := engine.New(engine.Options{Workers: 1})
	got := map[string]string{}
	note := func(what string) func() { return func() { got[what] = ownLabels(t) } }
	idle := doing(func(*engine.System) {})
	condition := func(*engine.System) func() bool {
		return func() bool {
			note("condition")()
			return true
		}
	}
	coin := app.Sim().Spawn(Coin{})
	archetype.OnRemove(app.Sim(), func(archetype.Entity, Coin) { note("observer")() })
	app.Add(engine.Update, idle, engine.Named("first"))
	app.Add(engine.Update, func(s *engine.System) func() {
		note("set-up")()
		s.OnEnter(note("enter hook"))
		s.OnExit(note("exit hook"))
		return func() {}
	}, engine.Named("hooked"))
	app.Add(engine.Update, doing(func(s *engine.System) { s.Despawn(coin) }), engine.Named("last"), engine.When(condition))
	must(t, app.Tick())
	must(t, app.Close())

	equal(t, "labels", got, map[string]string{
		"set-up":     `{"phase":"Update", "system":"hooked"}`,
		"enter hook": `{"phase":"Update", "system":"hooked"}`,
		"exit hook":  `{"phase":"Update", "system":"hooked"}`,
		"condition":  `{"phase":"Update", "system":"last"}`,
		"observer":   `{"phase":"Update"}`,
	})
}

func TestTheCallersLabelsAreKept(t *testing.T) {
	var inside string
	app := engine.New(engine.Options{Workers: 1})
	app.Add(engine.Update, doing(func(*engine.System) { inside = ownLabels(t) }), engine.Named("look"))
	for _, match := range []string{"1", "2"} { // before the app has started, and after
		pprof.Do(t.Context(), pprof.Labels("match", match), func(ctx context.Context) {
			app.SetLabels(ctx)
			must(t, app.Frame(app.Period()))
			equal(t, "the system's labels", inside, `{"match":"`+match+`", "phase":"Update", "system":"look"}`)
			equal(t, "the caller's labels", ownLabels(t), `{"match":"`+match+`"}`)
		})
	}
}
