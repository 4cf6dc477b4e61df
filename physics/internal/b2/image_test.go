//go:build !race

// These tests run on one goroutine, so the race detector would only slow them down.

package b2

import (
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/ByteArena/box2d"
)

// noRecords is the Recorder of a world whose bodies have no owners.
type noRecords struct{}

func (noRecords) Key(*box2d.B2Body) uint64            { return 1 }
func (noRecords) Save(*box2d.B2Body, *struct{}, bool) {}
func (noRecords) Forget(*box2d.B2Body)                {}
func (noRecords) Load(*box2d.B2Body, *struct{}, bool) {}
func (noRecords) Digest(*struct{}) uint64             { return 0 }

// addBoxes makes a body through the World's own calls. It has n boxes in a row, of which every third is a sensor.
func addBoxes(w *World, kind uint8, x, y, size float64, n int) *box2d.B2Body {
	b := add(w, kind, x, y)
	DeferInertia(b)
	fixtures := w.Reshape(b)
	for i := range n {
		shape := box2d.NewB2PolygonShape()
		shape.SetAsBoxFromCenterAndAngle(size, size, box2d.B2Vec2{X: 2 * size * float64(i)}, 0)
		fixtures.Create(&box2d.B2FixtureDef{Shape: shape, Density: 1, Filter: box2d.MakeB2Filter(), IsSensor: i%3 == 2})
	}
	fixtures.Finish()
	ResetMass(b, false)
	return b
}

func saved(w *World) *State {
	s := new(State)
	w.Save(s)
	return s
}

// Bodies of very different sizes unbalance the tree, which makes for long runs of rotations.
func TestTheLogFindsEveryNodeThatChanges(t *testing.T) {
	for seed := range uint64(30) {
		random := rand.New(rand.NewPCG(seed, 0))
		w := NewWorld()
		w.operationCost = 0 // never give up the log
		images := NewImager(w, noRecords{})
		var bodies []*box2d.B2Body
		for round := range 150 {
			for range 1 + random.IntN(4) {
				at := box2d.MakeB2Vec2(100*random.Float64(), 100*random.Float64())
				i := random.IntN(len(bodies) + 1)
				switch choice := random.IntN(5); {
				case i == len(bodies) || choice < 2 && seed%5 > 0:
					size := 0.1 * float64(int(1)<<random.IntN(10))
					bodies = append(bodies, addBoxes(w, 0, at.X, at.Y, size, 1+random.IntN(2)))
				case choice == 2:
					w.DestroyBody(bodies[i])
					bodies[i] = bodies[len(bodies)-1]
					bodies = bodies[:len(bodies)-1]
				default:
					w.Teleport(bodies[i], at, 0)
				}
			}
			images.update()
			for id := range w.M_contactManager.M_broadPhase.M_tree.M_nodes {
				if *images.latest.nodes.At(id) != savedNode(&w.M_contactManager.M_broadPhase.M_tree.M_nodes[id]) {
					t.Fatalf("seed %d, round %d: the image has missed a change to node %d", seed, round, id)
				}
			}
		}
	}
}

func TestAnImageCostsWhatHasMoved(t *testing.T) {
	w := NewWorld()
	w.SetGravity(box2d.MakeB2Vec2(0, -10))
	for i := range 2000 {
		addBoxes(w, 0, float64(i%50), -float64(i/50), 0.5, 1)
	}
	for i := range 3 { // these strike the floor, so continuous collision moves them twice in a step
		addBoxes(w, 2, 5+5*float64(i), 3, 0.2, 2).SetLinearVelocity(box2d.MakeB2Vec2(9, -80))
	}
	images := NewImager(w, noRecords{})
	var im Image[struct{}]
	images.Take(&im)
	images.Take(&im) // the first image after a level is built compares every node, and so does the second
	for step := range 6 {
		w.Step(1.0/60, 8, 3)
		images.tree.compared = 0
		images.Take(&im)
		if n := images.tree.compared; n > len(saved(w).Nodes)/4 {
			t.Errorf("step %d: %d nodes were compared", step, n)
		}
		got := new(State)
		im.Expand(got, func(*struct{}) {})
		if !reflect.DeepEqual(got, saved(w)) {
			t.Fatalf("step %d: the image differs from the world", step)
		}
	}
}

