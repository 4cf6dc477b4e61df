package physics

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/engine/data"
	"github.com/colonnade-engine/colonnade/engine/tilemap"
	"github.com/colonnade-engine/colonnade/engine/tilemap/testdata/sketch"
)

var platformer = Settings{UnitsPerMetre: 16, Gravity: engine.Vec2{Y: -400}}

// mapRig is a rig with a map at the origin, whose cells are 16 units wide.
type mapRig struct {
	*rig
	files  fstest.MapFS
	level  archetype.Entity
	maps   tilemap.Maps
	asking Space
}

func newMapRig(t failer, options engine.Options, settings Settings, file []byte) *mapRig {
	r := &mapRig{rig: newRigWith(t, options, settings), files: fstest.MapFS{"a.tmx": {Data: file}}}
	r.asking = SpaceOf(r.world) // before the maps are installed, which must not matter
	asset.Of(r.app).Mount(r.files)
	asset.Of(r.app).OnError(func(err error) { t.Fatalf("%v", err) })
	tilemap.Install(r.app)
	r.maps = tilemap.Of(r.world)
	r.level = r.world.Spawn(engine.Position{}, tilemap.Map{File: "a.tmx"})
	return r
}

func sketched(t failer, rows ...string) *mapRig {
	return newMapRig(t, engine.Options{}, platformer, sketch.Map(rows))
}

func (r *mapRig) cells() tilemap.Layer { return r.maps.First().Layer("Ground") }

// upright spawns a body that cannot turn.
func (r *mapRig) upright(x, y float32, shape Shape) archetype.Entity {
	return r.world.Spawn(engine.Position{X: x, Y: y}, engine.Velocity{}, Body{}, Collider{Shape: shape})
}

func (r *mapRig) at(e archetype.Entity) *engine.Position {
	return archetype.Of[engine.Position](r.world).Get(e)
}

func (r *mapRig) speed(e archetype.Entity) *engine.Velocity {
	return archetype.Of[engine.Velocity](r.world).Get(e)
}

func (r *mapRig) near(what string, got, want, tolerance float32) {
	r.t.Helper()
	if !(math.Abs(float64(got-want)) <= float64(tolerance)) {
		r.t.Fatalf("%s is %v, want %v", what, got, want)
	}
}

var walkers = map[string]Shape{"a box": Box(10, 14), "a circle": Circle(7)}

func TestBodiesSlideOverAMapsSeams(t *testing.T) {
	air := strings.Repeat(".", 48)
	for floorName, floor := range map[string]string{
		"regions":    strings.Repeat("#", 48),
		"materials":  strings.Repeat("#f", 24),
		"categories": strings.Repeat("#^", 24),
		"platforms":  strings.Repeat("#==", 16),
	} {
		for name, shape := range walkers {
			for _, speed := range []float32{37, -171} {
				r := sketched(t, air, floor)
				e := r.upright(384-300*speed/max(speed, -speed), -8.6, shape)
				r.run(10)
				for range int(min(170, 600*60/max(speed, -speed))) {
					r.speed(e).X = speed
					r.run(1)
					events := len(r.begun) + len(r.ended)
					if v := r.speed(e); math.Abs(float64(v.X-speed)) > 0.5 || !r.asking.OnGround(e) || events > 0 && floorName != "categories" {
						t.Fatalf("%s at %v over %s: at %v it has the velocity %v, and %d events", name, speed, floorName, *r.at(e), *v, events)
					}
				}
			}
		}
	}
}

func TestBodiesSlideOverTheSeamBetweenTwoMaps(t *testing.T) {
	for offset := range 10 {
		r := sketched(t, "....", "####")
		r.world.Spawn(engine.Position{X: 64}, tilemap.Map{File: "a.tmx"})
		e := r.upright(40+float32(offset)/10, -8.6, Box(10, 14))
		for range 50 {
			r.speed(e).X = 60
			r.run(1)
			r.near("the speed", r.speed(e).X, 60, 0.5)
		}
	}
}

func TestBodiesSlideAlongASlopeThroughSeveralRegions(t *testing.T) {
	var rows []string
	for y := range 30 {
		rows = append(rows, strings.Repeat(".", 32-y)+"/"+strings.Repeat("#", y))
	}
	for name, shape := range walkers {
		r := sketched(t, rows...)
		e := r.upright(500, -12, shape)
		r.run(20)
		last := *r.speed(e)
		for r.at(e).Y > -440 {
			r.run(1)
			v := *r.speed(e)
			// Without friction, half of gravity goes into each axis.
			if math.Abs(float64(v.X-last.X+200.0/60)) > 0.05 || len(r.begun)+len(r.ended) > 0 || !r.asking.OnGround(e) {
				t.Fatalf("%s: at %v its velocity went from %v to %v", name, *r.at(e), last, v)
			}
			last = v
		}
	}
}

