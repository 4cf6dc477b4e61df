package render

import (
	"fmt"
	"image"
	"math"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

func wantView(t *testing.T, what string, app *engine.App, camera archetype.Entity, center engine.Vec2, zoom float32) {
	t.Helper()
	got := archetype.Of[Camera](app.View()).Get(camera)
	if !(got.Center.Sub(center).Len() < 0.01 && abs(got.Zoom-zoom) < 0.001) {
		t.Errorf("%s: the camera is at %v with a zoom of %v, want %v and %v", what, got.Center, got.Zoom, center, zoom)
	}
}

// The members span 2,460 by 200, around 1230, 100, and the screen is 1,280 by 720.
func TestFramingFitsItsMembers(t *testing.T) {
	middle := vec(1230, 100)
	for name, c := range map[string]struct {
		camera  Camera
		framing Framing
		target  image.Point
		center  engine.Vec2
		zoom    float32
	}{
		"padded":         {framing: Framing{Padding: 50}, center: middle, zoom: 0.5},
		"least zoom":     {framing: Framing{MinZoom: 2}, center: middle, zoom: 2},
		"most zoom":      {framing: Framing{MaxZoom: 0.25}, center: middle, zoom: 0.25},
		"default limit":  {camera: Camera{Extent: vec(9999, 0)}, center: middle, zoom: 1},
		"extent":         {camera: Camera{Extent: vec(4920, 0)}, framing: Framing{MaxZoom: 9}, center: middle, zoom: 2},
		"margin":         {camera: Camera{Margin: Margin{Top: 670}}, center: middle, zoom: 0.25},
		"turned":         {camera: Camera{Angle: math.Pi / 2}, framing: Framing{Padding: 210}, center: middle, zoom: 0.25},
		"target":         {target: image.Pt(246, 246), center: middle, zoom: 0.1},
		"bounds":         {framing: Framing{Padding: 50, Bounds: RectAt(0, 0, 9000, 9000)}, center: vec(1280, 720), zoom: 0.5},
		"shallow bounds": {framing: Framing{Bounds: RectAt(0, 0, 9000, 900)}, center: vec(1230, 450), zoom: 0.8},
	} {
		app, _ := newApp()
		for _, p := range []engine.Position{{X: 900, Y: 200}, {}, {X: 2460, Y: 50}} {
			c.framing.Members = append(c.framing.Members, app.Sim().Spawn(p))
		}
		camera := app.View().Spawn(c.camera, c.framing)
		if c.target != (image.Point{}) {
			archetype.Of[Target](app.View()).Set(camera, Target{Name: "map", Size: c.target})
		}
		frame(t, app)
		wantView(t, name, app, camera, c.center, c.zoom)
	}
}

type player struct{}

func TestFramingFindsItsMembersAndLeavesOutTheAbsent(t *testing.T) {
	app, _ := newApp()
	app.SetChecked(true)
	w := app.Sim()
	listed := w.Spawn(engine.Position{X: -1280})
	named := w.Spawn(engine.Position{X: 3840}, engine.Name("ball"))
	tagged := w.Spawn(engine.Position{X: 1280}, player{})
	w.Spawn(engine.Position{X: float32(math.NaN())}, player{})
	w.Spawn(engine.Position{Y: 9999}, engine.Name("bystander"))
	Tagged[crash](app) // another type's tag does not get in the way
	camera := app.View().Spawn(Camera{}, Framing{Members: []archetype.Entity{listed, {}}, Name: "ball", Tag: Tagged[player](app)})
	sees := func(what string, x, zoom float32) {
		t.Helper()
		frame(t, app)
		wantView(t, what, app, camera, vec(x, 0), zoom)
	}
	sees("all", 1280, 0.25)
	w.Despawn(named)
	sees("one is dead", 0, 0.5)
	w.Disable(listed)
	sees("one is disabled", 1280, 1)
	w.Disable(tagged)
	sees("none is left", 1280, 1)
	if Tagged[player](app) != archetype.Of[Framing](app.View()).Get(camera).Tag {
		t.Error("a second call gave another tag")
	}
}

func TestFramingLagsAlikeAtAnyFrameRate(t *testing.T) {
	for _, frames := range []time.Duration{1, 10} {
		app, _ := newApp()
		app.View().Spawn(engine.Position{}, engine.Name("pair"))
		camera := app.View().Spawn(Camera{}, Framing{Name: "pair", Presented: true, Lag: 0.1})
		frame(t, app)
		app.View().Spawn(engine.Position{X: 2560}, engine.Name("pair"))
		for range frames {
			must(t, app.Frame(100*time.Millisecond/frames))
		}
		const covered = 1 - 1/math.E
		wantView(t, fmt.Sprint(frames, " frames"), app, camera, vec(1280*covered, 0), 1/(1+covered))
		for range 10 {
			must(t, app.Frame(100*time.Millisecond))
		}
		if zoom := archetype.Of[Camera](app.View()).Get(camera).Zoom; zoom != 0.5 {
			t.Errorf("the zoom has not settled, but is %v", zoom)
		}
	}
}

func TestFramingCutsAsFollowDoes(t *testing.T) {
	type pair struct {
		*engine.App
		a, b archetype.Entity
	}
	move := func(p pair, x float32) { archetype.Of[engine.Position](p.Sim()).Get(p.b).X = x }
	spawn := func(p pair, x float32) { p.Sim().Spawn(engine.Position{X: x}, engine.Name("pair")) }
	for name, c := range map[string]struct {
		change func(pair)
		x      float32 // the camera starts at 100, and stays there in a frame of no length unless it cuts
	}{
		"a walk":           {func(p pair) { move(p, 600) }, 100},
		"a member joins":   {func(p pair) { spawn(p, 600) }, 100},
		"a member dies":    {func(p pair) { p.Sim().Despawn(p.b) }, 100},
		"a long jump":      {func(p pair) { move(p, 4200) }, 2100},
		"a distant joiner": {func(p pair) { spawn(p, 9000) }, 4500},
		"a teleport": {func(p pair) {
			move(p, 600)
			engine.NewWriter[engine.Teleported](p.Sim()).Send(engine.Teleported{Entity: p.b})
		}, 300},
		"a respawn": {func(p pair) {
			p.Sim().Disable(p.b)
			frame(t, p.App)
			frame(t, p.App)
			move(p, 600)
			p.Sim().Enable(p.b)
		}, 300},
		"all are replaced": {func(p pair) {
			p.Sim().Despawn(p.a)
			p.Sim().Disable(p.b)
			spawn(p, 600)
		}, 600},
		"another group": {func(p pair) {
			archetype.Of[engine.Name](p.Sim()).Remove(p.a)
			archetype.Of[engine.Name](p.Sim()).Remove(p.b)
			spawn(p, 600)
		}, 100},
		"a restore": {func(p pair) {
			var saved engine.Snapshot
			move(p, 600)
			must(t, saved.Take(p.App))
			must(t, saved.Restore(p.App))
		}, 300},
	} {
		app, _ := newApp()
		p := pair{app, app.Sim().Spawn(engine.Position{}, engine.Name("pair")), app.Sim().Spawn(engine.Position{X: 200}, engine.Name("pair"))}
		camera := app.View().Spawn(Camera{}, Framing{Name: "pair", Lag: 1})
		frame(t, app)
		c.change(p)
		frame(t, app)
		wantNear(t, name, archetype.Of[Camera](app.View()).Get(camera).Center, vec(c.x, 0))
	}
}

func TestMistakesWithCamerasAreErrors(t *testing.T) {
	for words, parts := range map[string][]any{
		"Padding is -1":               {Camera{}, Framing{Padding: -1}},
		"Lag is NaN":                  {Camera{}, Framing{Lag: float32(math.NaN())}},
		"over its MaxZoom of 1":       {Camera{}, Framing{MinZoom: 2, MaxZoom: 1}},
		"Bounds is +Inf":              {Camera{}, Framing{Bounds: RectAt(0, 0, float32(math.Inf(1)), 1)}},
		"finds only simulated":        {Camera{}, Framing{Presented: true, Tag: Tag{new(taggedList)}}},
		"both a Follow and a Framing": {Camera{}, Framing{}, Follow{}},
		"Framing but no Camera":       {Framing{}},
		"PixelSnap but no Camera":     {PixelSnap{}},
	} {
		app, _ := newApp()
		app.View().Spawn(parts...)
		wantFrameError(t, app, words)
	}

	app, _ := newApp()
	camera := app.View().Spawn(Camera{}, Framing{}, Follow{}, PixelSnap{})
	archetype.Of[Follow](app.View()).Disable(camera)
	frame(t, app)
	archetype.Of[Camera](app.View()).Disable(camera)
	frame(t, app)
}

func BenchmarkFraming(b *testing.B) {
	for _, n := range []int{4, 100, 10_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			app, _ := newApp()
			for i := range n {
				app.Sim().Spawn(engine.Position{X: float32(i)}, player{})
			}
			app.View().Spawn(Camera{}, Framing{Tag: Tagged[player](app), Lag: 0.2})
			for b.Loop() {
				frame(b, app)
			}
		})
	}
}
