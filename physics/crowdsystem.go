package physics

import (
	"errors"
	"fmt"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/tilemap"
	"github.com/colonnade-engine/colonnade/physics/internal/crowd"
)

// This file is the system that hands crowd bodies to their solver. It runs after the engine has applied their velocities,
// and after box2d's step.

type crowdChunk = archetype.Chunk4[CrowdBody, engine.Position, engine.Velocity, Body]

// crowdSystem holds the system's accessors, and scratch space for one tick.
type crowdSystem struct {
	system   *engine.System
	query    *archetype.Query4[CrowdBody, engine.Position, engine.Velocity, Body]
	links    archetype.ReadHandle[engine.ChildOf]
	settings *Crowds
	contacts engine.Writer[CrowdContact]
	maps     tilemap.Maps

	solver *crowd.Solver
	walls  crowdWalls
	chunks []crowdChunk // one for each of the solver's spans
}

// pushCrowds is the system. Its name must not change, because saves store its switch under it.
func (sp *space) pushCrowds(s *engine.System) func() {
	c := &crowdSystem{
		system: s,
		query: archetype.NewQuery4[CrowdBody, engine.Position, engine.Velocity, Body](s,
			archetype.ReadOptional[engine.Velocity](),
			// These two are optional only so that a mistake can be reported.
			archetype.Optional[engine.Position](),
			archetype.ReadOptional[Body]()),
		links:    archetype.ReadOf[engine.ChildOf](s),
		settings: engine.ReadResource[Crowds](s),
		contacts: engine.NewWriter[CrowdContact](s),
		maps:     tilemap.ReadOf(s),
		walls:    crowdWalls{space: sp},
	}
	c.solver = crowd.NewSolver(archetype.WorkersOf(s), &c.walls)
	engine.ReadResource[access](s) // the walls are in the space
	names := archetype.ReadOf[engine.Name](s)
	return func() {
		if err := c.run(); err != nil {
			s.Fail(withName(err, names))
		}
	}
}

func (c *crowdSystem) run() error {
	if err := c.settings.check(); err != nil {
		return err
	}
	if err := c.list(); err != nil || len(c.chunks) == 0 {
		return err
	}
	c.walls.listMaps(c.maps)
	pass := crowd.Pass{
		Limits:       crowdLimits(c.walls.space.units),
		Seconds:      c.system.Delta(),
		Seed:         uint32(c.system.Ticks()) * maxPasses,
		FindContacts: true,
	}
	for range max(1, c.settings.Passes) {
		c.walls.dt = float64(pass.Seconds)
		if !c.solver.Push(pass) {
			return c.firstInvalid(&pass.Limits)
		}
		c.sendContacts()

		// Later passes have no motion to account for.
		pass.Seconds = 0
		pass.FindContacts = false
		pass.Seed++
	}
	return nil
}

// list gives the solver its spans, and refuses an entity that has the wrong components.
func (c *crowdSystem) list() error {
	c.chunks = c.chunks[:0]
	c.solver.Reset()
	for chunk := range c.query.Chunks() {
		bodies, positions, velocities, rigid := chunk.Columns()
		e := chunk.Entities()[0] // a chunk's rows all have the same components
		link, isChild := c.links.Value(e)
		switch {
		case positions == nil:
			return invalidCrowdBody(e, errors.New("the entity has no Position; add an engine.Position, or enable it"))
		case rigid != nil:
			return invalidCrowdBody(e, errors.New("the entity has a Body too; remove or disable one, since a Body's colliders shove crowds anyway"))
		case isChild:
			return invalidCrowdBody(e, fmt.Errorf("the entity is a child of %v, and a crowd body moves on its own; "+
				"remove its engine.ChildOf, or disable its CrowdBody", link.Parent))
		}
		c.chunks = append(c.chunks, chunk)
		c.solver.Add(crowd.Span{Members: members(bodies), Positions: positions, Velocities: velocities})
	}
	return nil
}

// firstInvalid returns the error for the first body that has a value out of range, once the solver has said that there is one.
func (c *crowdSystem) firstInvalid(limits *crowd.Limits) error {
	for _, chunk := range c.chunks {
		bodies, positions, velocities, _ := chunk.Columns()
		span := crowd.Span{Velocities: velocities}
		for row, e := range chunk.Entities() {
			if err := bodies[row].check(positions[row], span.Velocity(row), limits); err != nil {
				return invalidCrowdBody(e, err)
			}
		}
	}
	panic("physics: the two checks of crowd bodies disagree")
}

func invalidCrowdBody(e archetype.Entity, cause error) error {
	return &entityError{operation: "push", entity: e, component: "CrowdBody", cause: cause}
}

func (c *crowdSystem) sendContacts() {
	for contact := range c.solver.Contacts() {
		event := CrowdContact{Entity: c.side(contact.Body).Entity, Normal: contact.Normal}
		switch wall := contact.Wall; {
		case wall.Fixture != nil:
			event.Other = sideOf(wall.Fixture)
		case !wall.Map.IsZero():
			event.Other = Side{Entity: wall.Map, Category: Category(wall.Filter.Category()), Mask: Category(wall.Filter.Mask())}
		default:
			event.Other = c.side(contact.Other)
		}
		c.contacts.Send(event)
	}
}

// side describes the solver's body with an index.
func (c *crowdSystem) side(index uint32) Side {
	span, row := c.solver.Find(int(index))
	bodies, _, _, _ := c.chunks[span].Columns()
	return bodies[row].side(c.chunks[span].Entities()[row])
}
