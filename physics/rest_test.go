package physics

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"sync"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/storage/testdata/allocs"
)

// These tests are of the short cuts that make bodies at rest cheap.

func encoded(t *testing.T, app *engine.App) []byte {
	t.Helper()
	var snap engine.Snapshot
	takeErr := snap.Take(app)
	data, encodeErr := snap.Encode()
	if err := cmp.Or(takeErr, encodeErr); err != nil {
		t.Fatal(err)
	}
	return data
}

// imagedRig is a rig whose app never takes a snapshot, so that the test can have the world's one imager.
func imagedRig(t *testing.T) (*rig, *imager) {
	r := newRig(t, earth)
	r.fairground(1)
	r.run(50)
	return r, newImager(r.space)
}

func TestAnImageExpandsToTheSavedState(t *testing.T) {
	r, images := imagedRig(t)
	var im image
	for range 5 {
		images.take(&im)
		want := r.state()
		r.run(9)
		var got state
		im.expand(&got)
		if fmt.Sprint(&got) != fmt.Sprint(want) {
			t.Fatalf("tick %d: the states differ", r.app.Ticks())
		}
	}
}

func TestImagesDoNotAllocateOnceWarm(t *testing.T) {
	r, images := imagedRig(t)
	var early, late, scratch image
	images.take(&early)
	r.run(1) // too short for a contact to be made, which a restore would have to make again
	images.take(&late)
	if got := allocs.PerRun(10, func() {
		images.restore(&early)
		images.take(&scratch)
		images.digest()
		images.restore(&late)
		images.take(&scratch)
		images.digest()
	}); got != 0 {
		t.Errorf("%v allocations", got)
	}
}

func TestTheQuickHashCoversEveryPart(t *testing.T) {
	r, images := imagedRig(t)
	saver := serializer{space: r.space}
	before := images.digest()
	original := r.state()
	for name, change := range map[string]func(*state){
		"nothing":         func(*state) {},
		"units":           func(s *state) { s.UnitsPerMetre++ },
		"gravity":         func(s *state) { s.World.Gravity.X++ },
		"moved":           func(s *state) { s.World.Moved = append(s.World.Moved, s.World.Proxies[0].Node) },
		"node":            func(s *state) { s.World.Nodes[s.World.Root].Bounds.UpperBound.X++ },
		"body":            func(s *state) { s.World.Bodies[3].SleepTime++ },
		"fixture":         func(s *state) { s.World.Fixtures[3].Friction++ },
		"point":           func(s *state) { s.World.Points[3].X++ },
		"proxy":           func(s *state) { s.World.Proxies[3].Bounds.UpperBound.X -= 0.01 },
		"contact":         func(s *state) { s.World.Contacts[1].Impact++ },
		"contacts' order": func(s *state) { slices.Reverse(s.World.Contacts) },
		"joint":           func(s *state) { s.World.Joints[3].Memory.Base++ },
		"joint's body":    func(s *state) { s.World.Joints[5].A++ },
		"values":          func(s *state) { s.Links[3].Values.Pose.Angular++ },
		"shown":           func(s *state) { s.Links[3].Shown.Angular++ },
		"collider":        func(s *state) { s.Colliders[3].Collider.Angle++ },
		"path":            func(s *state) { s.Paths[1].X++ },
	} {
		saver.load(original)
		s := r.state()
		change(s)
		saver.load(s)
		if same := images.digest() == before; same != (name == "nothing") {
			t.Errorf("after a change of %s, the hash is the same: %v", name, same)
		}
	}
}

// restingRig has three full chunks of tiles, a row of sleepers on them, and one ball that bounces.
func restingRig(t *testing.T) (r *rig, tiles []archetype.Entity) {
	r = newRig(t, earth)
	for i := range 3 * 1024 {
		at := engine.Position{X: float32(i % 128), Y: -0.5 - float32(i/128)}
		tiles = append(tiles, r.world.Spawn(at, Body{Type: Static}, Collider{Shape: Box(1, 1)}))
	}
	for i := range 64 {
		r.crate(float32(2*i), 0.515)
	}
	r.world.Spawn(engine.Position{X: 1, Y: 30}, Body{}, Collider{Shape: Circle(0.2), Restitution: 1}, engine.Velocity{})
	for range 40 {
		r.tick()
	}
	return r, tiles
}

func TestATickLeavesAloneWhatIsAtRest(t *testing.T) {
	r, tiles := restingRig(t)
	scanned := func() (n int) {
		var latest uint64
		for rec := range r.space.records.all {
			if rec.seenInScan > latest {
				latest = rec.seenInScan
				n = 0
			}
			if rec.seenInScan == latest {
				n++
			}
		}
		return n
	}
	active := len(slices.Collect(r.space.world.Active))
	if listed := r.space.world.GetContactCount(); active != 1 || listed != 0 || scanned() != 1 {
		t.Errorf("box2d sees %d bodies and %d contacts, and the scan %d entities; want only the ball", active, listed, scanned())
	}

	var snap engine.Snapshot
	takeErr := snap.Take(r.app)
	get[Collider](r, tiles[2000]).Friction = 1
	r.tick()
	if scanned() != 1024+1 {
		t.Errorf("after an edit, the scan saw %d entities; want one chunk and the ball", scanned())
	}
	if err := cmp.Or(takeErr, snap.Restore(r.app)); err != nil {
		t.Fatal(err)
	}
	if active := len(slices.Collect(r.space.world.Active)); active != 2 {
		t.Errorf("the restore wrote %d bodies; want the tile and the ball", active)
	}
}

