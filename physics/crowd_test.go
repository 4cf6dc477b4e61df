package physics

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/enginetest"
	"github.com/colonnade-engine/colonnade/engine/spatial"
	"github.com/colonnade-engine/colonnade/physics/internal/crowd"
	"github.com/colonnade-engine/colonnade/physics/testdata/plaingrid"
	"github.com/colonnade-engine/colonnade/storage/testdata/allocs"
)

// crowdRig is an app with physics and no gravity.
type crowdRig struct {
	*enginetest.Game
	t        *testing.T
	app      *engine.App
	world    *engine.World
	contacts func() []CrowdContact // since the last call
}

func newCrowdRig(t *testing.T, options engine.Options, settings Settings, systems ...func(*engine.System) func()) *crowdRig {
	app := engine.New(options)
	Install(app, settings)
	for _, system := range systems {
		app.Add(engine.Update, system)
	}
	return &crowdRig{t: t, app: app, world: app.Sim(), contacts: enginetest.Record[CrowdContact](app.Sim()), Game: enginetest.New(t, app)}
}

func plainCrowdRig(t *testing.T) *crowdRig { return newCrowdRig(t, engine.Options{}, Settings{}) }

func (r *crowdRig) at(e archetype.Entity) engine.Vec2 {
	p, _ := archetype.ReadOf[engine.Position](r.world).Value(e)
	return p.Vec()
}

func (r *crowdRig) expectAt(what string, e archetype.Entity, x, y float32) {
	r.t.Helper()
	if got := r.at(e); !(got.Sub(engine.Vec2{X: x, Y: y}).Len() < 1e-3) {
		r.t.Errorf("%s is at %v, want (%v, %v)", what, got, x, y)
	}
}

func (r *crowdRig) positions() (all []engine.Vec2) {
	for p := range archetype.NewQuery1[engine.Position](r.world, archetype.With[CrowdBody](), archetype.Read[engine.Position]()).All() {
		all = append(all, p.Vec())
	}
	return all
}

// packing returns the mean overlap of the touching circles of diameter 1, and how far they move on average in the next tick.
func (r *crowdRig) packing() (overlap, shaking float32) {
	before := r.positions()
	w := archetype.NewWorld()
	for _, p := range before {
		w.Spawn(engine.Position(p), spatial.Extent{Radius: 0.5})
	}
	grid := spatial.NewGrid(w, 1)
	grid.Rebuild() // which refuses NaN
	pairs := 0
	for a, b := range grid.Pairs() {
		overlap += 1 - a.Position.Sub(b.Position).Len()
		pairs++
	}
	r.Step(1)
	for i, p := range r.positions() {
		shaking += p.Sub(before[i]).Len()
	}
	return overlap / float32(max(pairs, 1)), shaking / float32(len(before))
}

// seek is a system that sends every crowd body towards the origin.
func seek(speed float32) func(*engine.System) func() {
	return func(s *engine.System) func() {
		walkers := archetype.NewQuery2[engine.Position, engine.Velocity](s, archetype.With[CrowdBody](), archetype.Read[engine.Position]())
		return func() {
			for p, v := range walkers.All() {
				*v = engine.Velocity(p.Vec().Normalized().Mul(-speed))
			}
		}
	}
}

func TestACrowdBodyHasTheSolversLayout(t *testing.T) {
	ours, theirs := reflect.TypeFor[CrowdBody](), reflect.TypeFor[crowd.Member]()
	if ours.Size() != theirs.Size() || ours.NumField() != theirs.NumField() {
		t.Fatalf("%v and %v differ in size", ours, theirs)
	}
	for i := range ours.NumField() {
		a, b := ours.Field(i), theirs.Field(i)
		if !strings.EqualFold(a.Name, b.Name) || a.Offset != b.Offset || a.Type.Kind() != b.Type.Kind() {
			t.Errorf("the fields %s and %s differ", a.Name, b.Name)
		}
	}
}

