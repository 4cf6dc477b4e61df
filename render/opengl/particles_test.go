//go:build cgo

package opengl

import (
	"image"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/tween"
	"github.com/colonnade-engine/colonnade/render"
)

// particleStage is an offscreen stage with a black background, and its particles.
type particleStage struct {
	*stage
	particles *render.Particles
}

func newParticleStage(t *testing.T) *particleStage {
	t.Helper()
	st := &particleStage{stage: offscreen(t)}
	st.Add(engine.Draw, func(s *engine.System) func() {
		st.particles = render.ParticlesOf(s)
		return func() {}
	})
	st.shoot(0)
	return st
}

// burst returns the picture of one burst alone, at an age.
func (st *particleStage) burst(kind *render.ParticleKind, burst render.Burst, age time.Duration) picture {
	st.t.Helper()
	st.particles.Clear()
	burst.Count = max(burst.Count, 1)
	st.particles.Burst(kind, burst)
	st.must(st.Frame(0))
	return st.after(age)
}

// after returns the picture after some time, which passes in short frames.
func (st *particleStage) after(elapsed time.Duration) picture {
	st.t.Helper()
	const frames = 20
	for range frames {
		st.must(st.Frame(elapsed / frames))
	}
	return st.shoot(0)
}

func only(v float32) render.Range { return render.Range{Min: v, Max: v} }

var opaque = []render.Color{white}

func TestAParticleHasItsPlaceSizeAndColorAtEachAge(t *testing.T) {
	st := newParticleStage(t)
	for name, kind := range map[string]*render.ParticleKind{
		"shape":  {Shape: render.Box(10, 20)},
		"sprite": {Sprite: render.Sprite{Image: st.solid(white, 10, 20)}},
	} {
		kind.Life = only(2)
		kind.Speed = only(40)
		kind.Direction = vec(1, 0)
		kind.Gravity = vec(0, -32)
		kind.Sizes = []float32{1, 3, 1}
		kind.Colors = []render.Color{red, green, blue.Alpha(0)}

		p := st.burst(kind, render.Burst{At: vec(-50, 20)}, 0)
		p.covers(name+" at birth", black, image.Rect(45, 70, 55, 90))
		p.want(name+" at birth", red, 50, 80)

		p = st.after(time.Second / 2) // at −30, 16, and twice the size
		p.covers(name+" at a quarter", black, image.Rect(60, 64, 80, 104))
		p.want(name+" at a quarter", render.RGB(0.5, 0.5, 0), 70, 84)

		p = st.after(time.Second) // at 10, −16, twice the size, and half transparent
		p.covers(name+" at three quarters", black, image.Rect(100, 96, 120, 136))
		p.want(name+" at three quarters", render.RGB(0, 0.25, 0.25), 110, 116)
	}
}

func TestABurstAndEasingsChangeTheSizeAndTheColor(t *testing.T) {
	st := newParticleStage(t)
	kind := &render.ParticleKind{
		Shape: render.Box(10, 10), Material: render.Material{Fill: render.RGB(1, 1, 0.5)}, Size: only(2),
		Sizes: []float32{0, 4}, SizeEasing: tween.OutQuad, ColorEasing: tween.InQuad,
	}
	p := st.burst(kind, render.Burst{Size: 0.5, Color: render.RGB(1, 0.4, 1)}, time.Second/2)
	p.covers("three quarters of 40", black, image.Rect(85, 85, 115, 115))
	p.want("a quarter faded", render.RGB(0.75, 0.3, 0.375), 100, 100)

	kind.Sizes[1] = 8
	st.shoot(0).covers("with a changed stop", black, image.Rect(70, 70, 130, 130))
}

func TestDeadParticlesAreHiddenWhileTheyKeepTheirRows(t *testing.T) {
	st := newParticleStage(t)
	kind := &render.ParticleKind{Shape: render.Box(10, 10), Colors: opaque, Life: only(0.5)}
	st.burst(kind, render.Burst{At: vec(-50, 0)}, 0)
	kind.Life = only(100)
	st.particles.Burst(kind, render.Burst{Count: 1})
	st.after(490*time.Millisecond).covers("both", black, image.Rect(45, 95, 105, 105))
	st.after(20*time.Millisecond).covers("the survivor", black, image.Rect(95, 95, 105, 105))
}

func TestParticlesSpinAndStretchAlongTheirVelocity(t *testing.T) {
	st := newParticleStage(t)
	spinning := &render.ParticleKind{
		Sprite: render.Sprite{Image: st.quarters()}, Colors: opaque, Life: only(4), Angle: only(math.Pi / 4), Spin: only(math.Pi / 2),
	}
	p := st.burst(spinning, render.Burst{}, time.Second/2)
	p.want("the top left quarter, after a quarter turn", red, 97, 105)
	p.want("the top right quarter", green, 97, 95)

	// Thrown up at 40 and pulled down by 100, it is at −10 after a second, and falling at 60. It is then 4 + 30 long.
	streak := &render.ParticleKind{
		Shape: render.Box(4, 2), Colors: opaque, Life: only(4), Speed: only(40), Direction: vec(0, 1), Gravity: vec(0, -100), Stretch: 0.5,
	}
	st.particles.Burst(streak, render.Burst{At: vec(50, 0), Count: 1})
	spinning.Colors = []render.Color{white.Alpha(0)} // it stays, so that the streak's rows are not the first
	st.must(st.Frame(0))
	st.after(time.Second).covers("the streak", black, image.Rect(149, 93, 151, 127))

	arrow := &render.ParticleKind{
		Shape: render.Triangle(vec(0, -10), vec(0, 10), vec(30, 0)), Colors: opaque, Speed: only(1), Direction: vec(0, -1), AlongVelocity: true,
	}
	k := st.burst(arrow, render.Burst{Size: 2}, 0).ink()
	within(t, "the triangle's area", k.area, 1200, 10)
	nearby(t, "its centre", k.center, vec(100, 120), 0.2)
}

