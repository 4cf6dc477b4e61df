package physics

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/tilemap/testdata/sketch"
	"github.com/colonnade-engine/colonnade/storage/testdata/allocs"
)

// Rays and overlaps give the same answers for a map as for a box on each of its solid cells.
func TestQueriesSeeEveryWallOfAMap(t *testing.T) {
	rows := sketch.Cave(40)
	r := sketched(t, rows...)
	origin := engine.Vec2{X: 100.5, Y: -37}
	*r.at(r.level) = engine.Position(origin)
	boxes := newRig(t, platformer)
	for y, row := range rows {
		for x := range row {
			if row[x] == '#' {
				boxes.world.Spawn(engine.Position(r.cells().Center(x, y)), Body{Type: Static}, Collider{Shape: Box(16, 16)})
			}
		}
	}
	r.run(1)
	boxes.run(1)
	model := SpaceOf(boxes.world)

	random := rand.New(rand.NewPCG(5, 6))
	point := func() engine.Vec2 {
		return origin.Add(engine.Vec2{X: random.Float32()*740 - 50, Y: 50 - random.Float32()*740})
	}
	for i := range 2000 {
		from, to := point(), point()
		switch i % 4 {
		case 0:
			to.X = from.X
		case 1:
			to.Y = from.Y
		}
		shape := []Shape{Circle(9), Box(30, 5), Edge(engine.Vec2{}, engine.Vec2{X: 40})}[i%3]
		got := len(slices.Collect(r.asking.Overlapping(shape, from, to.X, Filter{})))
		if want := min(1, len(slices.Collect(model.Overlapping(shape, from, to.X, Filter{})))); got != want {
			t.Fatalf("%v at %v overlaps %d colliders, want %d", shape, from, got, want)
		}
		inside := len(slices.Collect(model.Containing(from, Filter{}))) > 0
		if got := len(slices.Collect(r.asking.Containing(from, Filter{}))) > 0; got != inside {
			t.Fatalf("%v is in the rock: %v, want %v", from, got, inside)
		}
		if inside {
			continue
		}
		hit, ok := r.asking.RayCast(from, to, Filter{})
		want, wantOK := model.RayCast(from, to, Filter{})
		all := r.asking.AppendRayCast(nil, from, to, Filter{})
		if ok != wantOK || hit.Point.Sub(want.Point).Len() > 0.01 || hit.Normal != want.Normal || ok && (all[0] != hit || hit.Entity != r.level) {
			t.Fatalf("the ray from %v to %v hits %v, want %v", from, to, hit, want)
		}
	}

	from, to := origin.Add(engine.Vec2{X: -9, Y: -200}), origin.Add(engine.Vec2{X: 700, Y: -300})
	for _, filter := range []Filter{{Mask: 2}, {Except: r.level}} {
		if hit, ok := r.asking.RayCast(from, to, filter); ok {
			t.Errorf("with %+v, a ray hits %v", filter, hit)
		}
	}
	ask := func() {
		r.asking.RayCast(from, to, Filter{})
		for range r.asking.Overlapping(Circle(90), from, 0, Filter{}) {
			continue
		}
	}
	if n := allocs.PerRun(10, ask); n != 0 {
		t.Errorf("the questions allocate %v times", n)
	}
}

func TestCrowdsSlideAlongAMapAndStayInIt(t *testing.T) {
	r := newMapRig(t, engine.Options{}, Settings{UnitsPerMetre: 16}, sketch.Map([]string{strings.Repeat(".", 30), strings.Repeat("#", 30)}))
	contacts := engine.NewReader[CrowdContact](r.world)
	e := r.world.Spawn(engine.Position{X: 10, Y: -10.84}, engine.Velocity{X: 120, Y: -60}, CrowdBody{Radius: 5, Report: 1})
	r.run(180)
	r.near("x", r.at(e).X, 370, 0.1)
	r.near("y", r.at(e).Y, -10.84, 0.01)
	heard := slices.Collect(contacts.All())
	if len(heard) != 180 || heard[0].Other != (Side{Entity: r.level, Category: 1, Mask: 0xffff}) {
		t.Errorf("there are %d contacts, the first of them %v", len(heard), heard[0])
	}

	r = crowdedCave(t, 1, sketch.Cave(30), 700, 900)
	r.run(60)
	for at := range archetype.NewQuery1[engine.Position](r.world, archetype.With[CrowdBody]()).All() {
		if r.cells().Cell(r.cells().CellAt(at.Vec())) != 0 {
			t.Fatalf("a crowd body is in the rock at %v", *at)
		}
	}
	if n := allocs.PerRun(10, func() { _ = r.app.Tick() }); n != 0 {
		t.Errorf("a tick allocates %v times", n)
	}
}

// The workers trace the regions that they are the first to need.
func TestACrowdOnAMapIsTheSameOnAnyWorkers(t *testing.T) {
	hash := func(workers int) engine.Hash {
		r := crowdedCave(t, workers, sketch.Cave(100), 5000, 100)
		r.run(4)
		h, err := r.app.Hash()
		if err != nil {
			t.Fatal(err)
		}
		return h
	}
	if one, four := hash(1), hash(4); one != four {
		t.Errorf("the hash is %v on one worker, and %v on four", one, four)
	}
}

func TestADamagedPartOfAMapIsRefused(t *testing.T) {
	r := sketched(t, strings.Repeat(".", 16), strings.Repeat("#", 16))
	r.upright(128, -8, Box(10, 14))
	r.run(5)
	for want, damage := range map[string]func(*state){
		"out of order": func(s *state) { s.Links[2].Values.Velocity = s.Links[1].Values.Velocity },
		"the region":   func(s *state) { s.Links[len(s.Links)-1].Values.Velocity.Linear.Y = 1e9 },
		"each edge":    func(s *state) { s.Links[1].Parts++ },
		"a point":      func(s *state) { s.Colliders[0].Collider.Shape.Points[2].X = nan },
		"too short":    func(s *state) { s.Colliders[0].Collider.Shape.Points = [MaxPolygonPoints]engine.Vec2{} },
	} {
		s := r.state()
		damage(s)
		if err := s.Validate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, want %q", err, want)
		}
	}
}

// crowdedCave has crowd bodies a cell wide in random open cells, each with a velocity of its own.
func crowdedCave(t failer, workers int, rows []string, bodies int, speed float32) *mapRig {
	r := newMapRig(t, engine.Options{Workers: workers}, Settings{UnitsPerMetre: 16}, sketch.Map(rows))
	random := rand.New(rand.NewPCG(7, 8))
	spawner := archetype.NewSpawner3[engine.Position, engine.Velocity, CrowdBody](r.world)
	for bodies > 0 {
		x, y := random.Float32()*float32(len(rows)-1), random.Float32()*float32(len(rows)-1)
		if rows[int(y)][int(x)] == '.' {
			at := engine.Position{X: 16*float32(int(x)) + 1 + 14*random.Float32(), Y: -16*float32(int(y)) - 1 - 14*random.Float32()}
			spawner.Spawn(at, engine.Velocity(engine.Direction(random.Float32()*7).Mul(speed)), CrowdBody{Radius: 8})
			bodies--
		}
	}
	return r
}