// The plain world is stepped by box2d alone, with every body and contact on its lists.
func TestHidingWhatIsAtRestChangesNoStep(t *testing.T) {
	ours := pile(30)
	plain := pile(30)
	plain.B2World.SetContactListener(nil)
	plain.SetContactFilter(&box2d.B2ContactFilter{})
	parked := 0
	for step := range 900 {
		if step%300 > 240 {
			disturb(ours, step)
			disturb(plain, step)
		}
		ours.Step(1.0/60, 8, 3)
		plain.M_flags |= box2d.B2World_Flags.E_newFixture
		plain.B2World.Step(1.0/60, 8, 3)
		for a, b := ours.M_bodyList, plain.M_bodyList; a != nil || b != nil; a, b = a.M_next, b.M_next {
			if savedBody(a) != savedBody(b) {
				t.Fatalf("step %d: a body is %+v, want %+v", step, savedBody(a), savedBody(b))
			}
		}
		parked = max(parked, plain.GetContactCount()-ours.GetContactCount())
	}
	if parked == 0 {
		t.Error("no contact was ever parked")
	}
}

func TestALargeBodyWakesWhatASearchOfEveryLeafWould(t *testing.T) {
	chain := box2d.MakeB2ChainShape()
	chain.CreateChain([]box2d.B2Vec2{{}, {X: 1}}, 2)
	addChain := func(w *World, b *box2d.B2Body) {
		DeferInertia(b)
		fixtures := w.Reshape(b)
		fixtures.Create(&box2d.B2FixtureDef{Shape: &chain, Filter: box2d.MakeB2Filter()})
		fixtures.Finish()
		ResetMass(b, true)
	}
	build := func() (*World, *box2d.B2Body) {
		w := NewWorld()
		wall := addBoxes(w, 0, 0, 0, 0.5, 60)
		addChain(w, wall)
		addChain(w, addBoxes(w, 2, 0, 0, 0.5, 0)) // overlaps the wall's chain, and a box
		sleeper := addBoxes(w, 2, 40, 30, 0.5, 1)
		addBoxes(w, 1, 10, 0, 2, 3)
		for range 40 {
			w.Step(1.0/60, 8, 3)
		}
		w.Teleport(sleeper, box2d.B2Vec2{X: 40}, 0)
		sleeper.SetAwake(false)
		return w, wall
	}
	quick, wall := build()
	if !quick.hasFewSuspects(entryOf(wall)) {
		t.Fatal("the wall is too small for the test")
	}
	before := bits(quick)
	quick.WakeNeighbours(wall)
	plain, wall := build()
	entryOf(wall).proxies = 0
	plain.WakeNeighbours(wall)
	if bits(quick) != bits(plain) || bits(quick) == before {
		t.Error("the searches differ, or found nothing")
	}
}

// Continuous collision moves a leaf several times in one step.
func TestTheLogFollowsEveryMoveOfAStep(t *testing.T) {
	w := pile(15)
	w.operationCost = 0
	images := NewImager(w, noRecords{})
	random := rand.New(rand.NewPCG(1, 1))
	var im Image[struct{}]
	for step := range 60 {
		for b := w.M_bodyList; b != nil; b = b.M_next {
			w.Push(b)
			b.SetLinearVelocity(box2d.MakeB2Vec2(100*random.Float64()-50, 90*random.Float64()-60))
			b.M_fixtureList.M_restitution = 1
		}
		w.Step(1.0/60, 8, 3)
		images.Take(&im)
		got := new(State)
		im.Expand(got, func(*struct{}) {})
		if !reflect.DeepEqual(got.Nodes, saved(w).Nodes) {
			t.Fatalf("step %d: the image has another tree", step)
		}
	}
}
