package render

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
	"github.com/colonnade-engine/colonnade/storage/testdata/allocs"
)

// particleRig is an app whose particles a test controls between frames.
type particleRig struct {
	*engine.App
	*Particles
	t    testing.TB
	list *batch.List
}

func newParticleRig(t testing.TB, build ...func(*engine.App)) *particleRig {
	t.Helper()
	r := &particleRig{t: t}
	r.App, r.list = newApp()
	r.Add(engine.Draw, func(s *engine.System) func() {
		r.Particles = ParticlesOf(s)
		return func() {}
	})
	for _, add := range build {
		add(r.App)
	}
	r.run(0)
	return r
}

func (r *particleRig) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

// run runs one frame. The app cuts long frames short, so the particles' time scale stands in for one.
func (r *particleRig) run(seconds float64) {
	r.t.Helper()
	const longest = 0.125
	if seconds > longest {
		defer r.Particles.SetTimeScale(r.state.timeScale)
		r.state.timeScale *= float32(seconds / longest)
		seconds = longest
	}
	r.must(r.Frame(time.Duration(seconds * float64(time.Second))))
	r.list.Finish()
}

// play runs frames of equal length.
func (r *particleRig) play(seconds float64, frames int) {
	r.t.Helper()
	for range frames {
		r.run(seconds / float64(frames))
	}
}

// drawn returns where the draw list has living particles.
func (r *particleRig) drawn() (places []engine.Vec2) {
	for i, age := range r.list.Particles.Ages {
		if age < 1 {
			places = append(places, r.list.Particles.Positions[i])
		}
	}
	return places
}

func (r *particleRig) wantCount(what string, want int) {
	r.t.Helper()
	if got := r.Count(); got != want {
		r.t.Errorf("%s: %d particles are alive, want %d", what, got, want)
	}
}

func (r *particleRig) wantDrawn(what string, want ...engine.Vec2) {
	r.t.Helper()
	got := r.drawn()
	if !slices.EqualFunc(got, want, func(a, b engine.Vec2) bool { return a.Sub(b).Len() < 0.005 }) {
		r.t.Errorf("%s: the particles are at %v, want %v", what, got, want)
	}
}

func exactly(v float32) Range { return Range{v, v} }

func xy(x, y float32) engine.Vec2 { return engine.Vec2{X: x, Y: y} }

// stillKind returns a kind whose particles stay where they are born.
func stillKind(life float32) *ParticleKind {
	return &ParticleKind{Shape: Box(2, 2), Life: exactly(life)}
}

func TestParticlesFollowTheClosedFormAtAnyFrameRate(t *testing.T) {
	for _, drag := range []float64{0, 1e-4, 0.7, 3.5, 60} {
		for _, frames := range []int{1, 7, 90, 400} {
			r := newParticleRig(t)
			kind := &ParticleKind{Life: exactly(2), Speed: exactly(50), Direction: xy(3, 4), Gravity: xy(10, -80), Drag: float32(drag)}
			r.Burst(kind, Burst{At: xy(5, 6), Count: 1, Speed: 2, Velocity: xy(-20, 0)})
			r.run(0.1) // a burst is new in its own frame, however long that is
			r.wantDrawn("at birth", xy(5, 6))

			const seconds = 1.5
			r.play(seconds, frames)
			along := func(start, speed, gravity float64) float32 {
				if drag == 0 {
					return float32(start + speed*seconds + gravity*seconds*seconds/2)
				}
				terminal := gravity / drag
				return float32(start + terminal*seconds - (speed-terminal)*math.Expm1(-drag*seconds)/drag)
			}
			r.wantDrawn(fmt.Sprintf("with a drag of %v, after %d frames", drag, frames), xy(along(5, 40, 10), along(6, 80, -80)))
		}
	}
}

func TestAChangeOfForcesActsFromThatFrameOnEvenOutOfSight(t *testing.T) {
	r := newParticleRig(t)
	kind := &ParticleKind{Shape: Box(2, 2), Life: exactly(9), Gravity: xy(0, -100)}
	r.Burst(kind, Burst{At: xy(0, 700), Count: 1})
	r.run(0)
	r.play(2, 20)
	r.wantDrawn("at a height of 500")
	kind.Gravity = xy(20, 0)
	r.play(1, 10)
	r.wantDrawn("a second later, at 200 units a second", xy(10, 300))
}

