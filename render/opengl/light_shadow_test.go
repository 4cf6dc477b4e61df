//go:build cgo

package opengl

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render"
)

// crispStage is a litStage with a floor of 200, no ambient light, and a sample of the light for each pixel.
func crispStage(t *testing.T) (*stage, archetype.Entity) {
	t.Helper()
	st, camera := litStage(t, shade(200), render.Lighting{})
	st.screen.Resolution = image.Pt(200, 200)
	return st, camera
}

// evenLight is so large that it is as bright all over the picture.
var evenLight = render.Light{Radius: 5000, Shadows: true}

func worldAt(x, y int) engine.Vec2 { return vec(float32(x-100), float32(100-y)) }

// barrier is a segment that stops the light from its left, or from both sides.
type barrier struct {
	from, to engine.Vec2
	twoSided bool
}

// reaches is the brute-force test of one ray.
func reaches(light, p engine.Vec2, barriers []barrier) bool {
	ray := p.Sub(light)
	for _, b := range barriers {
		along := b.to.Sub(b.from)
		lightSide := along.Cross(light.Sub(b.from))
		crosses := lightSide*along.Cross(p.Sub(b.from)) <= 0 && ray.Cross(b.from.Sub(light))*ray.Cross(b.to.Sub(light)) <= 0
		if crosses && (b.twoSided && lightSide < 0 || lightSide > 0) {
			return false
		}
	}
	return true
}

