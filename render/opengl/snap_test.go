//go:build cgo

package opengl

import (
	"bytes"
	"fmt"
	"image"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render"
)

// snapping is a way to get a camera that snaps, on a small stage. The picture shows its pixels one for one.
type snapping struct {
	name   string
	camera render.Camera
	set    func(*stage) []any // returns the camera's other components
}

func atResolution(width, height int) func(*stage) []any {
	return func(st *stage) []any {
		st.screen.Resolution = image.Pt(width, height)
		return nil
	}
}

var snappings = []snapping{
	{"a resolution", render.Camera{}, atResolution(96, 64)},
	{"an odd resolution with a margin", render.Camera{Margin: render.Margin{Left: 2.5, Top: 2}}, atResolution(95, 63)},
	{"a zoom", render.Camera{Zoom: 2}, atResolution(96, 64)},
	{"a dense window", render.Camera{}, func(st *stage) []any {
		st.resize(64, 42, 1.5)
		return []any{render.PixelSnap{}}
	}},
	{"a target", render.Camera{Layers: render.Layers(0, 1)}, func(st *stage) []any {
		target := render.Target{Name: "world", Size: image.Pt(96, 64)}
		st.View().Spawn(render.Camera{Layers: render.Layers(5, 5)})
		st.View().Spawn(engine.Position{}, render.Sprite{Image: target.Image()}, render.Layer(5))
		return []any{target, render.PixelSnap{}}
	}},
}

func (s snapping) run(t *testing.T, name string, test func(t *testing.T, st *stage, camera archetype.Entity)) {
	t.Run(s.name+name, func(t *testing.T) {
		st := newStage(t, Options{Width: 96, Height: 64, Offscreen: true})
		test(t, st, st.View().Spawn(append(s.set(st), s.camera)...))
	})
}

// patch is the part of a picture that has some of one colour channel.
type patch struct {
	at     image.Point
	size   image.Point
	values string
}

