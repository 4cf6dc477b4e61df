package physics

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/ByteArena/box2d"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

func TestRaysAndFilters(t *testing.T) {
	r := newRig(t, Settings{})
	fixed := Body{Type: Static}
	self := r.spawn(1, 0, fixed, Collider{Shape: Circle(0.5)})
	mist := r.spawn(3, 0, fixed, Collider{Shape: Box(1, 1), Sensor: true})
	wall := r.spawn(5, 0, fixed, Collider{Shape: Edge(xy(0, -1), xy(0, 1))})
	far := r.world.Spawn(engine.Position{X: 8}, fixed, ExtraColliders{{Shape: Box(2, 2), Category: 4}})
	if _, ok := r.ask().RayCast(xy(0, 0), xy(10, 0), Filter{}); ok {
		t.Error("a hit before the first step")
	}
	r.run(1)
	for _, c := range []struct {
		from   float32
		filter Filter
		want   archetype.Entity
		x      float32
	}{
		{0, Filter{}, self, 0.5},
		{1, Filter{}, wall, 5},
		{0, Filter{Except: self}, wall, 5},
		{0, Filter{Except: self, Sensors: true}, mist, 2.5},
		{0, Filter{Mask: 4}, far, 7},
	} {
		hit, ok := r.ask().RayCast(xy(c.from, 0), xy(10, 0), c.filter)
		if !ok || hit.Entity != c.want || hit.Normal != xy(-1, 0) {
			t.Errorf("with %+v, hit %+v", c.filter, hit)
		}
		nearPoint(t, "the point", hit.Point, xy(c.x, 0), 1e-5)
		near(t, "the fraction", hit.Fraction, (c.x-c.from)/(10-c.from), 1e-6)
	}
	hits := r.ask().AppendRayCast([]Hit{{Fraction: 9}}, xy(10, 0), xy(0, 0), Filter{})
	if len(hits) != 4 || hits[0].Fraction != 9 || hits[1].Collider != 1 || hits[2].Entity != wall || hits[3].Entity != self {
		t.Errorf("all hits are %+v", hits)
	}
}

func TestQueriesAgreeWithTestingEveryFixture(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	anywhere := func() engine.Vec2 { return xy(20*random.Float32(), 20*random.Float32()) }
	r := newRig(t, Settings{})
	for i := range 60 {
		c := randomCollider(random)
		c.Angle = random.Float32()
		if i%6 == 0 {
			c.Shape = Loop(points(0, 0, 1, 0, 2, 1, 1, 3, 0, 1)...)
		}
		at := anywhere()
		r.spawn(at.X, at.Y, Body{Type: Static}, c)
	}
	r.run(1)
	all := Filter{Sensors: true}
	hits := 0
	overlaps := 0
	for i := range 400 {
		from := anywhere()
		to := anywhere()
		angle := 6 * random.Float32()
		shape := pick(random, randomCollider(random).Shape, randomCollider(random).Shape, Edge(xy(-2, 0), xy(2, 1)))
		probe := shape.native(units(1).frame(from, angle), 1)
		nearest := math.Inf(1)
		crossings := 0
		for rec := range r.space.records.all {
			f := rec.colliders[0].fixture
			gap := math.Inf(1)
			for child := range f.M_proxyCount {
				var out box2d.B2RayCastOutput
				if f.RayCast(&out, box2d.B2RayCastInput{P1: widen(from), P2: widen(to), MaxFraction: 1}, child) {
					nearest = min(nearest, out.Fraction)
					crossings++
				}
				gap = min(gap, distance(probe, f, child))
			}
			yielded := 0
			for s := range r.ask().Overlapping(shape, from, angle, all) {
				if s.Entity == rec.Entity {
					yielded++
				}
			}
			overlaps += yielded
			if yielded > 1 || (yielded == 1) != (gap < 1e-9) {
				t.Fatalf("query %d: %v is yielded %d times, at a distance of %v", i, rec.Entity, yielded, gap)
			}
			inside := slices.Contains(slices.Collect(r.ask().Containing(from, all)), sideOf(f))
			if inside != f.TestPoint(widen(from)) {
				t.Fatalf("query %d: containment in %v is %v", i, rec.Entity, inside)
			}
		}
		hit, ok := r.ask().RayCast(from, to, all)
		if n := len(r.ask().AppendRayCast(nil, from, to, all)); n != crossings || ok != (n > 0) || ok && hit.Fraction != float32(nearest) {
			t.Fatalf("query %d: %d hits from %v, want %d from %v", i, n, hit.Fraction, crossings, nearest)
		}
		hits += crossings
	}
	if hits < 200 || overlaps < 200 {
		t.Errorf("only %d hits and %d overlaps", hits, overlaps)
	}
}

