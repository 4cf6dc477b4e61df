package physics

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
)

func (r *rig) state() *state {
	s := new(state)
	(&serializer{space: r.space}).save(s)
	return s
}

// spot is a number, a switch or a list in a state.
type spot struct {
	path  string
	value reflect.Value
}

// spots lists them by field, so that a long list is no likelier to be hit than a count.
func spots(v reflect.Value, field, path string, into map[string][]spot, fields *[]string) {
	if v.Kind() == reflect.Struct {
		for i := range v.NumField() {
			name := "." + v.Type().Field(i).Name
			f := v.Field(i)
			spots(reflect.NewAt(f.Type(), f.Addr().UnsafePointer()).Elem(), field+name, path+name, into, fields)
		}
		return
	}
	if v.Kind() == reflect.Slice || v.Kind() == reflect.Array {
		for i := range v.Len() {
			spots(v.Index(i), field+"[]", fmt.Sprintf("%s[%d]", path, i), into, fields)
		}
	}
	if v.Kind() != reflect.Array {
		if into[field] == nil {
			*fields = append(*fields, field)
		}
		into[field] = append(into[field], spot{path, v})
	}
}

func pick[T any](random *rand.Rand, from ...T) T { return from[random.IntN(len(from))] }

func damage(v reflect.Value, random *rand.Rand) {
	whole := func(old int64) int64 {
		return pick(random, 0, -1, old+1, old-1, old^1<<random.IntN(32), random.Int64N(40), math.MaxInt32, math.MinInt32)
	}
	switch {
	case v.Kind() == reflect.Bool:
		v.SetBool(!v.Bool())
	case v.CanInt():
		v.SetInt(whole(v.Int()))
	case v.CanUint():
		v.SetUint(uint64(whole(int64(v.Uint()))))
	case v.CanFloat():
		old := v.Float()
		flipped := math.Float64frombits(math.Float64bits(old) ^ 1<<random.IntN(64))
		v.SetFloat(pick(random, 0, -old, old+1, flipped, 1e-300, 9e8, -9e11, 9e59, 1e300, math.NaN(), math.Inf(1)))
	case v.Len() == 0:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
	default:
		i, j := random.IntN(v.Len()), random.IntN(v.Len())
		pick(random,
			func() { v.SetLen(i) },
			func() { v.Set(reflect.Append(v, v.Index(i))) },
			func() { v.Index(i).Set(v.Index(j)) },
			func() { reflect.Swapper(v.Interface())(i, j) },
		)()
	}
}

// damageTrials is per seed. Raise it to search further.
const damageTrials = 400

func TestADamagedStateIsRefusedOrSafe(t *testing.T) {
	trials := damageTrials
	if testing.Short() {
		trials /= 5
	}
	refused := 0
	passed := 0
	for seed := range uint64(4) {
		r := newMeddledRig(t, engine.Options{Seed: seed, Workers: 1})
		if seed%2 == 0 {
			r = newRig(t, earth)
			r.fairground(1)
		}
		r.run(40)
		var snap engine.Snapshot
		if err := snap.Take(r.app); err != nil {
			t.Fatal(err)
		}
		s := r.state()
		saver := serializer{space: r.space}
		random := rand.New(rand.NewPCG(seed, 0))
		byField := map[string][]spot{}
		fields := []string(nil)
		for range trials {
			if err := snap.Restore(r.app); err != nil {
				t.Fatal(err)
			}
			saver.save(s)
			if fields == nil {
				spots(reflect.ValueOf(s).Elem(), "", "", byField, &fields)
			}
			var done []string
			for range 1 + random.IntN(2) {
				at := pick(random, byField[pick(random, fields...)]...)
				damage(at.value, random)
				if at.value.Kind() == reflect.Slice {
					done, fields = append(done, at.path), nil // it may have moved
					clear(byField)
					break
				}
				done = append(done, fmt.Sprint(at.path, "=", at.value))
			}
			if s.Validate() != nil {
				refused++
				continue
			}
			passed++
			saver.load(s)
			for range 6 {
				// A tick may refuse what the damage led to, in words and without a stack.
				if err := r.app.Tick(); err != nil && strings.Contains(err.Error(), "goroutine") {
					t.Fatalf("seed %d, after %v: %v", seed, done, err)
				}
			}
		}
	}
	if refused < trials/2 || passed < trials/2 {
		t.Errorf("%d states were refused and %d passed; the test needs plenty of both", refused, passed)
	}
}