func TestTwoCrowdBodiesPartByWeight(t *testing.T) {
	r := plainCrowdRig(t)
	light := r.world.Spawn(engine.Position{}, CrowdBody{Radius: 1})
	heavy := r.world.Spawn(engine.Position{X: 2}, CrowdBody{Radius: 5, Weight: 3})
	r.Step(3)
	r.expectAt("the light body", light, -3, 0)
	r.expectAt("the heavy body", heavy, 3, 0)

	tower := r.world.Spawn(engine.Position{Y: 50}, CrowdBody{Radius: 1, Weight: 1e9})
	onTop := r.world.Spawn(engine.Position{Y: 50}, CrowdBody{Radius: 1})
	r.Step(1)
	r.expectAt("the tower", tower, 0, 50)
	if gap := r.at(onTop).Sub(r.at(tower)).Len(); math.Abs(float64(gap)-2) > 1e-3 {
		t.Errorf("two bodies from one spot are %v apart", gap)
	}
}

func TestWhatIsNoPartOfACrowdIsNotPushed(t *testing.T) {
	r := plainCrowdRig(t)
	r.world.Spawn(engine.Position{}, CrowdBody{Radius: 1, Category: 1, Mask: 3})
	spawn := func(x float32, body CrowdBody) archetype.Entity { return r.world.Spawn(engine.Position{X: x}, body) }
	others := map[string]archetype.Entity{
		"a sensor":             spawn(1, CrowdBody{Radius: 1, Sensor: true}),
		"an unwanted kind":     spawn(1, CrowdBody{Radius: 1, Category: 4, Mask: 1}),
		"an unwilling kind":    spawn(1, CrowdBody{Radius: 1, Category: 2, Mask: 8}),
		"a disabled entity":    spawn(1, CrowdBody{Radius: 1}),
		"a disabled component": spawn(1, CrowdBody{Radius: 1}),
	}
	r.world.Disable(others["a disabled entity"])
	archetype.Of[CrowdBody](r.world).Disable(others["a disabled component"])
	r.Step(2)
	for name, e := range others {
		r.expectAt(name, e, 1, 0)
	}
}

func TestAPausedCrowdStandsStill(t *testing.T) {
	r := plainCrowdRig(t)
	r.world.Spawn(engine.Position{}, CrowdBody{Radius: 1})
	e := r.world.Spawn(engine.Position{X: 1}, CrowdBody{Radius: 1})
	engine.PauseOf(r.world).Turn(true)
	r.Step(2)
	r.expectAt("the body", e, 1, 0)
}

func TestAMarchingCrowdDoesNotCrushItself(t *testing.T) {
	overlaps := map[int]float32{}
	for _, passes := range []int{1, 4} {
		r := newCrowdRig(t, engine.Options{}, Settings{}, seek(5))
		engine.Resource[Crowds](r.world).Passes = passes
		places, width := plaingrid.Scattered(400)
		for _, p := range places {
			r.world.Spawn(engine.Position{X: 2*p.X - width, Y: 2*p.Y - width}, engine.Velocity{}, CrowdBody{Radius: 0.5})
		}
		r.Step(300)
		overlap, shaking := r.packing()
		if !(overlap < 0.15 && shaking < 0.02) {
			t.Errorf("%d passes: neighbours overlap by %v and move %v a tick", passes, overlap, shaking)
		}
		overlaps[passes] = overlap
	}
	if overlaps[4] > 0.75*overlaps[1] {
		t.Errorf("more passes did not make the crowd firmer: %v", overlaps)
	}
}

func TestAFastCrowdComesToRestToo(t *testing.T) {
	r := newCrowdRig(t, engine.Options{}, Settings{}, seek(20)) // two thirds of a radius in a tick
	places, width := plaingrid.Scattered(400)
	for _, p := range places {
		r.world.Spawn(engine.Position{X: 2*p.X - width, Y: 2*p.Y - width}, engine.Velocity{}, CrowdBody{Radius: 0.5})
	}
	r.Step(200)
	if overlap, shaking := r.packing(); !(overlap < 0.25 && shaking < 0.02) {
		t.Errorf("neighbours overlap by %v and move %v a tick", overlap, shaking)
	}
}

