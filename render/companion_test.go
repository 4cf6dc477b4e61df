package render

import (
	"image"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/storage/testdata/allocs"
)

// walk is a scene at a fixed resolution, in which a simulated hero walks and a system of the game moves the camera.
type walk struct {
	*engine.App
	camera, hero archetype.Entity
	backdrop     archetype.Entity // in the presentation, at the camera's centre if pinned is set
	pinned       bool
	steer        func(center, hero engine.Vec2) engine.Vec2
	label        engine.Vec2 // where Canvas.ToScreen put the hero
}

// film returns, for each frame, the pixel of the world's origin, and then the hero's label.
func (c walk) film(t *testing.T, snaps bool, arrange func(*walk)) (origins, labels []engine.Vec2) {
	app, list := newApp()
	c.App = app
	engine.Resource[Screen](app.View()).Resolution = image.Pt(96, 64)
	c.hero = app.Sim().Spawn(engine.Position{X: 0.37}, engine.Velocity{X: 23, Y: 7.7})
	c.camera = app.View().Spawn(Camera{})
	c.backdrop = app.View().Spawn(engine.Position{})
	if !snaps {
		archetype.Of[PixelSnap](app.View()).Set(c.camera, PixelSnap{Off: true})
	}
	arrange(&c)
	app.Add(engine.Draw, c.play)

	for i := range 60 {
		must(t, app.Frame(time.Duration(9+i%4)*time.Millisecond))
		if i >= 5 { // the first tick has run, and the camera has been seen to move
			origins = append(origins, shownAt(list, 0, engine.Vec2{}))
			labels = append(labels, c.label)
		}
	}
	if n := allocs.PerRun(10, func() { must(t, app.Frame(app.Period())) }); n != 0 {
		t.Errorf("a frame makes %v allocations", n)
	}
	return origins, labels
}

func (c *walk) play(s *engine.System) func() {
	motion := engine.NewInterpolator(s)
	cameras := archetype.Of[Camera](s)
	positions := archetype.Of[engine.Position](s)
	canvas := NewCanvas(s)
	return func() {
		hero, _ := motion.Value(c.hero)
		camera := cameras.Get(c.camera)
		if c.steer != nil {
			camera.Center = c.steer(camera.Center, hero.Position)
		}
		if c.pinned {
			*positions.Get(c.backdrop) = engine.Position(camera.Center)
		}
		c.label = canvas.ToScreen(hero.Position)
	}
}

func (c *walk) follow() { archetype.Of[Follow](c.View()).Set(c.camera, Follow{Target: c.hero}) }

func lockOn(_, hero engine.Vec2) engine.Vec2 { return hero }

func TestACameraDoesNotSnapWhileSomethingMovesAlongWithIt(t *testing.T) {
	for name, arrange := range map[string]func(*walk){
		"locked on the hero": func(c *walk) { c.steer = lockOn },
		"easing after the hero": func(c *walk) {
			c.steer = func(center, hero engine.Vec2) engine.Vec2 { return center.Lerp(hero, 0.1) }
		},
		"along one axis": func(c *walk) {
			c.steer = func(_, hero engine.Vec2) engine.Vec2 { return vec(hero.X+0.5, 0) }
		},
		"locked on a child": func(c *walk) {
			c.steer = lockOn
			level := c.Sim().Spawn(engine.Position{X: 900})
			c.Sim().Despawn(c.hero)
			c.hero = c.Sim().Spawn(engine.Position{X: -899.63}, engine.Velocity{X: 23}, engine.ChildOf{Parent: level})
		},
		"a Follow and a backdrop": func(c *walk) {
			c.follow()
			c.pinned = true
		},
		"a Follow and a platform": func(c *walk) {
			c.follow()
			c.Sim().Spawn(engine.Position{Y: -8}, engine.Velocity{X: 23, Y: 7.7})
		},
	} {
		t.Run(name, func(t *testing.T) {
			origins, labels := walk{}.film(t, true, arrange)
			wantOrigins, wantLabels := walk{}.film(t, false, arrange)
			for i := 0; i < len(origins) && !t.Failed(); i++ {
				wantNear(t, "the origin", origins[i], wantOrigins[i])
				wantNear(t, "the label", labels[i], wantLabels[i])
			}
		})
	}
}

func TestACameraSnapsAmongThingsThatMoveOtherwise(t *testing.T) {
	for name, arrange := range map[string]func(*walk){
		"a pan against the hero": func(c *walk) {
			c.steer = func(center, _ engine.Vec2) engine.Vec2 { return center.Sub(vec(0.3, 0.1)) }
			c.Sim().Spawn(engine.Position{X: 500}, engine.Velocity{X: -20}) // out of sight
		},
		"a Follow, a child and a passer-by": func(c *walk) {
			c.follow()
			c.Sim().Spawn(engine.Position{X: 3}, engine.ChildOf{Parent: c.hero})
			c.Sim().Spawn(engine.Position{Y: -8}, engine.Velocity{X: 15, Y: 7.7})
		},
		"a PixelSnap": func(c *walk) {
			c.steer = lockOn
			archetype.Of[PixelSnap](c.View()).Set(c.camera, PixelSnap{})
		},
	} {
		t.Run(name, func(t *testing.T) {
			origins, _ := walk{}.film(t, true, arrange)
			for i := 1; i < len(origins) && !t.Failed(); i++ {
				step := origins[i].Sub(origins[0])
				whole := pixels{float64(step.X), float64(step.Y)}.rounded()
				wantNear(t, "the picture's move", step, vec(float32(whole[0]), float32(whole[1])))
			}
			if origins[0] == origins[len(origins)-1] {
				t.Error("the camera has not moved")
			}
		})
	}
}

// BenchmarkCompanions times a frame in which a camera pans over entities, with and without the search for companions.
func BenchmarkCompanions(b *testing.B) {
	const side = 316 // about 100,000 entities, of which 900 are in sight
	for name, parts := range map[string][]any{"searching": {Camera{}}, "PixelSnap": {Camera{}, PixelSnap{}}} {
		b.Run(name, func(b *testing.B) {
			app, _ := newApp()
			engine.Resource[Screen](app.View()).Resolution = image.Pt(320, 180)
			for i := range side * side {
				app.Sim().Spawn(engine.Position{X: float32(i%side-side/2) * 8, Y: float32(i/side-side/2) * 8}, Box(8, 8))
			}
			camera := archetype.Of[Camera](app.View()).Get(app.View().Spawn(parts...))
			for b.Loop() {
				camera.Center.X = 0.3 - camera.Center.X
				frame(b, app)
			}
		})
	}
}