func TestLifetimesAreSpreadEvenlyAndTheLivingKeepTheirOrder(t *testing.T) {
	const n = 4000
	r := newParticleRig(t)
	kind := &ParticleKind{Shape: Box(2, 2), Life: Range{1, 3}}
	for i := range n {
		r.Burst(kind, Burst{At: xy(float32(i)/10, 0), Count: 1})
	}
	r.run(0)
	for step := 1; step <= 62; step++ {
		r.run(0.05)
		want := n * min(max((3-0.05*float64(step))/2, 0), 1)
		drawn := r.drawn()
		if math.Abs(float64(len(drawn))-want) > 100 || len(drawn) != r.Count() {
			t.Fatalf("step %d: %d are drawn and %d are alive, want about %v", step, len(drawn), r.Count(), want)
		}
		if rows := len(r.list.Particles.Ages); rows > len(drawn)*3/2 {
			t.Fatalf("step %d: %d rows are sent for %d living particles", step, rows, len(drawn))
		}
		if !slices.IsSortedFunc(drawn, func(a, b engine.Vec2) int { return int(20 * (a.X - b.X)) }) {
			t.Fatalf("step %d: the particles are out of order", step)
		}
	}
	if len(r.list.Runs) != 0 || len(r.state.pools) != 0 {
		t.Errorf("%d runs and %d pools outlast the particles", len(r.list.Runs), len(r.state.pools))
	}
}

func TestParticlesFillTheirFanAndTheirRangeOfSpeeds(t *testing.T) {
	for _, c := range []struct {
		name          string
		kind, burst   engine.Vec2
		least, utmost float32
	}{
		{"the kind's direction", xy(0, 5), engine.Vec2{}, math.Pi/2 - 0.3, math.Pi/2 + 0.3},
		{"the burst's direction", xy(0, 5), xy(1, -1), -math.Pi/4 - 0.3, -math.Pi/4 + 0.3},
		{"no direction", engine.Vec2{}, engine.Vec2{}, -math.Pi, math.Pi},
	} {
		r := newParticleRig(t)
		r.Burst(&ParticleKind{Life: exactly(2), Speed: Range{100, 200}, Direction: c.kind, Spread: 0.6}, Burst{Count: 3000, Direction: c.burst})
		r.run(0)
		r.run(1)
		var angles, speeds []float32
		for _, at := range r.drawn() {
			angles = append(angles, at.Angle())
			speeds = append(speeds, at.Len())
		}
		wantEven(t, c.name+": angles", angles, c.least, c.utmost)
		wantEven(t, c.name+": speeds", speeds, 100, 200)
	}
}

// wantEven checks that values lie between two bounds, and that every quantile is within 3% of an even spread's.
func wantEven(t *testing.T, what string, values []float32, from, to float32) {
	t.Helper()
	slices.Sort(values)
	width := to - from
	if values[0] < from-width/1000 || values[len(values)-1] > to+width/1000 {
		t.Errorf("%s run from %v to %v, want %v to %v", what, values[0], values[len(values)-1], from, to)
	}
	for i, v := range values {
		if want := from + width*float32(i)/float32(len(values)); abs(v-want) > 0.03*width {
			t.Errorf("%s: number %d of %d is %v, want about %v", what, i, len(values), v, want)
			return
		}
	}
}

func TestParticlesAreBornEvenlyInTheirArea(t *testing.T) {
	for _, c := range []struct {
		name     string
		area     Shape
		measure  func(engine.Vec2) float32
		from, to float32
	}{
		{"x in a box", Box(80, 20), func(p engine.Vec2) float32 { return p.X }, -40, 40},
		{"y in a box", Box(80, 20), func(p engine.Vec2) float32 { return p.Y }, -10, 10},
		{"squared radii in a circle", Circle(10), engine.Vec2.LenSq, 0, 100},
		{"squared radii in a ring", Ring(10, 4), engine.Vec2.LenSq, 36, 100},
		{"angles in a sector", Sector(10, 1, -2), engine.Vec2.Angle, -1, 1},
		{"squared x in a triangle", Triangle(xy(0, 0), xy(10, -5), xy(10, 9)), func(p engine.Vec2) float32 { return p.X * p.X }, 0, 100},
	} {
		r := newParticleRig(t)
		r.Burst(&ParticleKind{Shape: Box(1, 1), Area: c.area}, Burst{At: xy(7, 0), Count: 3000})
		r.run(0)
		var values []float32
		for _, at := range r.drawn() {
			values = append(values, c.measure(at.Sub(xy(7, 0))))
		}
		wantEven(t, c.name, values, c.from, c.to)
	}
}