func TestBodiesWalkOverHillsWithoutStalling(t *testing.T) {
	rows := []string{
		`......................../\.......`,
		`......./######\......../##\......`,
		`....../########\....../####\.....`,
		`#################################`,
	}
	for name, shape := range walkers {
		for _, speed := range []float32{75, -130} {
			r := sketched(t, rows...)
			e := r.upright(264-240*speed/max(speed, -speed), -40, shape)
			for range int(480 * 60 / max(speed, -speed)) {
				before := r.at(e).X
				r.speed(e).X = speed
				r.run(1)
				if step := (r.at(e).X - before) * 60 / speed; step < 0.1 {
					t.Fatalf("%s at %v: at %v it made %v of its step", name, speed, *r.at(e), step)
				}
			}
		}
	}
}

func TestOneWayTilesHoldOnlyFromAbove(t *testing.T) {
	for _, shape := range walkers {
		r := sketched(t, "...", "===", "...", "###")
		e := r.upright(24, -40, shape)
		r.run(20)
		r.speed(e).Y = 190
		r.run(90)
		r.near("the height on the platform", r.at(e).Y, -9, 0.5)
		archetype.Of[Body](r.world).Get(e).DropThrough = true
		r.run(60)
		r.near("the height on the floor", r.at(e).Y, -41, 0.5)
	}
}

func TestDiggingDisturbsOnlyWhatStoodOnTheCell(t *testing.T) {
	r := sketched(t, "......", "######", "######")
	beside := r.upright(24, -8, Box(10, 14))
	above := r.upright(56, -8, Box(10, 14))
	r.run(90)
	if r.space.find(above).body.IsAwake() {
		t.Fatal("the body is not asleep")
	}

	r.cells().SetCell(3, 1, 0)
	for range 40 {
		r.run(1)
		involves := func(c Contact) bool { _, _, ok := c.Of(beside); return ok }
		if !r.asking.OnGround(beside) || slices.ContainsFunc(append(r.begun, r.ended...), involves) {
			t.Fatalf("the body beside the hole lost its ground, or had the events %v and %v", r.begun, r.ended)
		}
	}
	r.near("the height in the hole", r.at(above).Y, -25, 0.5)
	ground, _ := r.asking.Ground(above)
	if x, y := r.maps.First().CellBehind(ground.Point, ground.Normal); ground.Other.Entity != r.level || x != 3 || y != 2 {
		t.Errorf("the ground is cell %d, %d of %v", x, y, ground.Other.Entity)
	}
}

func TestSleepingBodiesFollowWhatHappensToTheirMap(t *testing.T) {
	for name, change := range map[string]func(*mapRig){
		"despawned": func(r *mapRig) { r.world.Despawn(r.level) },
		"disabled":  func(r *mapRig) { r.world.Disable(r.level) },
		"moved":     func(r *mapRig) { r.at(r.level).X = 1000 },
		"replaced":  func(r *mapRig) { archetype.Of[tilemap.Map](r.world).Get(r.level).File = "b.tmx" },
		"reloaded": func(r *mapRig) {
			r.files["a.tmx"] = r.files["b.tmx"]
			if err := data.Reload(r.app); err != nil {
				t.Fatal(err)
			}
		},
	} {
		r := sketched(t, "....", "####")
		r.files["b.tmx"] = &fstest.MapFile{Data: sketch.Map([]string{"....", "...#"})}
		e := r.upright(24, -8, Box(10, 14))
		r.run(90)
		change(r)
		r.run(40)
		if r.at(e).Y > -50 || len(r.ended) != 1 {
			t.Errorf("the map was %s, and the body is at %v after the ends %v", name, *r.at(e), r.ended)
		}
	}
}

func TestDiggingInAPauseEndsNoContact(t *testing.T) {
	r := sketched(t, "......", "######")
	e := r.upright(24, -8, Box(10, 14))
	r.run(20)
	engine.PauseOf(r.world).Turn(true)
	r.cells().SetCell(3, 1, 0)
	r.expect(0, 0)
	r.expect(0, 0)
	engine.PauseOf(r.world).Turn(false)
	r.expect(0, 0)
	engine.Resource[Settings](r.world).UnitsPerMetre = 32
	r.run(30)
	r.near("the height after a change of units", r.at(e).Y, -8.6, 0.3)
}

func TestAMapsSurfacesHaveTheirMaterialAndFilter(t *testing.T) {
	r := sketched(t, "............", "ffffff^^^^^^")
	rough := r.world.Spawn(engine.Position{X: 8, Y: -8.7}, engine.Velocity{X: 100}, Body{}, Collider{Shape: Box(10, 14), Friction: 0.8})
	ghost := r.world.Spawn(engine.Position{X: 150, Y: -8}, Body{}, Collider{Shape: Circle(7), Mask: 1})
	probe := r.world.Spawn(engine.Position{X: 180, Y: -4}, engine.Velocity{Y: -10}, Body{Type: Kinematic}, Collider{Shape: Circle(2), Sensor: true})
	r.run(65)
	r.near("the speed on rough ground", r.speed(rough).X, 0, 0.01)
	touches := slices.Collect(r.asking.Contacts(probe))
	if r.at(ghost).Y > -100 || len(touches) != 1 || touches[0].Other.Category != 2 {
		t.Errorf("the body that ignores category 2 is at %v, and the sensor touches %v", *r.at(ghost), touches)
	}
}