func TestCrowdContactsAreReportedByCategory(t *testing.T) {
	const hero, enemy, bullet, trap, wall = 1, 2, 4, 8, 16
	r := plainCrowdRig(t)
	w := r.world
	orc := w.Spawn(engine.Position{X: 1}, CrowdBody{Radius: 1, Category: enemy, Report: hero})
	w.Spawn(engine.Position{X: 2.5}, CrowdBody{Radius: 1, Category: enemy, Report: hero})
	player := w.Spawn(engine.Position{}, CrowdBody{Radius: 1, Category: hero, Report: trap})
	shot := w.Spawn(engine.Position{X: 1, Y: 1}, CrowdBody{Radius: 0.1, Category: bullet, Report: enemy, Sensor: true})
	spikes := w.Spawn(engine.Position{X: -2}, Body{Type: Static}, Collider{Shape: Box(2, 2), Category: trap, Sensor: true})
	fence := w.Spawn(engine.Position{Y: 20}, Body{Type: Static},
		ExtraColliders{{Shape: Chain(engine.Vec2{X: -5}, engine.Vec2{}, engine.Vec2{X: 5}), Category: wall}})
	runner := w.Spawn(engine.Position{Y: 15}, engine.Velocity{Y: 600}, CrowdBody{Radius: 1, Report: wall})
	r.Step(1)

	const all = ^Category(0)
	want := []CrowdContact{
		{orc, Side{Entity: player, Category: hero, Mask: all}, engine.Vec2{X: 1}},
		{player, Side{Entity: spikes, Category: trap, Mask: all, Sensor: true}, engine.Vec2{X: 1}},
		{shot, Side{Entity: orc, Category: enemy, Mask: all}, engine.Vec2{Y: 1}},
		{runner, Side{Entity: fence, Collider: 1, Category: wall, Mask: all}, engine.Vec2{Y: -1}},
	}
	got := r.contacts()
	slices.SortFunc(got, func(a, b CrowdContact) int { return a.Entity.Compare(b.Entity) })
	if !slices.Equal(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func TestBadCrowdBodiesAreRefusedByName(t *testing.T) {
	here := engine.Position{X: 3}
	for cause, components := range map[string][]any{
		"Radius is 0":          {here, CrowdBody{}},
		"Radius is -1":         {here, CrowdBody{Radius: -1}},
		"Radius is NaN":        {here, CrowdBody{Radius: nan}},
		"Radius is 20000":      {here, CrowdBody{Radius: 2e4}},
		"Weight is -2":         {here, CrowdBody{Radius: 1, Weight: -2}},
		"Weight is +Inf":       {here, CrowdBody{Radius: 1, Weight: inf}},
		"Weight is 1e-07":      {here, CrowdBody{Radius: 1, Weight: 1e-7}},
		"Position is (0, NaN)": {engine.Position{Y: nan}, CrowdBody{Radius: 1}},
		"Position is (-2e+09":  {engine.Position{X: -2e9}, CrowdBody{Radius: 1}},
		"Velocity is (NaN":     {here, engine.Velocity{X: nan}, CrowdBody{Radius: 1}},
		"has no Position":      {CrowdBody{Radius: 1}},
		"has a Body too":       {here, Body{}, CrowdBody{Radius: 1}},
		"is a child of":        {here, CrowdBody{Radius: 1}},
	} {
		app := crowdApp(1)
		first := app.Sim().Spawn(engine.Position{}, CrowdBody{Radius: 5, Weight: float32(math.Copysign(0, -1))}, engine.Name("good"))
		if cause == "is a child of" {
			components = append(components, engine.ChildOf{Parent: first})
		}
		app.Sim().Spawn(append(components, engine.Name("orc"))...)
		if err := app.Tick(); err == nil || !strings.Contains(err.Error(), cause) || !strings.Contains(err.Error(), `"orc" CrowdBody`) {
			t.Errorf("got %v, want an error that names the orc and says %q", err, cause)
		}
		if p, _ := archetype.Of[engine.Position](app.Sim()).Value(first); p != (engine.Position{}) {
			t.Errorf("%s: another body moved to %v", cause, p)
		}
	}

	app := crowdApp(1)
	engine.Resource[Crowds](app.Sim()).Passes = 17
	if err := app.Tick(); err == nil || !strings.Contains(err.Error(), "Passes is 17") {
		t.Errorf("got %v", err)
	}
}

// battle has a crowd of several sizes, with a pile, among walls and a turning paddle. Whatever the paddle reports dies.
func battle(t *testing.T, options engine.Options, n int) *crowdRig {
	const paddle = 2
	r := newCrowdRig(t, options, Settings{}, seek(5), dieOnContact)
	random := rand.New(rand.NewPCG(5, 6))
	places, width := plaingrid.Scattered(n)
	for i, p := range places {
		if i%50 == 0 {
			p = engine.Vec2{X: 9, Y: 9}
		}
		body := CrowdBody{Radius: []float32{0.5, 0.5, 0.4, 0.15}[i%4], Weight: float32(i % 3), Report: paddle}
		r.world.Spawn(engine.Position(p), engine.Velocity{}, body)
	}
	for range 40 {
		r.world.Spawn(engine.Position{X: width * random.Float32(), Y: width * random.Float32()}, Body{Type: Static}, Collider{Shape: Box(2, 1)})
	}
	r.world.Spawn(engine.Position{X: 20, Y: 20}, engine.Rotation{}, engine.Spin{Rate: 3}, Body{Type: Kinematic}, Collider{Shape: Box(9, 1), Category: paddle})
	return r
}

func dieOnContact(s *engine.System) func() {
	hits := engine.NewReader[CrowdContact](s)
	return func() {
		for hit := range hits.All() {
			s.Despawn(hit.Entity)
		}
	}
}

func TestACrowdHasOneHashOnAnyWorkersAndUnderTheSyncTest(t *testing.T) {
	const n = 8500 // enough to be shared
	var hashes []engine.Hash
	for _, options := range []engine.Options{{Workers: 1}, {Workers: 2, SyncTest: true}, {Workers: 8}} {
		r := battle(t, options, n)
		r.Step(4)
		if left := len(r.positions()); left == n || left < 8200 {
			t.Fatalf("%d bodies are left", left)
		}
		hashes = append(hashes, r.Hash())
	}
	if len(slices.Compact(hashes)) > 1 {
		t.Errorf("the hashes are %v", hashes)
	}
}

func TestACrowdGoesOnAlikeFromAFile(t *testing.T) {
	original := battle(t, engine.Options{}, 1000)
	original.Step(5) // the pile is drifting apart
	var snapshot engine.Snapshot
	if err := snapshot.Take(original.app); err != nil {
		t.Fatal(err)
	}
	loaded := battle(t, engine.Options{}, 10)
	data, err := snapshot.Encode()
	if err != nil {
		t.Fatal(err)
	}
	if losses, err := snapshot.Decode(loaded.app, data); err != nil || len(losses) > 0 {
		t.Fatal(err, losses)
	}
	if err := snapshot.Restore(loaded.app); err != nil {
		t.Fatal(err)
	}
	original.Step(10)
	loaded.Step(10)
	if original.Hash() != loaded.Hash() {
		t.Error("the loaded crowd went another way")
	}
}

func TestACrowdAllocatesNothing(t *testing.T) {
	for _, workers := range []int{1, 2} {
		app := crowdApp(workers)
		tick := func() {
			if err := app.Tick(); err != nil {
				t.Fatal(err)
			}
		}
		places, width := plaingrid.Scattered(8500)
		wall := app.Sim().Spawn(engine.Position{X: width / 2}, Body{Type: Static}, Collider{Shape: Box(width, 4)})
		ofBox2D := allocs.PerRun(1, tick)
		for i, p := range places {
			app.Sim().Spawn(engine.Position(p), engine.Velocity{X: 1}, CrowdBody{Radius: []float32{0.5, 0.1}[i%2]})
		}
		if got := allocs.PerRun(1, tick); got != ofBox2D {
			t.Errorf("%d workers: %v allocations in a tick, and %v without the crowd", workers, got, ofBox2D)
		}
		app.Sim().Despawn(wall)
		if got := allocs.PerRun(1, tick); got != 0 {
			t.Errorf("%d workers: %v allocations in a tick without bodies", workers, got)
		}
	}
}