// reachesAround returns how many of five rays arrive: to p, and to four points at a distance from it.
func reachesAround(light, p engine.Vec2, distance float32, barriers []barrier) (n int) {
	for _, step := range [...]engine.Vec2{{}, {X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
		if reaches(light, p.Add(step.Mul(distance)), barriers) {
			n++
		}
	}
	return n
}

func TestShadowsMatchABruteForceRayTest(t *testing.T) {
	st, _ := crispStage(t)
	random := rand.New(rand.NewPCG(3, 4))
	for round := range 12 {
		point := func(spread float32) engine.Vec2 {
			p := vec((random.Float32()*2-1)*spread, (random.Float32()*2-1)*spread)
			if round%2 == 0 { // on a coarse grid, segments share ends, overlap, and line up with the light
				return vec(float32(int(p.X/10)*10), float32(int(p.Y/10)*10))
			}
			return p
		}
		at := point(110)
		barriers := make([]barrier, 5+5*round)
		for i := range barriers {
			from := point(120)
			barriers[i] = barrier{from, from.Add(point(35)), i%2 == 0}
		}
		light := render.Light{Radius: 170, Shadows: true}
		if round%3 == 2 {
			light.Cone = 1 + float32(round)/3
		}
		draw := func(c *render.Canvas) {
			c.Light(light, at, at.Mul(-1).Angle())
			for _, b := range barriers {
				if b.twoSided {
					c.Wall(b.from, b.to)
				} else {
					c.OneSidedWall(b.from, b.to)
				}
			}
		}
		hard := st.sketch(draw)
		light.Softness = 6
		soft := st.sketch(draw)
		light.Shadows = false
		open := st.sketch(draw)

		var lit, dark int
		for i := 0; i < 200*200 && !t.Failed(); i++ {
			x := i % 200
			y := i / 200
			switch n := reachesAround(at, worldAt(x, y), 0.05, barriers); {
			case open.color(x, y).R < 5 || worldAt(x, y).Sub(at).Len() <= unsureApex:
			case n == 5:
				hard.want("in the light", open.color(x, y), x, y)
				if soft.color(x, y).R > open.color(x, y).R+1+extraShades {
					t.Errorf("softness brightens pixel %d,%d", x, y)
				}
				lit++
			case n == 0:
				hard.want("in shadow", black, x, y)
				soft.want("in a soft shadow", black, x, y)
				dark++
			}
		}
		if t.Failed() || lit < 200 || dark < 200 {
			t.Fatalf("round %d: %d pixels lit and %d dark", round, lit, dark)
		}
	}
}

func TestNoLightLeavesARoomOfManyWalls(t *testing.T) {
	st, _ := litStage(t, white, render.Lighting{})
	room := make([]engine.Vec2, 301)
	for i := range room {
		room[i] = engine.Direction(2 * math.Pi * float32(i%300) / 300).Mul(60 + 2*float32(i%2))
	}
	st.Sim().Spawn(engine.Position{}, engine.Rotation{Angle: 0.3}, render.Occluder{Points: room, Chain: true})
	random := rand.New(rand.NewPCG(5, 6))
	p := st.sketch(func(c *render.Canvas) {
		for i := range 100 {
			at := engine.Direction(7 * random.Float32()).Mul(float32(i) * 0.59)
			c.Light(render.Light{Radius: 200, Intensity: 50, Shadows: true, Softness: float32(i % 8)}, at, 0)
		}
	})
	for i := range 200 * 200 {
		switch distance := worldAt(i%200, i/200).Len(); {
		case t.Failed():
			return
		case distance > 64.5: // one texel of the light map beyond the walls
			p.fills("outside", black, image.Rect(i%200, i/200, i%200+1, i/200+1))
		case distance < 56:
			p.want("inside", white, i%200, i/200)
		}
	}
}

func TestAPenumbraWidensAsWorkedOut(t *testing.T) {
	st, _ := crispStage(t)
	light := evenLight
	light.Softness = 8
	for _, side := range []int{1, -1} {
		p := st.sketch(func(c *render.Canvas) {
			c.Light(light, vec(-80, 0), 0)
			c.Wall(vec(-40, 0), vec(-40, float32(90*side)))
		})
		// At x=0 the penumbra is 8 wide, and at x=80 it is 24. A quarter of the way across, 5/32 of the light is left.
		p.want("the shadow", black, 100, 100, 180, 100, 180, 100-side)
		p.want("a quarter of the way", shade(31), 100, 100+2*side, 180, 100+6*side)
		p.want("half way", shade(100), 100, 100+4*side, 180, 100+12*side)
		p.want("full light", shade(200), 100, 100+8*side, 180, 100+24*side, 50, 100)
	}
}

func TestEveryFormOfOccluderHasALitFaceAndAShadow(t *testing.T) {
	st, _ := crispStage(t)
	st.View().Spawn(engine.Position{X: -90}, evenLight)
	notch := []engine.Vec2{{X: -20, Y: -20}, {X: -20, Y: 20}, {X: 20, Y: 20}, {}, {X: 20, Y: -20}}
	wedge := render.Triangle(vec(-20, 20), vec(-20, -20), vec(40, 0))
	for _, tc := range []struct {
		what      string
		parts     []any
		lit, dark []int
	}{
		{"a box", []any{render.Occluder{Shape: render.Box(40, 40)}}, []int{119, 100, 119, 82, 150, 59}, []int{121, 100, 150, 61}},
		{"a dark box", []any{render.Occluder{Shape: render.Box(40, 40), SelfShadow: true}}, []int{79, 100, 150, 59}, []int{81, 100, 150, 61}},
		{"a turned box", []any{render.Occluder{Shape: render.Box(40, 10)}, engine.Rotation{Angle: math.Pi / 2}}, []int{104, 85}, []int{106, 85}},
		{"a rounded box", []any{render.Occluder{Shape: render.Box(40, 40).Rounded(15)}}, []int{119, 100, 114, 86}, []int{121, 100, 117, 83}},
		{"the entity's circle", []any{render.Occluder{}, render.Circle(20), render.Material{Fill: shade(200)}}, []int{119, 100, 113, 87}, []int{121, 100, 115, 85}},
		{"an ellipse", []any{render.Occluder{Shape: render.Circle(20)}, engine.Scale{X: -2, Y: 1}}, []int{139, 100}, []int{141, 100, 130, 85}},
		{"a dark ring", []any{render.Occluder{Shape: render.Ring(20, 5), SelfShadow: true}}, []int{79, 100}, []int{81, 100, 100, 100}},
		{"a ring", []any{render.Occluder{Shape: render.Ring(20, 5)}}, []int{84, 100}, []int{86, 100, 118, 100}},
		{"a sector", []any{render.Occluder{Shape: render.Sector(30, 0, math.Pi/2)}}, []int{120, 80, 150, 102}, []int{123, 77, 150, 98}},
		{"an arc", []any{render.Occluder{Shape: render.Arc(30, 5, math.Pi, -math.Pi/2)}}, []int{73, 98, 150, 102}, []int{77, 98}},
		{"a triangle", []any{render.Occluder{Shape: wedge}}, []int{135, 100}, []int{110, 88, 141, 100}},
		{"a rounded triangle", []any{render.Occluder{Shape: wedge.Rounded(5)}}, []int{128, 100}, []int{110, 88, 131, 100}},
		{"a concave polygon", []any{render.Occluder{Points: notch}}, []int{99, 100, 109, 89}, []int{101, 100, 111, 91}},
		{"a mirrored polygon", []any{render.Occluder{Points: notch}, engine.Scale{X: -1, Y: 1}}, []int{119, 100}, []int{121, 100}},
		{"a chain", []any{render.Occluder{Points: notch, Chain: true}}, []int{79, 100}, []int{81, 100}},
		{"a hidden box", []any{render.Occluder{Shape: render.Box(40, 40)}, render.Hidden{}}, []int{150, 100}, nil},
	} {
		e := st.Sim().Spawn(append(tc.parts, engine.Position{})...)
		p := st.shoot(0)
		p.want(tc.what, shade(200), tc.lit...)
		p.want(tc.what, black, tc.dark...)
		st.Sim().Despawn(e)
	}
}

func TestBlocksThatTouchAreOneWall(t *testing.T) {
	st, camera := crispStage(t)
	for _, unit := range []float32{1, 0.016, 1.0 / 3} { // the corners of neighbours meet exactly only in the first
		origin := vec(700, 300).Mul(unit)
		at := func(x, y float32) engine.Position { return engine.Position(origin.Add(vec(x, y).Mul(unit))) }
		*archetype.Of[render.Camera](st.View()).Get(camera) = render.Camera{Center: at(-0.5, 0.5).Vec(), Zoom: 1 / unit, Background: shade(200)}
		for x := -100; x <= 100; x += 20 {
			for _, y := range []float32{10.5, 30.5} {
				st.Sim().Spawn(at(float32(x), y), render.Occluder{Shape: render.Box(20*unit, 20*unit)})
			}
		}
		st.Sim().Spawn(at(10, -5), render.Light{Radius: 5000 * unit, Shadows: true, Softness: 4 * unit}) // in line with a joint
		p := st.shoot(0)
		for x := range 200 {
			p.want(fmt.Sprint("the wall's top, in units of ", unit), shade(200), x, 60, x, 75, x, 95)
		}
		p.fills("behind the wall", black, image.Rect(0, 0, 200, 60))
		st.Sim().DespawnAll(archetype.NewQuery1[engine.Position](st.Sim()))
	}
}

func TestAnEdgeThatIsSeenEndOnDarkensNothingBeforeIt(t *testing.T) {
	st, _ := litStage(t, shade(200), render.Lighting{})
	p := st.sketch(func(c *render.Canvas) {
		c.Light(evenLight, vec(-90.5, -0.3), 0)
		c.Wall(vec(50, 0), vec(90, 2))
	})
	for x := 20; x < 140; x++ {
		p.want("the floor", shade(200), x, 99, x, 100, x, 101)
	}
}

func TestALightIgnoresTheOccluderThatItIsIn(t *testing.T) {
	st, _ := crispStage(t)
	torch := evenLight
	torch.Color = red
	for _, dark := range []bool{false, true} {
		hero := st.Sim().Spawn(engine.Position{}, torch, render.Occluder{Shape: render.Box(20, 20), SelfShadow: dark})
		p := st.sketch(func(c *render.Canvas) {
			lamp := evenLight
			lamp.Color = blue
			c.Light(lamp, vec(-10, 0), 0) // on the outline, which is outside
		})
		p.want("before the hero", rgb(200, 0, 200), 50, 100)
		p.want("behind the hero", rgb(200, 0, 0), 150, 100)
		st.Sim().Despawn(hero)
	}
}

func TestAnOccluderOutOfSightCastsItsShadowIntoSight(t *testing.T) {
	st, _ := crispStage(t)
	st.View().Spawn(engine.Position{X: -300}, render.Light{Radius: 1e4, Shadows: true})
	cart := st.Sim().Spawn(engine.Position{X: -200, Y: -50}, engine.Velocity{Y: 40 / float32(st.Period().Seconds())})
	st.Sim().Spawn(engine.ChildOf{Parent: cart}, engine.Position{Y: 30}, render.Occluder{Points: []engine.Vec2{{Y: -10}, {Y: 10}}, Chain: true})
	p := st.shoot(st.Period() * 3 / 2)
	p.want("the shadow", black, 100, 71, 100, 129)
	p.want("beside it", shade(200), 100, 69, 100, 131)
}
