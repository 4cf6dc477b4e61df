package savetest

import (
	"fmt"
	"math"
	"time"
	_ "time/tzdata" // for a system that has none
	"unique"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/engine/fsm"
	"github.com/colonnade-engine/colonnade/physics"
)

// The museum has every kind of value, and state in every place that the engine offers. The samples
// in testdata are saves of it, so its names, types and behaviour must never change.

type (
	Exhibit struct {
		Flag                     bool
		Small                    int8
		Least                    int64
		Most                     uint64
		Zero, Signalling, Finite float32
		Quiet, Infinite          float64
		Narrow                   complex64
		Wide                     complex128
		Text, Bytes              string
		Grid                     [2][2]uint16
		None, Empty              []int
		Table                    map[string][]*Ring
		Ring                     *Ring
		Boxes                    []any
		Times                    [3]time.Time
		Interned                 unique.Handle[string]
		Picture                  asset.Image
		Friends                  archetype.Buffer[archetype.Entity]
		Timer                    engine.Timer
		Mood                     fsm.State[uint8]
		hidden                   struct{ n uint }
		Alarm                    func() `colonnade:"transient"`
	}
	Ring struct {
		N    int
		Next *Ring
	}
	Label  string
	Ticket struct{ Number int }
	Guards struct {
		Ward archetype.Entity `colonnade:"link"`
	}
	Dusty   struct{}
	Hours   uint8
	Bell    struct{ Tick uint64 }
	Journal []string
)

const (
	closed Hours = iota
	opened
)

func exhibit(friend archetype.Entity) Exhibit {
	ring := &Ring{N: 1}
	ring.Next = &Ring{2, ring}
	berlin, _ := time.LoadLocation("Europe/Berlin") // it is built in
	when := time.Date(2001, time.July, 3, 4, 5, 6, 7, time.UTC)
	return Exhibit{
		Flag: true, Small: -128, Least: math.MinInt64, Most: math.MaxUint64,
		Zero: math.Float32frombits(1 << 31), Signalling: math.Float32frombits(0x7f800001), Finite: 0.1,
		Quiet: math.Float64frombits(0xfff8<<48 | 0xabc), Infinite: math.Inf(-1), Narrow: 1 + 2i, Wide: 3 - 4i,
		Text: "Grüße'", Bytes: "\x00\xff", Grid: [2][2]uint16{{1, 2}, {3, 65535}}, Empty: []int{},
		Table: map[string][]*Ring{"rings": {ring.Next, nil}}, Ring: ring,
		Boxes:    []any{nil, 5, "six", Label("seven"), ring, []float64{8}, map[int]bool{9: true}, friend},
		Times:    [3]time.Time{when, when.In(berlin), when.In(time.FixedZone("CET", 3600))},
		Interned: unique.Make("vase"), Picture: asset.ImageAt("art/vase.png"),
		Friends: archetype.NewBuffer(friend, friend, friend, friend, archetype.Entity{}),
		Timer:   engine.Timer{Length: 9, Elapsed: 4, Repeat: true}, Mood: fsm.State[uint8]{Current: 2, Previous: 1, Steps: 3},
		hidden: struct{ n uint }{10},
	}
}

func newMuseum(seed uint64) *engine.App {
	app := engine.New(engine.Options{Seed: seed, TickRate: 64, Workers: 1})
	archetype.Register[Ring](app.Sim().World, "Ring")
	physics.Install(app, physics.Settings{VelocityIterations: 5})
	engine.AddState(app.Sim(), closed)
	app.Add(engine.Startup, furnish)
	app.Add(engine.Update, sell)
	app.Add(engine.Update, admit, engine.Every(3.0/64), engine.In(opened))
	app.Add(engine.Update, sweep, engine.InSet("cleaners"))
	app.Add(engine.Update, watch)
	engine.OnEnter(app, opened, unlock)
	return app
}

// diary returns a function that writes in the journal.
func diary(s *engine.System) func(...any) {
	journal := engine.Resource[Journal](s)
	return func(words ...any) {
		line := fmt.Sprintln(append([]any{s.Ticks()}, words...)...)
		*journal = append((*journal)[max(0, len(*journal)-20):], line[:len(line)-1])
	}
}

