package main

import (
	"math/rand/v2"
	"strconv"
	"time"

	"github.com/colonnade-engine/colonnade/archetype"
)

// This file builds a mixture's world, and plays its frames. A frame has one round for each hundred entities, and the
// actions take turns in each round, so that their calls are interleaved in the queues.

const (
	frames           = 2
	entitiesPerRound = 100
	callsPerRound    = 10 // of an action whose pace is often
)

type (
	position struct{ X, Y float32 }
	health   struct{ Points int }
	name     struct{ Text string }
	burning  struct{}
	frozen   struct{}

	// The members of the crowd have member. A few other entities have rare, and what actions spawn has fresh.
	member struct{}
	rare   struct{}
	fresh  struct{}

	parent struct {
		Entity archetype.Entity `colonnade:"link,despawn"`
	}
	target struct {
		Entity archetype.Entity `colonnade:"link"`
	}
)

// flushing says when a scene's changes are applied.
type flushing uint8

const (
	afterEachFrame flushing = iota
	afterEachRound
	atOnce
)

// A scene is a world with the systems that take a mixture's actions.
type scene struct {
	world   *archetype.World
	random  *rand.Rand
	crowd   []archetype.Entity // a parent always comes before its children, so no action closes a cycle
	rare    archetype.Entity
	actions []ingredient
	systems []*system

	deadline time.Duration // the reading of clock after which no more actions are taken, or 0
	late     bool

	// What traits may set.
	flushing    flushing
	systemCount int
	checked     bool
	afterFrame  []func()
}

func newScene(m mixture, n int) *scene {
	s := &scene{world: archetype.NewWorld(), random: rand.New(rand.NewPCG(1, 1)), systemCount: 1}
	spawner := archetype.NewSpawner3[position, health, member](s.world)
	for i := range n {
		s.crowd = append(s.crowd, spawner.Spawn(position{X: float32(i)}, health{}, member{}))
	}
	s.rare = s.world.Spawn(position{}, health{}, rare{})
	for _, each := range m {
		if each.trait != nil {
			each.trait(s)
		} else {
			s.actions = append(s.actions, each)
		}
	}
	for i := range s.systemCount {
		s.systems = append(s.systems, newSystem(s, "system "+strconv.Itoa(i)))
	}
	return s
}

// pick returns a random member of the crowd, who may be dead.
func (s *scene) pick() archetype.Entity { return s.crowd[s.random.IntN(len(s.crowd))] }

func (s *scene) rounds() int { return len(s.crowd) / entitiesPerRound }

func (s *scene) play() {
	for range frames {
		s.playFrame()
		for _, work := range s.afterFrame {
			work()
		}
	}
}

func (s *scene) playFrame() {
	if s.flushing == afterEachFrame {
		s.world.Defer(func() {
			for i := range s.systems {
				s.runSystem(i)
			}
		})
		return
	}
	for round := range s.rounds() {
		runRound := func() {
			for i := range s.systems {
				s.runRound(i, round)
			}
		}
		if s.flushing == atOnce {
			runRound()
		} else {
			s.world.Defer(runRound)
		}
	}
}

// runSystem runs all of a frame's rounds of one system.
func (s *scene) runSystem(i int) {
	stage := s.systems[i].stage
	if s.checked {
		stage.BeginCheck(false)
	}
	for round := range s.rounds() {
		s.runRound(i, round)
	}
	if s.checked {
		must(stage.EndCheck())
	}
}

// runRound takes one system's actions of a round. The actions are dealt out to the systems in turn.
func (s *scene) runRound(system, round int) {
	const roundsPerReading = 16 // reading the clock is a system call
	if s.deadline > 0 && round%roundsPerReading == 0 {
		s.late = clock() > s.deadline
	}
	if s.late {
		return
	}
	for i := system; i < len(s.actions); i += len(s.systems) {
		each := s.actions[i]
		calls := 1
		switch {
		case each.pace == often:
			calls = callsPerRound
		case each.pace == eachFrame && round != i*s.rounds()/len(s.actions): // such actions are spread over the frame
			calls = 0
		}
		for range calls {
			each.action(s.systems[system])
		}
	}
}

// must panics after an error, which no mixture should cause.
func must(err error) {
	if err != nil {
		panic(err)
	}
}
