//go:build !js && !noinspector

package inspect

import (
	"fmt"
	"slices"
	"unsafe"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/inspect/internal/edit"
)

// This file answers the page's questions about its selection, which is a list of entities that the page keeps. The roots
// of a selection are its living entities that have no selected ancestor. Edits act on the roots, and the rest follow.

const maxSelection = 10_000 // selection.js has the same limit

var errSelectionLimit = fmt.Errorf("at most %d entities can be selected", maxSelection)

// selectionRequest asks where some entities are.
type selectionRequest struct {
	Entities []entityID
	By       *archetype.ComponentID // the component that places entities; nil means Position
}

// selection is the reply that tells the page where to put the handles.
type selection struct {
	Entities []entityID  `json:"entities,omitempty"` // the whole list, if an undo has given any of them a new ID
	Alive    int         `json:"alive"`
	Centre   *edit.Point `json:"centre"`   // nil if none of them has a place
	Angle    float32     `json:"angle"`    // of the axes along which they scale
	MoveOnly bool        `json:"moveOnly"` // they are placed by a type of the game's own, so they cannot be turned or scaled
}

// selection handles the page's request for the state of its selection.
func (i *Inspector) selection(r selectionRequest) (any, error) {
	alive, err := i.living(r.Entities)
	if err != nil {
		return nil, err
	}
	group, _, err := i.group(alive, r.By)
	if err != nil {
		return nil, err
	}

	reply := &selection{Alive: len(alive), MoveOnly: group.Place.ID != i.ids.position}
	journal := i.history.Journal()
	if slices.ContainsFunc(r.Entities, func(e entityID) bool { return journal.Follow(e.Entity) != e.Entity }) {
		for _, e := range r.Entities {
			reply.Entities = append(reply.Entities, entityID{journal.Follow(e.Entity)})
		}
	}
	if len(group.Members) > 0 {
		reply.Centre = &group.Centre
	}
	if len(group.Members) == 1 {
		reply.Angle = group.Members[0].World.Angle
	}
	return reply, nil
}

// living returns the entities of a selection that are alive, each once, under their present IDs. The dead are no error,
// since a running game may despawn any of them while a request is on its way.
func (i *Inspector) living(ids []entityID) ([]archetype.Entity, error) {
	if len(ids) > maxSelection {
		return nil, errSelectionLimit
	}
	journal := i.history.Journal()
	seen := make(map[archetype.Entity]bool, len(ids))
	alive := make([]archetype.Entity, 0, len(ids))
	for _, id := range ids {
		e := journal.Follow(id.Entity)
		if i.world.Alive(e) && !seen[e] {
			seen[e] = true
			alive = append(alive, e)
		}
	}
	return alive, nil
}

// roots returns the entities that have no ancestor in the list.
func (i *Inspector) roots(entities []archetype.Entity) []archetype.Entity {
	covered := make(map[archetype.Entity]bool, len(entities)) // whether an entity or an ancestor is listed, where known
	for _, e := range entities {
		covered[e] = true
	}
	var path []archetype.Entity
	return slices.DeleteFunc(slices.Clone(entities), func(e archetype.Entity) (found bool) {
		path = path[:0]
		for at, ok := i.parents.Target(e); ok; at, ok = i.parents.Target(at) {
			if answer, known := covered[at]; known {
				found = answer
				break
			}
			path = append(path, at)
		}
		for _, ancestor := range path {
			covered[ancestor] = found
		}
		return found
	})
}

// group returns how living entities stand, as placed by a component. It lists apart those that have no place in the scene.
// The centre is the mean of the members' places, which a turn or a scale does not move.
func (i *Inspector) group(entities []archetype.Entity, by *archetype.ComponentID) (g *edit.Group, unplaced []archetype.Entity, err error) {
	g = new(edit.Group)
	if g.Place, err = i.positionComponent(by); err != nil {
		return nil, nil, err
	}
	g.Rotation, _ = i.component(idOf[engine.Rotation](i.dynamic))
	g.Scale, _ = i.component(idOf[engine.Scale](i.dynamic))
	if g.Place.ID == i.ids.position { // a game's own type of position is not relative to a parent
		entities = i.roots(entities)
	}

	g.Members = make([]edit.Member, 0, len(entities))
	for _, e := range entities {
		m, ok := i.member(g, e)
		if !ok {
			unplaced = append(unplaced, e)
			continue
		}
		g.Members = append(g.Members, m)
		g.Anchor = edit.PointOf(m.World.Position)
		g.Centre.X += g.Anchor.X
		g.Centre.Y += g.Anchor.Y
	}
	g.Centre.X /= float64(max(len(g.Members), 1))
	g.Centre.Y /= float64(max(len(g.Members), 1))
	return g, unplaced, nil
}

// member returns how e stands, and reports whether it has a finite place.
func (i *Inspector) member(g *edit.Group, e archetype.Entity) (edit.Member, bool) {
	pose, ok := g.PoseOf(i.dynamic, e)
	m := edit.Member{Pose: pose, World: pose.Transform, Parent: engine.Transform{Scale: engine.Vec2{X: 1, Y: 1}}}
	if parent, child := i.parents.Target(e); child && g.Place.ID == i.ids.position {
		m.Parent, _ = i.transforms.Value(parent)
		m.World, _ = i.transforms.Value(e)
	}
	return m, ok && finite(m.World.Position) && finite(engine.Vec2{X: m.World.Angle})
}

// withinRequest asks for the entities whose places are in a rectangle of the world.
type withinRequest struct {
	Box box
	By  *archetype.ComponentID // the component that places entities; nil means Position
}

// within replies with every entity in a rectangle, where the scene may show only a sample. It stops at the selection's
// limit. It takes a single turn, since a walk that the game's ticks interrupt could miss entities.
func (i *Inspector) within(r withinRequest) (any, error) {
	by, err := i.positionComponent(r.By)
	if err != nil {
		return nil, err
	}
	found := []entityID{}
	for _, t := range i.dynamic.Tables() {
		children := by.ID == i.ids.position && t.Has(i.ids.childOf)
		for row := 0; t.Has(by.ID) && row < t.Len(); {
			entities := t.Entities(row)
			points := unsafe.Slice((*engine.Vec2)(t.Values(by.ID, row).UnsafePointer()), len(entities)) // isPoint has checked the layout
			row += len(entities)
			for n, at := range points {
				if children {
					placed, _ := i.transforms.Value(entities[n])
					at = placed.Position
				}
				if r.Box.overlaps(at, at) {
					found = append(found, entityID{entities[n]})
				}
			}
			if len(found) > maxSelection {
				return nil, errSelectionLimit
			}
		}
	}
	return found, nil
}
