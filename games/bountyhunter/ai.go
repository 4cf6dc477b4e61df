package main

import (
	"math/rand/v2"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/fsm"
)

// This file is the computer player, a state machine of tasks. Each player drives a vehicle, called a collector, which
// picks up prizes, called bounties. It carries their value in its pocket, and scores by taking that home to its stash.
// The computer sees through two sensors: a radar for bounties, and an avoider for other collectors, which are threats.

// arrivedDistanceSq is the squared distance within which a computer player is on its stash.
const arrivedDistanceSq = 0.33

// Task is what a computer player is doing.
type Task uint8

const (
	Spawned         Task = iota // dead, or about to start a new life
	FindBounty                  // choosing a target from the radar
	Wander                      // driving at random, for want of a target
	MoveToBounty                // driving to the target
	BountyCollected             // the target has gone, to this player or not
	StashBounty                 // driving home
)

func (t Task) String() string {
	return [...]string{"spawned", "find bounty", "wander", "move to bounty", "bounty collected", "stash bounty"}[t]
}

// Brain is all that a computer player remembers.
type Brain struct {
	State     fsm.State[Task]
	Strategy  Strategy // how it ranks bounties; with None it only drifts, and picks them up by luck
	Threshold float32  // how full its pocket must be, from 0 to 1, before it goes home
	Scares    int      // its crashes, less one for each trip home; each lowers the threshold

	Helm   Helm             // its speed and turn, as fractions of the greatest, which hold until a task changes them
	Target archetype.Entity // the bounty that it is after
	Goal   engine.Vec2      // where the target was seen
}

func newBrain(strategy Strategy, rules *ComputerRules) Brain {
	if strategy == None {
		return Brain{Strategy: strategy, Threshold: rules.DrifterThreshold}
	}
	return Brain{Strategy: strategy, Threshold: rules.StashThreshold}
}

// driveComputers lets each living computer player do one step of its task.
func driveComputers(s *engine.System) func() {
	p := newPilot(s)
	brains := archetype.NewQuery3[Brain, engine.Velocity, engine.Spin](s)
	// Each task's method returns the task for the next step.
	machine := fsm.Machine[Task, *pilot]{
		Spawned:         {Update: (*pilot).wake},
		FindBounty:      {Update: (*pilot).findBounty},
		Wander:          {Update: (*pilot).wander},
		MoveToBounty:    {Update: (*pilot).moveToBounty},
		BountyCollected: {Update: (*pilot).countPocket},
		StashBounty:     {Update: (*pilot).goHome},
	}
	return func() {
		for row := range brains.Rows() {
			brain, velocity, spin := row.Get()
			p.self = row.Entity()
			p.Brain = brain
			if p.alive(p.self) {
				machine.Step(&brain.State, p)
				*velocity, *spin = brain.Helm.motion(p.angle(p.self), &p.rules.Collector)
			} else if brain.State.Current != Spawned { // it has just died
				brain.Scares++
				machine.Go(&brain.State, Spawned, p)
			}
		}
	}
}

// pilot is the context of the tasks: one computer player's view of the world, for one step.
type pilot struct {
	*Brain
	self archetype.Entity

	rules     *Rules
	random    *rand.Rand
	positions archetype.ReadHandle[engine.Position]
	rotations archetype.ReadHandle[engine.Rotation]
	lives     archetype.ReadHandle[Respawn]
	bounties  archetype.ReadHandle[Bounty]
	pockets   archetype.ReadHandle[Pocket]
	homes     archetype.ReadHandle[Home]
	radars    archetype.ReadHandle[Radar]
	avoiders  archetype.ReadHandle[Avoider]
}

func newPilot(s *engine.System) *pilot {
	return &pilot{
		rules:     engine.ReadResource[Rules](s),
		random:    s.Rand(),
		positions: archetype.ReadOf[engine.Position](s),
		rotations: archetype.ReadOf[engine.Rotation](s),
		lives:     archetype.ReadOf[Respawn](s),
		bounties:  archetype.ReadOf[Bounty](s),
		pockets:   archetype.ReadOf[Pocket](s),
		homes:     archetype.ReadOf[Home](s),
		radars:    archetype.ReadOf[Radar](s),
		avoiders:  archetype.ReadOf[Avoider](s),
	}
}

