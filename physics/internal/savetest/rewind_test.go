package savetest

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/enginetest"
	"github.com/colonnade-engine/colonnade/engine/save"
	"github.com/colonnade-engine/colonnade/physics"
)

const game, slot = "museum", "sample"

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("%s = %v, want %v", what, got, want)
	}
}

func hashOf(t testing.TB, app *engine.App) engine.Hash {
	t.Helper()
	hash, err := app.Hash()
	must(t, err)
	return hash
}

func runTo(t *testing.T, app *engine.App, tick uint64) engine.Hash {
	t.Helper()
	for app.Ticks() < tick {
		must(t, app.Tick())
	}
	return hashOf(t, app)
}

func open(t *testing.T, path string) *save.File {
	t.Helper()
	file, err := save.Open(path, game)
	must(t, err)
	return file
}

func saveTo(t *testing.T, path string, app *engine.App) {
	t.Helper()
	pending, err := open(t, path).Save(app, slot)
	must(t, err)
	must(t, pending.Wait())
}

func loadFrom(t *testing.T, path string, app *engine.App) {
	t.Helper()
	losses, err := open(t, path).Load(app, slot)
	must(t, err)
	equal(t, "losses", losses, nil)
}

// newPile drops boxes into a pit until tick 900, so that at 600 some sleep, some slide and some fall.
func newPile(seed uint64) *engine.App {
	app := engine.New(engine.Options{Seed: seed})
	physics.Install(app, physics.Settings{Gravity: engine.Vec2{Y: -10}})
	app.Add(engine.Update, func(s *engine.System) func() {
		spawner := archetype.NewSpawner(s)
		random := s.Rand()
		return func() {
			switch {
			case s.Ticks() == 1:
				spawner.Spawn(engine.Position{}, physics.Body{Type: physics.Static}, physics.Collider{Shape: physics.Box(60, 1), Friction: 0.6})
			case s.Ticks() < 900 && s.Ticks()%30 == 0:
				spawner.Spawn(engine.Position{X: 3 * random.Float32(), Y: 7}, engine.Rotation{Angle: random.Float32()}, engine.Velocity{},
					physics.Body{}, physics.Collider{Shape: physics.Box(0.5+random.Float32(), 0.8), Friction: 0.6})
			}
		}
	})
	return app
}

func moving(app *engine.App) (n int) {
	for v := range archetype.NewQuery1[engine.Velocity](app.Sim(), archetype.Read[engine.Velocity]()).All() {
		if *v != (engine.Velocity{}) {
			n++
		}
	}
	return n
}

func TestAPileGoesOnInANewProcess(t *testing.T) {
	if testing.Short() {
		t.Skip("needs a second process")
	}
	const variable = "SAVE_TEST_PATH"
	if path := os.Getenv(variable); path != "" {
		app := newPile(99)
		loadFrom(t, path, app)
		fmt.Println("from", app.Ticks(), "to", runTo(t, app, 1800))
		return
	}
	whole := newPile(1)
	saved := newPile(1)
	path := filepath.Join(t.TempDir(), "pile.db")
	want := runTo(t, whole, 1800)
	runTo(t, saved, 600)
	saveTo(t, path, saved)
	equal(t, "it is settling at 600, and has settled at 1,800", []bool{moving(saved) > 3, moving(whole) == 0}, []bool{true, true})
	equal(t, "the game that was saved", runTo(t, saved, 1800), want)

	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), variable+"="+path, "GORACE=atexit_sleep_ms=0")
	out, err := child.CombinedOutput()
	if err != nil || !strings.Contains(string(out), fmt.Sprintln("from 600 to", want)) {
		t.Fatalf("want %v; got %v\n%s", want, err, out)
	}
}

func TestAPileGoesOnFromSnapshotsAtRandomTicks(t *testing.T) {
	want := runTo(t, newPile(1), 1800)
	random := rand.New(rand.NewPCG(1, 1))
	app := newPile(1)
	other := newPile(2)
	runTo(t, other, 200)
	var snapshot engine.Snapshot
	for app.Ticks() < 1700 {
		runTo(t, app, app.Ticks()+random.Uint64N(100))
		must(t, snapshot.Take(app))
		ahead := app.Ticks() + random.Uint64N(30)
		future := runTo(t, app, ahead)
		must(t, snapshot.Restore(app))
		must(t, snapshot.Restore(other))
		equal(t, "the hash in another app", runTo(t, other, ahead), future)
		if random.IntN(2) == 0 {
			app, other = other, app
		}
	}
	equal(t, "the hash", runTo(t, app, 1800), want)
}

// The live app has run on, so all of its handles and readers have to be put back too.
func TestTheMuseumGoesOnFromASaveAtAnyTick(t *testing.T) {
	const ticks = 36
	want := make([]engine.Hash, ticks+4)
	whole := newMuseum(1)
	for tick := range want {
		want[tick] = runTo(t, whole, uint64(tick))
	}
	app := newMuseum(1)
	path := filepath.Join(t.TempDir(), "museum.db")
	for tick := range uint64(ticks) {
		runTo(t, app, tick)
		var snapshot engine.Snapshot
		fresh := newMuseum(2)
		data := encode(t, app)
		_, err := snapshot.Decode(fresh, data)
		must(t, err)
		must(t, snapshot.Restore(fresh))
		if tick%5 == 0 {
			saveTo(t, path, app)
			loadFrom(t, path, whole)
		} else {
			must(t, snapshot.Restore(whole))
		}
		for later := tick; later < tick+4; later++ {
			got := []engine.Hash{runTo(t, fresh, later), runTo(t, whole, later)}
			equal(t, fmt.Sprint("the hashes from tick ", tick, " at ", later), got, []engine.Hash{want[later], want[later]})
		}
	}
}

func TestALevelsBodiesAndJointsAreMadeAnew(t *testing.T) {
	path := filepath.Join(t.TempDir(), "museum.db")
	saveTo(t, path, visitedMuseum(t))
	g := enginetest.New(t, newMuseum(1))
	g.Step(3)
	level, losses, err := open(t, path).Level(g.App, slot)
	must(t, err)
	equal(t, "losses", losses, nil)

	w := g.Sim()
	named := map[Label]archetype.Entity{}
	positions := archetype.Of[engine.Position](w)
	for _, e := range w.SpawnLevel(level) {
		label, _ := archetype.Of[Label](w).Value(e)
		named[label] = e
		if archetype.Of[physics.Body](w).Has(e) {
			positions.Get(e).Y += 100 // clear of the originals
		}
	}
	begins := enginetest.Record[physics.CollisionBegin](w)
	g.Step(4)
	equal(t, "the trolley", *positions.Get(named["trolley"]), engine.Position{X: 12.0 / 64, Y: 100})
	_, hinged := physics.SpaceOf(w).Joint(named["hinge"])
	equal(t, "the hinge is at work", hinged, true)
	equal(t, "the height of its door", positions.Get(archetype.Of[physics.RevoluteJoint](w).Get(named["hinge"]).B).Y, 100)
	equal(t, "new contacts", len(begins()), 2)
}