func TestOutwardParticlesWithANegativeSpeedMeetAtTheirSource(t *testing.T) {
	r := newParticleRig(t)
	r.Burst(&ParticleKind{Area: Ring(50, 0), Outward: true, Speed: exactly(-100)}, Burst{At: xy(3, 4), Count: 5})
	r.run(0)
	r.run(0.5)
	r.wantDrawn("after half a second", slices.Repeat([]engine.Vec2{xy(3, 4)}, 5)...)
}

func TestAStreakKeepsItsDirectionAndANormalSpeedAtRest(t *testing.T) {
	r := newParticleRig(t)
	r.Burst(&ParticleKind{Life: exactly(9), Speed: exactly(50), Direction: xy(3, 4), Drag: 40, AlongVelocity: true}, Burst{Count: 1})
	r.play(5, 300)
	velocity := r.list.Particles.Turns[0]
	if velocity.Normalized().Sub(xy(0.6, 0.8)).Len() > 1e-3 || velocity.X < 1e-15 {
		t.Errorf("the velocity is %v", velocity)
	}
}

func TestColorSpreadMovesEachColorPartOfTheWay(t *testing.T) {
	r := newParticleRig(t)
	r.Burst(&ParticleKind{ColorSpread: Color{R: 0, G: 200, B: 0, A: 128}}, Burst{Count: 3000, Color: Color{R: 200, A: 90}})
	r.run(0)
	var greens []float32
	for _, c := range r.list.Particles.Colors {
		greens = append(greens, float32(c.G)+0.5)
		if sum := int(c.R) + int(c.G); sum < 198 || sum > 200 || c.B != 0 || c.A != 90 {
			t.Fatalf("a particle has the colour %v", c)
		}
	}
	wantEven(t, "greens", greens, 0, 100)
}

func TestTimeScaleSlowsAndFreezesParticlesAndClearRemovesThem(t *testing.T) {
	r := newParticleRig(t)
	kind := &ParticleKind{Life: exactly(2), Speed: exactly(100), Direction: xy(1, 0)}
	r.Burst(kind, Burst{Count: 1})
	r.run(0)
	r.Particles.SetTimeScale(0.25)
	r.play(1, 10)
	r.wantDrawn("at a quarter of the pace", xy(25, 0))

	r.Particles.SetTimeScale(0)
	r.View().Spawn(Emitter{Kind: kind, Rate: 100})
	r.play(5, 10)
	r.wantDrawn("frozen", xy(25, 0))

	r.Burst(kind, Burst{Count: 9})
	r.Clear()
	r.Burst(kind, Burst{At: xy(1, 2), Count: 1})
	r.run(0.1)
	r.wantDrawn("after Clear", xy(1, 2))
}

func TestLimitsRefuseBirthsOnlyWhileThatManyLive(t *testing.T) {
	r := newParticleRig(t)
	kind := &ParticleKind{Shape: Box(1, 1), Life: Range{0.1, 10}, Limit: 700}
	for range 20 {
		r.Burst(kind, Burst{Count: 500})
		r.Burst(kind, Burst{Count: math.MaxInt})
		r.run(0.2)
		r.wantCount("a kind at its limit", 700)
	}
	r.Burst(stillKind(1), Burst{At: xy(1e4, 0), Count: math.MaxInt})
	r.View().Spawn(Emitter{Rate: math.MaxFloat32})
	r.run(0.2)
	r.wantCount("all kinds", MaxParticles)
}