func (p picture) patch(channel int) patch {
	value := func(x, y int) uint8 { return p.Pix[p.PixOffset(x, y)+channel] }
	var bounds image.Rectangle
	for y := range p.Rect.Dy() {
		for x := range p.Rect.Dx() {
			if value(x, y) > 8 {
				bounds = bounds.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	var values []byte
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			values = append(values, value(x, y))
		}
	}
	if len(values) == 0 {
		p.t.Fatalf("channel %d is empty", channel)
	}
	return patch{bounds.Min, bounds.Size(), string(values)}
}

// like reports whether two patches have the same pixels, wherever they are, allowing for rounding.
func (p patch) like(q patch) bool {
	same := p.size == q.size
	for i := 0; same && i < len(p.values); i++ {
		same = max(p.values[i], q.values[i])-min(p.values[i], q.values[i]) <= 2
	}
	return same
}

const redChannel, greenChannel = 0, 1

func TestStillThingsKeepTheirSpacingUnderAMovingCamera(t *testing.T) {
	for _, s := range snappings {
		s.run(t, "", func(t *testing.T, st *stage, camera archetype.Entity) {
			st.Sim().Spawn(engine.Position{}, render.Sprite{Image: st.solid(red, 4, 4)})
			st.Sim().Spawn(engine.Position{X: 8.48, Y: 0.3}, render.Sprite{Image: st.solid(red, 5, 3)})
			st.Sim().Spawn(engine.Position{X: -6.2, Y: -2.7}, render.Circle(2.3), render.Material{Fill: red})
			st.draw = func(c *render.Canvas) {
				c.World(0).Text("hi", vec(-3.4, 8.6), render.TextStyle{Size: 7, Color: red})
				render.Dots(c.World(0), []engine.Vec2{{X: 3.3, Y: -5.6}}, 1, red)
				c.Screen(0).Rect(render.RectAt(3, 3, 2, 2), 0, render.Material{Fill: green})
			}
			center := &archetype.Of[render.Camera](st.View()).Get(camera).Center
			*center = vec(0.13, -0.21)
			first := st.shoot(0)
			places := map[image.Point]bool{}
			for i := range 30 {
				*center = center.Lerp(vec(6, 3), 0.08)
				if i == 15 {
					engine.NewWriter[render.Shake](st.View()).Send(render.Shake{Strength: 2.5, Camera: camera})
				}
				p := st.shoot(st.Period())
				if !p.patch(redChannel).like(first.patch(redChannel)) {
					t.Fatalf("in frame %d the things have moved against each other", i)
				}
				if p.patch(greenChannel) != first.patch(greenChannel) {
					t.Fatalf("in frame %d the screen's drawing has moved", i)
				}
				places[p.patch(redChannel).at] = true
			}
			if len(places) < 6 {
				t.Errorf("the things were seen in only %d places", len(places))
			}
		})
	}
}

// steps checks that a patch moves only one way along each axis, and returns how often it moves.
func steps(t *testing.T, what string, path []patch) (n int) {
	t.Helper()
	var way image.Point
	for i := 1; i < len(path); i++ {
		step := path[i].at.Sub(path[i-1].at)
		if step.X*way.X < 0 || step.Y*way.Y < 0 || !path[i].like(path[0]) {
			t.Fatalf("%s jitters in frame %d, by %v, and its size is %v after %v", what, i, step, path[i].size, path[0].size)
		}
		if step != (image.Point{}) {
			way = way.Add(step)
			n++
		}
	}
	return n
}

func TestAFollowedThingDoesNotJitter(t *testing.T) {
	for i, s := range snappings {
		for j, follow := range []render.Follow{{Offset: vec(0.5, 0.3)}, {Lag: 0.08}, {Presented: true}} {
			s.run(t, fmt.Sprint(", follow ", j), func(t *testing.T, st *stage, camera archetype.Entity) {
				w := st.Sim()
				if follow.Presented {
					w = st.View()
				}
				looks := []any{render.Sprite{Image: st.solid(red, 5, 5)}, render.Sprite{Image: st.solid(red, 4, 6)}, render.Box(3, 4)}
				velocity := vec(23, 7.7)
				hero := w.Spawn(engine.Position{X: 0.37}, engine.Velocity(velocity), looks[(i+j)%3], render.Material{Fill: red})
				w.Spawn(engine.Position{X: 5.3, Y: 0.6}, engine.ChildOf{Parent: hero}, render.Circle(1.5), render.Material{Fill: red})
				w.Spawn(engine.Position{Y: -8}, render.Sprite{Image: st.solid(green, 3, 3)})
				follow.Target = hero
				archetype.Of[render.Follow](st.View()).Set(camera, follow)
				if !follow.Presented {
					st.Add(engine.Draw, nameTag(hero))
				}

				st.shoot(st.Period())
				var heroes, posts []patch
				for frame := range 40 {
					position := archetype.Of[engine.Position](w).Get(hero)
					if follow.Presented {
						*position = engine.Position(position.Vec().Add(velocity.Mul(0.011)))
					}
					placed := *position
					p := st.shoot(time.Duration(9+frame%4) * time.Millisecond) // between ticks
					if follow.Presented && *position != placed {
						t.Fatalf("drawing moved the hero from %v to %v", placed, *position)
					}
					heroes = append(heroes, p.patch(redChannel))
					posts = append(posts, p.patch(greenChannel))
				}
				if n := steps(t, "the hero", heroes); n > 0 && follow.Lag == 0 {
					t.Errorf("the hero moved %d times on the screen", n)
				}
				if n := steps(t, "the post", posts); n < 6 {
					t.Errorf("the post moved only %d times", n)
				}
			})
		}
	}
}

// nameTag returns a system that writes over a simulated entity.
func nameTag(e archetype.Entity) func(*engine.System) func() {
	return func(s *engine.System) func() {
		pen := render.NewCanvas(s).World(1)
		motion := engine.NewInterpolator(s)
		return func() {
			at, _ := motion.Value(e)
			pen.Text("me", at.Position.Add(vec(0, 4)), render.TextStyle{Size: 7, Color: red, VAlign: render.Baseline})
		}
	}
}

func TestSnappingLeavesStillAndWholePixelCamerasAlone(t *testing.T) {
	for _, s := range snappings[:3] {
		s.run(t, "", func(t *testing.T, st *stage, camera archetype.Entity) {
			hero := st.Sim().Spawn(engine.Position{X: 0.3, Y: 0.6}, render.Circle(3))
			st.Sim().Spawn(engine.Position{X: 9.7, Y: 2.2}, render.Sprite{Image: st.quarters(), Smooth: true})
			archetype.Of[render.Follow](st.View()).Set(camera, render.Follow{Target: hero})
			film := func() (pixels []byte) {
				for _, x := range []float32{0.25, 0.25, 1.25, -3.75} {
					archetype.Of[engine.Position](st.Sim()).Get(hero).X = x
					pixels = append(pixels, st.shoot(0).Pix...)
				}
				return pixels
			}
			snapped := film()
			archetype.Of[render.PixelSnap](st.View()).Set(camera, render.PixelSnap{Off: true})
			if !bytes.Equal(snapped, film()) {
				t.Error("snapping changed the picture")
			}
		})
	}
}

func TestPixelSnapPutsTheOriginOnAPixel(t *testing.T) {
	st := offscreen(t)
	camera := st.View().Spawn(render.Camera{Center: vec(10.3, -4.8)}, render.PixelSnap{})
	st.Sim().Spawn(engine.Position{X: 1.5, Y: 1.5}, render.Box(3, 3))
	var pinned engine.Vec2
	p := st.sketch(func(c *render.Canvas) { pinned = c.ToScreen(vec(0, 0)) })
	p.covers("a box from the origin", black, image.Rect(90, 92, 93, 95))
	p.fills("the box", white, image.Rect(90, 92, 93, 95))
	nearby(t, "Canvas.ToScreen", pinned, vec(90, 95), 0.001)
	nearby(t, "Screen.ToWorld", st.screen.ToWorld(vec(90, 95)), vec(0, 0), 0.001)

	st.screen.Resolution = image.Pt(200, 200)
	archetype.Of[render.PixelSnap](st.View()).Get(camera).Off = true
	nearby(t, "the box, with snapping off", st.shoot(0).ink().center, vec(91.2, 93.7), 0.05)
}

func TestASnappedViewStaysInsideItsBounds(t *testing.T) {
	snappings[0].run(t, "", func(t *testing.T, st *stage, camera archetype.Entity) {
		st.Sim().Spawn(engine.Position{}, render.Box(120, 80), render.Material{Fill: red})
		hero := st.Sim().Spawn(engine.Position{X: 0.3, Y: 0.4})
		archetype.Of[render.Follow](st.View()).Set(camera, render.Follow{Target: hero, Bounds: render.RectAt(-60, -40, 120, 80)})
		for _, at := range []engine.Position{{X: 0.3, Y: 0.4}, {X: 50, Y: 50}, {X: -50, Y: -50}} {
			archetype.Of[engine.Position](st.Sim()).Set(hero, at)
			st.shoot(0).fills(fmt.Sprint("the level, from ", at), red, image.Rect(0, 0, 96, 64))
		}
	})
}