// distance is by box2d's own routine, without the skins.
func distance(probe box2d.B2ShapeInterface, f *box2d.B2Fixture, child int) float64 {
	in := box2d.MakeB2DistanceInput()
	cache := box2d.MakeB2SimplexCache()
	in.ProxyA.Set(probe, 0)
	in.ProxyB.Set(f.M_shape, child)
	in.TransformA.SetIdentity()
	in.TransformB = f.M_body.M_xf
	var out box2d.B2DistanceOutput
	box2d.B2Distance(&out, &cache, &in)
	for _, shape := range []box2d.B2ShapeInterface{probe, f.M_shape} {
		if circle, ok := shape.(*box2d.B2CircleShape); ok {
			out.Distance -= circle.M_radius
		}
	}
	return out.Distance
}

func TestBadQuestionsPanic(t *testing.T) {
	r := newRig(t, earth)
	crate, _ := r.sleeper()
	if _, ok := r.ask().RayCast(xy(0, 0), xy(0, 0), Filter{}); ok {
		t.Error("a ray of no length hit something")
	}
	ask := func(shape Shape) func() {
		return func() { _ = slices.Collect(r.ask().Overlapping(shape, xy(0, 0), 0, Filter{})) }
	}
	panics(t, "RayCast: the end is (NaN, 0)", func() { r.ask().RayCast(xy(0, 0), xy(nan, 0), Filter{}) })
	panics(t, "Overlapping: the radius is -1", ask(Circle(-1)))
	panics(t, "is a chain or a loop", ask(Chain(points(0, 0, 1, 1)...)))
	panics(t, "push "+crate.String()+": the force or impulse is (0, +Inf)", func() { ForcesOf(r.world).ApplyForce(crate, xy(0, inf)) })
	panics(t, "pass s.Sim()", func() { SpaceOf(r.app.View()) })
	panics(t, "call Install first", func() { ForcesOf(engine.New(engine.Options{}).Sim()) })
}

// lookers adds two systems that cast rays in parallel loops beside the step, and one that draws.
func lookers(r *rig) (drawn *int) {
	look := func(s *engine.System) func() {
		space := SpaceOf(s)
		seen := engine.Local[float32](s)
		bodies := archetype.NewQuery1[Body](s, archetype.Read[Body]())
		return func() {
			bodies.Parallel(func(chunk archetype.Chunk1[Body]) { space.OnGround(chunk.Entities()[0]) })
			for _, hit := range space.AppendRayCast(nil, xy(-40, 0.5), xy(99, 5), Filter{}) {
				*seen += hit.Fraction
			}
		}
	}
	r.app.Add(engine.PreUpdate, look)
	r.app.Add(engine.PreUpdate, func(s *engine.System) func() { return look(s) })
	drawn = new(int)
	r.app.Add(engine.Draw, func(s *engine.System) func() {
		space := SpaceOf(s.Sim())
		return func() {
			for range space.DebugLines() {
				*drawn++
			}
		}
	})
	return drawn
}

func TestReadersRunTogetherAfterTheStep(t *testing.T) {
	var hashes []engine.Hash
	for _, options := range []engine.Options{{Workers: 1}, {Workers: 4}, {SyncTest: true}} {
		r := newRigWith(t, options, earth)
		r.fairground(1)
		drawn := lookers(r)
		r.app.SetChecked(options.Workers == 1)
		for range 20 {
			if err := r.app.Frame(r.app.Period()); err != nil {
				t.Fatal(err)
			}
		}
		schedule, err := r.app.Schedule()
		if err != nil || *drawn == 0 {
			t.Fatalf("%d lines were drawn; the error is %v", *drawn, err)
		}
		var waves []int // of the step, and then of the crowds and the two readers
		for _, s := range schedule {
			if s.Phase == "PreUpdate" && strings.Contains(fmt.Sprint(s.Reads, s.Writes), "physics.access") {
				waves = append(waves, s.Wave)
			}
		}
		if len(waves) != 4 || waves[1] <= waves[0] || waves[2] != waves[1] || waves[3] != waves[1] {
			t.Fatalf("the waves are %v in\n%v", waves, schedule)
		}
		hashes = append(hashes, r.hash())
	}
	if len(slices.Compact(hashes)) != 1 {
		t.Errorf("the hashes are %v", hashes)
	}
}