func TestARingGrowsWithItsGlowAndKeepsItsOutline(t *testing.T) {
	st := newParticleStage(t)
	ring := &render.ParticleKind{Shape: render.Ring(1, 0.25), Sizes: []float32{0, 1}, Colors: opaque}
	k := st.burst(ring, render.Burst{Size: 80}, time.Second/2).ink()
	within(t, "a ring from 30 to 40", k.area, math.Pi*(40*40-30*30), 10)

	ring.Shape = render.Circle(1)
	ring.Material = render.Material{Outline: white, OutlineWidth: 2}
	within(t, "an outline from 38 to 40", st.shoot(0).ink().area, math.Pi*(40*40-38*38), 5)

	ring.Material = render.Material{Fill: red, Glow: blue, GlowRadius: 1}
	st.shoot(0).want("half way out of a glow of 40", render.RGB(0, 0, 0.125), 159, 100, 160, 100)
	ring.Colors = []render.Color{white.Alpha(0.5)}
	st.shoot(0).want("a faded fill, which still hides the glow", render.RGB(0.5, 0, 0), 135, 100)
}

func TestParticlesPassThroughFramesOrKeepOne(t *testing.T) {
	st := newParticleStage(t)
	kind := &render.ParticleKind{
		Sprite: render.Sprite{Image: st.quarters(), Region: render.Region{W: 10, H: 5}, Frame: 1}, Frames: 3, Colors: opaque, Life: only(3),
	}
	st.burst(kind, render.Burst{}, 900*time.Millisecond).fills("the first frame", green, image.Rect(95, 98, 105, 102))
	st.after(200*time.Millisecond).want("the second frame", blue, 100, 100)
	st.after(1800*time.Millisecond).want("the last frame", white, 100, 100)

	kind.RandomFrame = true
	kind.Area = render.Box(180, 180)
	young := st.burst(kind, render.Burst{Count: 60}, 0)
	seen := map[render.Color]bool{}
	for i := range 200 * 200 {
		seen[young.color(i%200, i/200)] = true
	}
	if len(seen) != 4 || seen[red] {
		t.Errorf("random frames show %v, want green, blue and white on black", seen)
	}
	if !slices.Equal(young.Pix, st.after(2*time.Second).Pix) {
		t.Error("a random frame has changed")
	}
}

func TestParticlesBlendAndTakeTheirPlaceInTheOrder(t *testing.T) {
	st := newParticleStage(t)
	st.Sim().Spawn(engine.Position{}, render.Box(100, 100), render.Material{Fill: render.RGB(0.4, 0.4, 0.4)}, render.Layer(1))
	st.Sim().Spawn(engine.Position{X: 10}, render.Box(4, 4), render.Material{Fill: blue}, render.Layer(2))
	kind := &render.ParticleKind{Shape: render.Box(30, 30), Colors: opaque, Layer: 1}
	for blend, want := range map[render.Blend]render.Color{
		render.BlendAlpha:    render.RGB(0.5, 0, 0),
		render.BlendAdd:      render.RGB(0.9, 0.4, 0.4),
		render.BlendMultiply: render.RGB(0.2, 0, 0),
		render.BlendScreen:   render.RGB(0.7, 0.4, 0.4),
	} {
		kind.Blend = blend
		p := st.burst(kind, render.Burst{Color: render.RGB(0.5, 0, 0)}, 0)
		p.want("over its own layer", want, 100, 100)
		p.want("under the next layer", blue, 110, 100)
	}

	kind.Blend = render.BlendAlpha
	st.particles.Burst(kind, render.Burst{At: vec(-20, 0), Count: 1, Color: green})
	st.shoot(0).want("the younger particle", green, 90, 100)
	if calls := st.drawCalls(); calls != 3 {
		t.Errorf("%d draw calls, want 3", calls)
	}
}

func TestEveryCameraShowsParticles(t *testing.T) {
	st := newParticleStage(t)
	st.View().Spawn(render.Camera{Viewport: render.RectAt(0, 0, 0.5, 1)})
	st.View().Spawn(render.Camera{Viewport: render.RectAt(0.5, 0, 0.5, 1), Center: vec(10, 0), Zoom: 2, Order: 1})
	p := st.burst(&render.ParticleKind{Shape: render.Box(10, 10)}, render.Burst{}, 0)
	p.fills("the first camera", white, image.Rect(45, 95, 55, 105))
	p.fills("the second camera", white, image.Rect(120, 90, 140, 110))
	within(t, "the area", p.ink().area, 100+400, 1)
}

func TestTheZeroKindIsAPuffOfDotsAtAnyZoom(t *testing.T) {
	st := newParticleStage(t)
	st.View().Spawn(render.Camera{Zoom: 25})
	k := st.burst(nil, render.Burst{}, time.Second/2).ink()
	within(t, "a dot of radius 3, half faded", k.area, math.Pi*9/2, 0.5)
	within(t, "how far it has flown", k.center.Sub(vec(100, 100)).Len(), 30, 15)
}
