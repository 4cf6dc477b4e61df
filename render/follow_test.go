package render

import (
	"math"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

func vec(x, y float32) engine.Vec2 { return engine.Vec2{X: x, Y: y} }

func wantNear(t *testing.T, what string, got, want engine.Vec2) {
	t.Helper()
	if !(got.Sub(want).Len() < 0.01) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func TestACameraFollowsWhereItsTargetIsDrawn(t *testing.T) {
	app, _ := newApp()
	target := app.Sim().Spawn(engine.Position{}, engine.Velocity{X: 600})
	camera := app.View().Spawn(Camera{}, Follow{Target: target, Offset: vec(0, 7)})
	var seen engine.Vec2
	app.Add(engine.Draw, func(s *engine.System) func() {
		cameras := archetype.ReadOf[Camera](s)
		return func() {
			c, _ := cameras.Value(camera)
			seen = c.Center
		}
	})
	must(t, app.Frame(app.Period()*5/2))
	wantNear(t, "between ticks, as a Draw system sees it", seen, vec(15, 7))
	archetype.Of[engine.Position](app.Sim()).Get(target).X = float32(math.NaN())
	frame(t, app)
	app.Sim().Despawn(target)
	frame(t, app)
	wantNear(t, "after losing it", seen, vec(15, 7))
}

func TestACameraFollowsWhatDrawMovesInTheSameFrame(t *testing.T) {
	app, _ := newApp()
	app.Sim().Spawn(engine.Position{Y: 99}) // has the same handle
	target := app.View().Spawn(engine.Position{})
	app.View().Spawn(Camera{}, Follow{Target: target, Presented: true})
	app.Add(engine.Draw, func(s *engine.System) func() {
		positions := archetype.Of[engine.Position](s)
		return func() { positions.Get(target).X += 30 }
	})
	frame(t, app)
	wantNear(t, "the middle", engine.Resource[Screen](app.View()).ToWorld(vec(640, 360)), vec(30, 0))
}

func TestFollowHasSlackLagAndBounds(t *testing.T) {
	for name, tc := range map[string]struct {
		follow Follow
		want   engine.Vec2
	}{
		"slack":        {Follow{Slack: vec(30, 500)}, vec(70, 0)},
		"lag":          {Follow{Lag: 0.1}, vec(100, -200).Mul(1 - 1/math.E)},
		"bounds":       {Follow{Bounds: RectAt(-999, -220, 1009, 999)}, vec(10-64, -220+36)},
		"tight bounds": {Follow{Bounds: RectAt(0, 0, 10, 20)}, vec(5, 10)},
	} {
		for _, frames := range []time.Duration{1, 10} {
			app, _ := newApp()
			tc.follow.Target = app.Sim().Spawn(engine.Position{})
			camera := app.View().Spawn(Camera{Zoom: 10}, tc.follow)
			frame(t, app)
			*archetype.Of[engine.Position](app.Sim()).Get(tc.follow.Target) = engine.Position{X: 100, Y: -200}
			for range frames {
				must(t, app.Frame(100*time.Millisecond/frames))
			}
			wantNear(t, name, archetype.Of[Camera](app.View()).Get(camera).Center, tc.want)
		}
	}
}

func TestALaggingCameraCutsToARestoredGame(t *testing.T) {
	app, _ := newApp()
	target := app.Sim().Spawn(engine.Position{X: 9000})
	other := app.Sim().Spawn(engine.Position{Y: 500})
	var saved engine.Snapshot
	must(t, saved.Take(app))
	app.Sim().Despawn(target)
	camera := app.View().Spawn(Camera{}, Follow{Target: target, Lag: 1})
	after := func(what string, follows archetype.Entity, want engine.Vec2) {
		t.Helper()
		archetype.Of[Follow](app.View()).Get(camera).Target = follows
		frame(t, app)
		wantNear(t, what, archetype.Of[Camera](app.View()).Get(camera).Center, want)
	}
	after("before", target, vec(0, 0))
	must(t, saved.Restore(app))
	after("restored", target, vec(9000, 0))
	after("with a new target in answer", other, vec(0, 500))
	archetype.Of[engine.Position](app.Sim()).Get(other).Y = 900
	after("lagging again", other, vec(0, 500))
}

func TestACameraFindsItsTargetByName(t *testing.T) {
	for _, presented := range []bool{false, true} {
		app, _ := newApp()
		app.SetChecked(true)
		w := app.Sim()
		if presented {
			w = app.View()
		}
		camera := app.View().Spawn(Camera{}, Follow{Name: "hero", Presented: presented, Lag: 1})
		sees := func(what string, want engine.Vec2) {
			t.Helper()
			frame(t, app)
			wantNear(t, what, archetype.Of[Camera](app.View()).Get(camera).Center, want)
		}
		w.Spawn(engine.Position{X: -50}, engine.Name("villain"))
		sees("before there is one", vec(0, 0))
		first := w.Spawn(engine.Position{X: 100}, engine.Name("hero"))
		sees("the first", vec(100, 0))
		w.Spawn(engine.Position{Y: 300}, engine.Name("hero"))
		archetype.Of[engine.Position](w).Get(first).X = 200
		sees("lagging behind it", vec(100, 0))
		w.Despawn(first)
		sees("the second", vec(0, 300))
	}
}