func TestAHandleCanBeMadeAfterTheWorldIsCompacted(t *testing.T) {
	r := newRig(t, earth)
	crate, _ := r.sleeper()
	r.world.Compact()
	if !r.ask().OnGround(crate) {
		t.Error("the crate is not on the ground")
	}
}

func TestDebugLinesShowEverything(t *testing.T) {
	r := newRig(t, earth)
	crate, _ := r.sleeper()
	r.spawn(10, 10, Body{Type: Kinematic}, Collider{Shape: Loop(points(0, 0, 1, 0, 0, 1)...)})
	r.spawn(20, 10, Body{Type: Static}, Collider{Shape: Edge(xy(0, 0), xy(1, 0)), OneWay: true})
	r.spawn(30, 10, Body{Type: Static}, Collider{Shape: Circle(2), Sensor: true})
	rod := r.world.Spawn(DistanceJoint{A: r.post(40, 12), B: r.crate(40, 10), Length: 2})
	r.run(1)
	var counts [ContactLine + 1]int
	for line := range r.ask().DebugLines() {
		counts[line.Kind]++
		switch line.Kind {
		case AsleepLine:
			near(t, "a side of the crate", line.To.Sub(line.From).Len(), 1, 1e-5)
			if line.Entity != crate {
				t.Errorf("the sleeper is %v", line.Entity)
			}
		case SensorLine:
			near(t, "the radius", line.To.Sub(xy(30, 10)).Len(), 2, 1e-5)
		case JointLine:
			if want := (Line{xy(40, 12), xy(40, 10), JointLine, rod}); line != want {
				t.Errorf("the rod is %v", line)
			}
		case ContactLine:
			nearPoint(t, "the contact", line.From, xy(0, 0), 0.02)
		default:
		}
	}
	if want := [ContactLine + 1]int{4, 3, 4, 4, 25, 1, 1, 1}; counts != want {
		t.Errorf("the lines by kind are %v, want %v", counts, want)
	}
	for stop := range 43 { // going on after a break would panic
		n := 0
		for range r.ask().DebugLines() {
			n++
			if n > stop {
				break
			}
		}
	}
}

func TestAJointIsDrawnWhereItIs(t *testing.T) {
	r := newRig(t, Settings{})
	r.world.Spawn(RevoluteJoint{A: r.post(0, 0), B: r.crate(50, 0), AnchorA: xy(50, 0)})
	r.run(1)
	strokes := 0
	for line := range r.ask().DebugLines() {
		if line.Kind == JointLine {
			strokes++
			nearPoint(t, "a stroke's start", line.From, xy(50, 0), 0.2)
		}
	}
	if strokes != 2 {
		t.Errorf("the hinge has %d strokes, want a cross", strokes)
	}
}

// A blast grows from nothing, and a swept edge has no length while its owner stands still.
func TestAnAreaMayHaveNoSize(t *testing.T) {
	r := newRig(t, Settings{})
	r.crate(0, 0)
	r.spawn(5, 0, Body{}, Collider{Shape: Circle(0.5)})
	r.spawn(10, 0, Body{Type: Static}, Collider{Shape: Edge(xy(-1, -1), xy(1, 1))})
	r.run(1)
	for _, shape := range []Shape{Circle(0), Circle(1e-4), Box(0, 0), Box(0.1, 0), Edge(xy(0, 0), xy(0, 0))} {
		for at, want := range map[engine.Vec2]int{xy(0.4, 0.4): 1, xy(0.6, 0): 0, xy(5.3, 0): 1, xy(5.45, 0.45): 0, xy(10.5, 0): 0} {
			if got := slices.Collect(r.ask().Overlapping(shape, at, 0, Filter{})); len(got) != want {
				t.Errorf("a %v at %v finds %v", shape, at, got)
			}
		}
	}
}

func TestQuestionsBeforeTheFirstStepAreInTheGamesUnits(t *testing.T) {
	r := newRig(t, Settings{UnitsPerMetre: 100})
	if got := slices.Collect(r.ask().Overlapping(Box(50_000, 50_000), xy(0, 0), 0, Filter{})); got != nil {
		t.Errorf("an empty world has %v", got)
	}
}