func TestEveryNumberInAStateMustBeFinite(t *testing.T) {
	r := newRig(t, earth)
	r.fairground(1)
	r.run(40)
	s := r.state()
	byField := map[string][]spot{}
	fields := []string(nil)
	spots(reflect.ValueOf(s).Elem(), "", "", byField, &fields)
	for _, field := range fields {
		list := byField[field]
		for _, at := range []spot{list[0], list[len(list)/2], list[len(list)-1]} {
			if !at.value.CanFloat() || strings.Contains(field, ".Shown.") { // the game's own, and never given to box2d
				continue
			}
			old := at.value.Float()
			for _, bad := range []float64{math.NaN(), math.Inf(1), math.Inf(-1)} {
				at.value.SetFloat(bad)
				if s.Validate() == nil {
					t.Errorf("%s may be %v", at.path, bad)
				}
			}
			at.value.SetFloat(old)
		}
	}
}

func TestDamageIsNamed(t *testing.T) {
	r := newRig(t, earth)
	r.fairground(1)
	r.run(40)
	for want, change := range map[string]func(*state){
		"the tree has no nodes":       func(s *state) { s.World.Nodes = nil },
		"free list leads to node":     func(s *state) { s.World.Nodes[s.World.FreeList].Link = s.World.FreeList },
		"is neither in the tree nor":  func(s *state) { s.World.FreeList = -1 },
		"as its parent":               func(s *state) { s.World.Nodes[s.World.Root].Link = s.World.Root },
		"is no leaf, or is another's": func(s *state) { s.World.Proxies[1] = s.World.Proxies[0] },
		"claims 99 fixtures":          func(s *state) { s.World.Bodies[0].Fixtures = 99 },
		"body 2: its type is 7":       func(s *state) { s.World.Bodies[2].Type = 7 },
		"its velocity has the value":  func(s *state) { s.World.Bodies[0].Spin = math.NaN() },
		"the world's flags":           func(s *state) { s.World.Flags |= 2 },
		"already have a contact":      func(s *state) { s.World.Contacts[1] = s.World.Contacts[0] },
		"both its sides":              func(s *state) { s.World.Contacts[0].NodeA = s.World.Contacts[0].NodeB },
		"it has 3 points":             func(s *state) { s.World.Contacts[0].Manifold.PointCount = 3 },
		"repeated or out of order":    func(s *state) { s.Links[1].Values.Entity = s.Links[0].Values.Entity },
		"numbers 2000000000":          func(s *state) { s.Links[0].Parts = 2e9 },
		"its kind is 0":               func(s *state) { s.World.Joints[0].Def.Kind = 0 },
		"it joins bodies -1":          func(s *state) { s.World.Joints[3].A = -1 },
		"is no older revolute":        func(s *state) { slices.Reverse(s.World.Joints) },
		"claims a path":               func(s *state) { s.Paths = nil },
		"has another shape":           func(s *state) { s.World.Points[1].X += 0.1 },
	} {
		s := r.state()
		change(s)
		if !strings.Contains(fmt.Sprint(s.Validate()), want) {
			t.Errorf("got %v, want %q", s.Validate(), want)
		}
	}
}

func TestASavedEntityIndexSizesNothing(t *testing.T) {
	r := newRig(t, earth)
	r.sleeper()
	s := r.state()
	entity := reflect.ValueOf(&s.Links[1].Values.Entity).Elem()
	*(*uint32)(entity.FieldByName("index").Addr().UnsafePointer()) = math.MaxUint32
	if err := s.Validate(); err != nil {
		t.Fatal(err)
	}
	(&serializer{space: r.space}).load(s)
	r.tick()
	if n, bodies := len(r.space.records.byIndex), r.space.world.GetBodyCount(); n > 10 || bodies != 2 {
		t.Errorf("the index has %d entries, for %d bodies", n, bodies)
	}
}