func TestAKindTakesOneDrawCallInEachCameraThatSeesIt(t *testing.T) {
	r := newParticleRig(t)
	r.View().Spawn(Camera{Layers: Layers(0, 9)})
	r.View().Spawn(Camera{Order: 1, Center: xy(5000, 0), Layers: Layers(3, 9)})
	r.Sim().Spawn(engine.Position{}, Box(1, 1), Layer(2))
	r.Sim().Spawn(engine.Position{}, Box(1, 1), Layer(3))
	low := &ParticleKind{Layer: 2}
	high := &ParticleKind{Layer: 3, Blend: BlendAdd}
	unseen := &ParticleKind{Layer: 10}
	for i := range 100 {
		r.Burst(high, Burst{At: xy(5000, 0), Count: 30, Color: Hex(uint32(i))})
		r.Burst(low, Burst{Count: 20, Color: Hex(uint32(i))})
		r.Burst(unseen, Burst{Count: 10})
	}
	r.run(0)
	var counts []int
	for _, run := range r.list.Runs {
		counts = append(counts, run.Count)
	}
	if want := []int{1, 2000, 1, 3000, 3000}; !slices.Equal(counts, want) || len(r.drawn()) != 5000 {
		t.Errorf("the runs have %v of %d particles, want %v of 5000", counts, len(r.drawn()), want)
	}
}

func TestOnlyParticlesNearTheViewAreSent(t *testing.T) {
	r := newParticleRig(t)
	kind := &ParticleKind{Shape: Box(10, 10), Sizes: []float32{1, 8}, Life: exactly(9)}
	for _, x := range []float32{-9000, -750, -675, 0, 675, 750, 9000} { // the view ends at 640, and a particle grows to 80 across
		r.Burst(kind, Burst{At: xy(x, 0), Count: 1})
	}
	r.run(0)
	r.wantDrawn("growing", xy(-675, 0), xy(0, 0), xy(675, 0))

	r.Clear()
	streak := &ParticleKind{Shape: Box(2, 2), Speed: exactly(1000), Direction: xy(1, 0), Stretch: 0.2}
	r.Burst(streak, Burst{At: xy(730, 0), Count: 1})
	r.run(0)
	r.wantDrawn("a streak of 200 units", xy(730, 0))
	r.run(0.5)
	r.wantDrawn("the streak, gone by")
	r.wantCount("out of sight", 1)
}

func TestTheSeedDecidesTheParticles(t *testing.T) {
	scatter := func(seed uint64) []engine.Vec2 {
		app := engine.New(engine.Options{Seed: seed})
		Install(app)
		app.View().Spawn(Emitter{Rate: 50, Prewarm: true})
		frame(t, app)
		return engine.Resource[batch.List](app.View()).Particles.Positions
	}
	if first := scatter(1); len(first) != 50 || !slices.Equal(first, scatter(1)) || slices.Equal(first, scatter(2)) {
		t.Errorf("seeds 1, 1 and 2 give\n%v\n%v\n%v", first, scatter(1), scatter(2))
	}
}

func TestParticlesAllocateNothingOnceWarm(t *testing.T) {
	type tail struct{}
	r := newParticleRig(t, func(app *engine.App) {
		EmitFrom(app, func(tail) Emitter { return Emitter{Rate: 600} })
	})
	r.Sim().Spawn(engine.Position{}, engine.Velocity{X: 1}, tail{})
	steady := &ParticleKind{Life: Range{0.1, 0.5}, Area: Box(4000, 900), Spin: Range{0, 1}, Gravity: xy(0, 9), Sizes: []float32{1, 2}}
	r.View().Spawn(Emitter{Kind: steady, Rate: 9000})
	brief := stillKind(0.05)
	cycle := func() { // the brief kind dies out, and comes back
		r.Burst(brief, Burst{Count: 600})
		r.play(0.1, 6)
	}
	for range 40 {
		cycle()
	}
	if n := allocs.PerRun(10, cycle); n != 0 {
		t.Errorf("six frames allocate %v times", n)
	}
}

func TestAVeryLongFrameDoesNotHarmLaterParticles(t *testing.T) {
	r := newParticleRig(t)
	kind := stillKind(1)
	r.Burst(kind, Burst{Count: 3})
	r.run(0)
	r.run(1e30)
	r.wantCount("long after", 0)

	r.Burst(kind, Burst{Count: 3})
	r.play(0.5, 5)
	r.wantCount("early in their life", 3)
	r.play(1, 10)
	r.wantCount("after it", 0)
}