// caveRig has bouncing balls and boxes in the open cells nearest the top left corner of a cave.
func caveRig(t failer, options engine.Options, rows []string, bodies int, speed float32) (*mapRig, []archetype.Entity) {
	r := newMapRig(t, options, Settings{UnitsPerMetre: 16}, sketch.Map(rows))
	random := rand.New(rand.NewPCG(3, 4))
	var all []archetype.Entity
	for len(all) < bodies {
		x, y := random.IntN(min(90, len(rows))), random.IntN(min(90, len(rows)))
		if rows[y][x] != '.' {
			continue
		}
		shape := []Shape{Circle(6), Box(9, 9)}[len(all)%2]
		e := r.spawn(float32(x*16+8), -float32(y*16+8), Body{}, Collider{Shape: shape, Restitution: 1, Group: -1})
		*r.speed(e) = engine.Velocity(engine.Direction(random.Float32() * 7).Mul(speed))
		all = append(all, e)
	}
	return r, all
}

func TestFastBodiesStayInTheirCavesAndLeaveNoPatchesBehind(t *testing.T) {
	r, bodies := caveRig(t, engine.Options{}, sketch.Cave(90), 8, 1800)
	for range 150 {
		r.run(2)
		for _, e := range bodies {
			if r.cells().Cell(r.cells().CellAt(r.at(e).Vec())) != 0 {
				t.Fatalf("tick %d: a body is in the rock at %v", r.app.Ticks(), *r.at(e))
			}
		}
	}
	for _, e := range bodies {
		r.world.Despawn(e)
	}
	r.run(10 * sweepTicks)
	if n := r.space.world.M_bodyCount; n != 0 {
		t.Errorf("box2d still has %d bodies", n)
	}
}

func TestTheStateDoesNotGrowWithTheMap(t *testing.T) {
	size := func(side int) int {
		r, _ := caveRig(t, engine.Options{}, sketch.Cave(side), 10, 100)
		r.run(30)
		return len(r.encoded())
	}
	if small, large := size(100), size(400); large > small*11/10 {
		t.Errorf("a save has %d bytes with the small map, and %d with the large one", small, large)
	}
}

func (r *mapRig) encoded() []byte {
	r.t.Helper()
	var s engine.Snapshot
	if err := s.Take(r.app); err != nil {
		r.t.Fatalf("%v", err)
	}
	encoded, err := s.Encode()
	if err != nil {
		r.t.Fatalf("%v", err)
	}
	return encoded
}

// dig is a system that flips random cells near the bodies, and steers by what rays see.
func dig(s *engine.System) func() {
	maps := tilemap.Of(s)
	space := SpaceOf(s)
	random := s.Rand()
	bodies := archetype.NewQuery2[engine.Position, engine.Velocity](s)
	return func() {
		ground := maps.First().Layer("Ground")
		for at, velocity := range bodies.All() {
			x, y := ground.CellAt(at.Vec())
			if random.IntN(8) == 0 {
				ground.SetCell(x+random.IntN(7)-3, y+1+random.IntN(2), sketch.Cells[rune(".#./=_"[random.IntN(6)])])
			}
			if hit, ok := space.RayCast(at.Vec(), at.Vec().Add(velocity.Vec()), Filter{}); ok {
				velocity.X += hit.Fraction
			}
		}
	}
}

func TestADugMapRewindsAndLoadsToTheSameBits(t *testing.T) {
	build := func(options engine.Options) *mapRig {
		r, _ := caveRig(t, options, sketch.Cave(40), 6, 300)
		engine.Resource[Settings](r.world).Gravity.Y = -400
		r.world.Spawn(engine.Position{X: 300, Y: -300}, engine.Velocity{X: 50, Y: 30}, CrowdBody{Radius: 5})
		r.app.Add(engine.Update, dig)
		return r
	}
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	finish := func(r *mapRig) string {
		for r.app.Ticks() < 140 {
			must(r.app.Tick())
		}
		hashes, err := r.app.Hashes()
		must(err)
		quick, err := r.app.QuickHashes()
		must(err)
		return fmt.Sprint(hashes, quick)
	}

	original := build(engine.Options{})
	original.run(70)
	var middle engine.Snapshot
	must(middle.Take(original.app))
	saved := original.encoded()
	want := finish(original)

	must(middle.Restore(original.app))
	loaded := build(engine.Options{})
	var decoded engine.Snapshot
	_, err := decoded.Decode(loaded.app, saved)
	must(err)
	must(decoded.Restore(loaded.app))
	checked := build(engine.Options{})
	checked.app.SetChecked(true)
	for name, r := range map[string]*mapRig{"rewound": original, "loaded": loaded, "sync-tested": build(engine.Options{SyncTest: true}), "checked": checked} {
		if got := finish(r); got != want {
			t.Errorf("the %s game ends with\n%s, want\n%s", name, got, want)
		}
	}
}