func TestAFailedTickLosesNoEdit(t *testing.T) {
	r, tiles := restingRig(t)
	r.world.Despawn(tiles[1500])
	get[engine.Position](r, tiles[300]).Y = -90
	joint := r.world.Spawn(WeldJoint{})
	var snap engine.Snapshot
	if err := snap.Take(r.app); err != nil {
		t.Fatal(err)
	}
	for range 2 {
		if r.app.Tick() == nil {
			t.Fatal("the joint was accepted")
		}
		if err := snap.Restore(r.app); err != nil {
			t.Fatal(err)
		}
	}
	r.world.Despawn(joint)
	r.tick()
	if r.space.find(tiles[1500]) != nil || r.space.find(tiles[300]).body.M_xf.P.Y != -90 {
		t.Error("an edit from before the failure was lost")
	}
}

func TestABodyAtRestCannotBeGivenAParent(t *testing.T) {
	r := newRig(t, earth)
	var posts []archetype.Entity
	for range 100 {
		posts = append(posts, r.world.Spawn(engine.Position{}, Body{Type: Static}, engine.ChildOf{}))
	}
	r.run(3)
	set(r, posts[50], engine.ChildOf{Parent: posts[0]})
	r.refused(t, posts[50].String(), "is a child of")
}

// Snapshots share memory with each other and with their app.
func TestSnapshotsAreUsedOnOtherGoroutines(t *testing.T) {
	r := newRig(t, earth)
	other := newRig(t, earth)
	r.pile(20)
	r.run(10)
	want := encoded(t, r.app)
	var kept, reused engine.Snapshot
	if err := kept.Take(r.app); err != nil {
		t.Fatal(err)
	}
	play := func(r *rig, snap *engine.Snapshot) (err error) {
		for range 10 {
			err = cmp.Or(err, kept.Restore(r.app), r.app.Tick(), snap.Take(r.app), r.app.Tick(), snap.Take(r.app))
		}
		return err
	}
	var group sync.WaitGroup
	var errs [3]error
	var got []byte
	group.Go(func() { errs[0] = play(r, &reused) })
	group.Go(func() { errs[1] = play(other, new(engine.Snapshot)) })
	group.Go(func() { got, errs[2] = kept.Encode() })
	group.Wait()
	if err := cmp.Or(errs[:]...); err != nil || !bytes.Equal(got, want) || r.hash() != other.hash() {
		t.Errorf("the snapshot has changed; the error is %v", err)
	}
}

func TestABodyWithAHighIndexSurvivesAFile(t *testing.T) {
	r := newRig(t, earth)
	fresh := newRig(t, earth)
	r.ground()
	for range 70_000 {
		r.world.Spawn()
	}
	crate := r.crate(0, 3)
	r.run(2)
	var snap engine.Snapshot
	_, decodeErr := snap.Decode(fresh.app, encoded(t, r.app))
	if err := cmp.Or(decodeErr, snap.Restore(fresh.app)); err != nil {
		t.Fatal(err)
	}
	if len(fresh.space.records.far) != 1 || fresh.ask().Mass(crate) != 1 || fresh.hash() != r.hash() {
		t.Error("want the crate among the far records, and the same hash")
	}
	if !slices.Equal(fresh.hashes(2), r.hashes(2)) || len(fresh.space.records.far) != 0 {
		t.Error("want no far records after a tick, and the same hashes")
	}
}

// floatingRig has enough bodies in one chunk for a scan to skip it. They are at rest, without gravity.
func floatingRig(t *testing.T, systems ...func(*engine.System) func()) (r *rig, bodies []archetype.Entity) {
	r = newRig(t, Settings{})
	for _, system := range systems {
		r.app.Add(engine.Update, system)
	}
	for i := range 100 {
		bodies = append(bodies, r.world.Spawn(engine.Position{X: float32(i)}, Body{}))
	}
	r.run(40)
	return r, bodies
}

// The snapshot's chunk is the same as the live one, but its bodies have not followed yet.
func TestARestoreRepeatsTheEditsThatWereWaiting(t *testing.T) {
	for name, edit := range map[string]func(*rig, archetype.Entity){
		"despawn": func(r *rig, e archetype.Entity) { r.world.Despawn(e) },
		"edit":    func(r *rig, e archetype.Entity) { set(r, e, Body{Type: Static}) },
	} {
		r, bodies := floatingRig(t)
		edit(r, bodies[50])
		var snap engine.Snapshot
		takeErr := snap.Take(r.app)
		want := r.hashes(3)
		if err := cmp.Or(takeErr, snap.Restore(r.app)); err != nil {
			t.Fatal(err)
		}
		if !slices.Equal(r.hashes(3), want) {
			t.Errorf("the %s was lost", name)
		}
	}
}

// The step and the game both write the Position, and leave its chunk as it was.
func TestPuttingABodyBackWhereItWasIsATeleport(t *testing.T) {
	var e archetype.Entity
	r, bodies := floatingRig(t, func(s *engine.System) func() {
		positions := archetype.Of[engine.Position](s)
		return func() {
			if p := positions.Get(e); p != nil {
				p.Y = 0
			}
		}
	})
	e = bodies[50]
	r.run(5)
	ForcesOf(r.world).ApplyImpulse(e, xy(0, 60))
	r.run(3)
	near(t, "the body's height", float32(r.space.find(e).body.M_xf.P.Y), 1, 1e-3)
}
