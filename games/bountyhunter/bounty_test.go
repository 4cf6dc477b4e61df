package main

import (
	"slices"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/enginetest"
	"github.com/colonnade-engine/colonnade/physics"
)

func TestAPocketFillsAndAFullOneWastesTheBounty(t *testing.T) {
	g := practice(t, 1, 3)
	g.offer(0, 60, 0, 70.5)
	g.offer(1, 45, 0, 70)
	last := g.offer(2, 30, 0, 70)
	g.Press(0, Forward)
	for _, want := range []float32{70.5, 100, 100} {
		pickups := get[Player](g, g.collector(0)).Pickups
		g.StepUntil(second, func() bool { return get[Player](g, g.collector(0)).Pickups > pickups })
		equal(t, "the pocket", *g.pocket(0), want)
	}
	equal(t, "the last bounty lives", get[Respawn](g, last).Alive(), false)
	near(t, "the collector's drift", g.at(0).Y, 0, 0.01)
}

func TestOneBountyPaysOnce(t *testing.T) {
	g := practice(t, 2, 1)
	killed := enginetest.Record[GameObjectKilled](g.Sim())
	reach := get[Bounty](g, g.offer(0, 0, 0, 20)).Size/2 + 1.4
	g.place(0, 0, -reach, north)
	g.place(1, 0, reach, south)
	contacts := enginetest.Record[physics.CollisionBegin](g.Sim())
	g.Step(5)
	equal(t, "contacts", len(contacts()), 2)
	equal(t, "paid", *g.pocket(0)+*g.pocket(1), 20)
	equal(t, "kills", len(killed()), 1)
}

func TestEachDeathHasOneReturnThoughLongerDelaysAreWaiting(t *testing.T) {
	g := practice(t, 2, 3)
	killed := enginetest.Record[GameObjectKilled](g.Sim())
	spawned := enginetest.Record[GameObjectSpawned](g.Sim())
	g.send(KillCollectors{}, KillCollectors{})
	g.send(KillBounties{}, KillCollectors{})
	g.send(KillBounties{})
	g.Step(2*second + 1)
	equal(t, "back after two seconds", len(spawned()), 3)
	g.Step(5 * second)
	equal(t, "kills and returns", [2]int{len(killed()), len(spawned())}, [2]int{5, 5})
	equal(t, "deaths", resultOf(g.App).Players[0].Deaths, 1)
}

func TestABountyDiesOfAgeAndReturnsAsAnother(t *testing.T) {
	g := practice(t, 1, 1, func(r *Rules) { r.Bounty.Lifetime = Range{1, 1} })
	e := all[Bounty](g)[0]
	bounty := *get[Bounty](g, e)
	position := *get[engine.Position](g, e)
	equal(t, "ticks alive", g.StepUntil(wholeMatch, func() bool { return !get[Respawn](g, e).Alive() }), second)
	equal(t, "ticks dead", g.StepUntil(wholeMatch, func() bool { return get[Respawn](g, e).Alive() }), 2*second+2)
	equal(t, "it is the same", *get[Bounty](g, e) == bounty || *get[engine.Position](g, e) == position, false)
}

func TestBountiesAreRolledByTheRules(t *testing.T) {
	t.Parallel()
	g := practice(t, 1, 100, func(r *Rules) {
		r.Bounty.Lifetime = Range{4, 7}
		r.Bounty.Respawn = 0
	})
	bounties := archetype.NewQuery4[Bounty, Lifetime, physics.Collider, engine.Position](g.Sim())
	var radii []float32
	var sum engine.Vec2
	for range 20 {
		g.send(KillBounties{})
		g.Step(3)
		for row := range bounties.Rows() {
			bounty, lifetime, collider, position := row.Get()
			near(t, "the grade", bounty.Grade, 0.5, 0.5)
			near(t, "the value", bounty.Value, 5+25*bounty.Grade, 1e-4)
			near(t, "the size", bounty.Size, 1.5*(1+2*bounty.Grade), 1e-4)
			near(t, "the lifetime", float32(lifetime.Length)/second, 5.5, 1.5)
			equal(t, "the collider", collider.Shape.String(), physics.Box(bounty.Size, bounty.Size).String())
			radii = append(radii, position.Vec().Len())
			sum = sum.Add(position.Vec())
		}
	}
	slices.Sort(radii)
	near(t, "the median radius", radii[len(radii)/2], 48.7, 1)
	near(t, "the largest radius", radii[len(radii)-1], 56.2, 0.06)
	near(t, "the mean position", sum.Len()/float32(len(radii)), 0, 3)
}