// wake starts a new life, standing still with no target.
func (p *pilot) wake() Task {
	p.Helm = Helm{}
	p.Target = archetype.Entity{}
	return FindBounty
}

// findBounty chooses the most appealing bounty on the radar, or wanders if there is none.
func (p *pilot) findBounty() Task {
	if p.hasEnough() { // it has run into a bounty by chance
		return StashBounty
	}

	radar, _ := p.radars.Value(p.self)
	var best float32
	for _, e := range radar.Bounties {
		bounty, _ := p.bounties.Value(e)
		appeal := p.Strategy.appeal(p.offset(p.position(e)).Len(), bounty.Value)
		if appeal > best && p.alive(e) {
			best = appeal
			p.Target = e
			p.Goal = p.position(e)
		}
	}
	if best == 0 {
		return Wander
	}
	p.Helm = Helm{}
	return MoveToBounty
}

// wander drives ahead with random turns, and now and then looks for a bounty again.
func (p *pilot) wander() Task {
	if p.random.Float32() >= p.rules.Computer.WanderStay { // the chance of wandering on for another tick
		return FindBounty
	}
	if !p.evade() {
		p.Helm = Helm{Speed: 1, Turn: sign(p.random.Float32()-0.5) * p.rules.Computer.WanderSteering}
	}
	return Wander
}

// moveToBounty drives to the target until it has gone, whoever took it.
func (p *pilot) moveToBounty() Task {
	if !p.alive(p.Target) {
		return BountyCollected
	}
	p.steerTo(p.Goal)
	return MoveToBounty
}

// countPocket decides between going home and looking for another bounty.
func (p *pilot) countPocket() Task {
	p.Target = archetype.Entity{}
	if p.hasEnough() {
		return StashBounty
	}
	return FindBounty
}

// goHome drives to the player's own stash.
func (p *pilot) goHome() Task {
	home, _ := p.homes.Value(p.self)
	if !p.hasEnough() || p.offset(home.At).LenSq() <= arrivedDistanceSq {
		p.Scares = max(p.Scares-1, 0)
		return FindBounty
	}
	p.steerTo(home.At)
	return StashBounty
}

// steerTo steers for a goal, unless someone is in the way.
func (p *pilot) steerTo(goal engine.Vec2) {
	if !p.evade() {
		p.Helm = seek(heading(p.angle(p.self)), p.offset(goal))
		p.Helm.Turn *= p.rules.Computer.SeekSteering
	}
}

// evade steers clear of the nearest threat, and reports whether there is one.
func (p *pilot) evade() bool {
	avoider, _ := p.avoiders.Value(p.self)
	if len(avoider.Threats) == 0 {
		return false
	}
	nearest := avoider.Threats[0]
	for _, e := range avoider.Threats[1:] {
		if p.offset(p.position(e)).LenSq() < p.offset(p.position(nearest)).LenSq() {
			nearest = e
		}
	}
	p.Helm = avoid(heading(p.angle(p.self)), heading(p.angle(nearest)))
	p.Helm.Turn *= p.rules.Computer.AvoidSteering
	return true
}

// hasEnough reports whether the pocket is worth taking home.
func (p *pilot) hasEnough() bool {
	pocket, _ := p.pockets.Value(p.self)
	enough := p.Threshold * p.rules.Collector.Pocket // which is the most that a pocket holds
	for range p.Scares {
		enough *= 1 - p.rules.Computer.Caution // Caution is the fraction that each scare takes off
	}
	return pocket.Amount > 0 && pocket.Amount >= enough
}

func (p *pilot) alive(e archetype.Entity) bool {
	life, ok := p.lives.Value(e)
	return ok && life.Alive()
}

func (p *pilot) position(e archetype.Entity) engine.Vec2 {
	position, _ := p.positions.Value(e)
	return position.Vec()
}

func (p *pilot) angle(e archetype.Entity) float32 {
	rotation, _ := p.rotations.Value(e)
	return rotation.Angle
}

// offset returns the vector from the collector to a point.
func (p *pilot) offset(to engine.Vec2) engine.Vec2 { return to.Sub(p.position(p.self)) }