// furnish sets the bodies so that every sum is exact, on any machine.
func furnish(s *engine.System) func() {
	spawner := archetype.NewSpawner(s)
	labels := archetype.Of[Label](s)
	dusty := archetype.Of[Dusty](s)
	guards := archetype.Of[Guards](s)
	archetype.Of[Exhibit](s)
	return func() {
		hall := spawner.Spawn(Label("hall"), engine.Position{X: 10}, engine.Rotation{}, engine.Scale{X: 2, Y: 2})
		vase := spawner.Spawn(Label("vase"), exhibit(hall), engine.Position{X: 1}, engine.ChildOf{Parent: hall}, Dusty{})
		dusty.Disable(vase)
		first := spawner.Spawn(Label("first"))
		second := spawner.Spawn(Label("second"))
		guards.Set(second, Guards{vase})
		guards.Set(first, Guards{vase})
		s.Disable(spawner.Spawn(Label("stored")))
		spawner.Spawn()

		spawner.Spawn(Label("floor"), engine.Position{}, physics.Body{Type: physics.Static},
			physics.Collider{Shape: physics.Box(8, 8), Sensor: true},
			physics.ExtraColliders{{Shape: physics.Chain(engine.Vec2{X: -9, Y: -9}, engine.Vec2{Y: -9}, engine.Vec2{X: 9, Y: -8})}})
		spawner.Spawn(Label("trolley"), engine.Position{}, engine.Velocity{X: 1}, physics.Body{}, physics.Collider{Shape: physics.Circle(0.5)})
		wall := spawner.Spawn(engine.Position{X: 20}, physics.Body{Type: physics.Static}, physics.Collider{Shape: physics.Box(2, 2)})
		door := spawner.Spawn(engine.Position{X: 22}, engine.Rotation{}, engine.Spin{}, physics.Body{}, physics.Collider{Shape: physics.Box(2, 1)})
		labels.Set(spawner.Spawn(physics.RevoluteJoint{A: wall, B: door, AnchorA: engine.Vec2{X: 1}, AnchorB: engine.Vec2{X: -1}}), "hinge")
		spawner.Spawn(engine.Position{X: 20, Y: 1.5}, physics.Body{}, physics.Collider{Shape: physics.Box(1, 1), Friction: 0.5})
	}
}

func sell(s *engine.System) func() {
	tickets := archetype.NewSpawner2[Ticket, engine.Scene[Hours]](s)
	sold := engine.Local[[]archetype.Entity](s)
	random := s.Rand()
	bells := engine.NewWriter[Bell](s)
	inbox := engine.SendTo(s, admit)
	hours := engine.StateOf[Hours](s)
	cleaners := engine.SwitchOf(s, engine.Set("cleaners"))
	return func() {
		*sold = append(*sold, tickets.Spawn(Ticket{int(random.Uint64() % 1000)}, engine.Scene[Hours]{State: opened}))
		if s.Ticks()%4 == 0 {
			s.Despawn((*sold)[0])
			s.Despawn((*sold)[2])
			inbox.Send((*sold)[1])
			*sold = (*sold)[3:]
		}
		bells.Send(Bell{s.Ticks()})
		cleaners.Turn(s.Ticks()%6 == 3)
		switch s.Ticks() % 32 {
		case 2:
			hours.Go(opened)
		case 30:
			hours.Go(closed)
		}
	}
}

func unlock(s *engine.System) func() {
	note := diary(s)
	return func() { note("unlocked") }
}

func admit(s *engine.System) func() {
	note := diary(s)
	bells := engine.NewReader[Bell](s)
	inbox := engine.Inbox(s)
	added := archetype.NewQuery1[Ticket](s, archetype.Read[Ticket](), archetype.Added[Ticket]())
	s.OnEnter(func() { note("doors") })
	return func() {
		for bell := range bells.All() {
			note("bell", bell.Tick)
		}
		for e := range inbox.All() {
			note("letter", e)
		}
		for row := range added.Rows() {
			note("ticket", row.Entity(), row.Get().Number)
		}
	}
}

func sweep(s *engine.System) func() {
	note := diary(s)
	removals := archetype.NewRemovals[Ticket](s)
	changed := archetype.NewQuery1[Label](s, archetype.Read[Label](), archetype.Changed[Label]())
	return func() {
		for e := range removals.All() {
			note("swept", e)
		}
		for label := range changed.All() {
			note("changed", *label)
		}
	}
}

func watch(s *engine.System) func() {
	note := diary(s)
	timer := engine.Local[engine.Timer](s)
	begins := engine.NewReader[physics.CollisionBegin](s)
	ends := engine.NewReader[physics.CollisionEnd](s)
	guards := archetype.NewQuery1[Label](s, archetype.With[Guards]())
	*timer = engine.Timer{Length: 5, Repeat: true}
	return func() {
		if timer.Tick() {
			for label := range guards.All() {
				note("round of", *label)
			}
		}
		if in := s.Input(1); in.Pressed|in.Released != 0 {
			note("pressed", uint64(in.Pressed), "released", uint64(in.Released))
		}
		for begin := range begins.All() {
			note("begin", begin.A.Entity, begin.B.Entity)
		}
		for end := range ends.All() {
			note("end", end.A.Entity, end.B.Entity)
		}
	}
}
