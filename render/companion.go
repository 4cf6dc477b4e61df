package render

import (
	"slices"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// This file suspends snapping while it would do harm. A companion is an entity in sight that moves along with a camera,
// such as a hero whom the game's own system keeps the camera on. Snapping steadies what is still in the world, and so
// would make a companion jitter. A camera with a PixelSnap has asked to snap, and has no companions.

const (
	// suspensionSeconds is how long a camera stays unsnapped after it has had a companion. It spans the frames in which a
	// slow companion stands still, for the picture can step back when snapping stops.
	suspensionSeconds = 0.5
	// paceTolerance is how far a move may differ from a camera's, as a fraction of that, and still be the same.
	paceTolerance = 0.01
)

// companionWatch is what a snapping camera remembers of the last frame in which it moved.
type companionWatch struct {
	camera    archetype.Entity
	center    engine.Vec2
	surveys   uint32  // counts those frames
	suspended float32 // the seconds left without snapping

	simulated, presented []sighting // by entity index
}

// sighting is where an entity was drawn in one of a watch's surveys.
type sighting struct {
	entity   archetype.Entity
	position engine.Vec2
	survey   uint32
}

// watchOf returns a camera's watch, or nil.
func (r *rigState) watchOf(camera archetype.Entity) *companionWatch {
	for _, watch := range r.watches {
		if watch.camera == camera {
			return watch
		}
	}
	return nil
}

// suspends reports whether a camera has lately had a companion.
func (r *rigState) suspends(camera archetype.Entity) bool {
	watch := r.watchOf(camera)
	return watch != nil && watch.suspended > 0
}

// findCompanions is the system that suspends the snapping of cameras with companions. It runs once they have all moved.
func findCompanions(s *engine.System) func() {
	screen := engine.ReadResource[Screen](s)
	cameras := newCameraQuery(s)
	rigs := cameras.rigs
	simulated := newSurveyor(s.Sim(), engine.NewInterpolator(s).Value)
	presented := newSurveyor(s, engine.TransformsOf(s).Value)
	presented.presented = true
	var watches []*companionWatch // this frame's, while rigs.watches still has the last frame's
	return func() {
		all := cameras.inOrder()
		for i := range all {
			camera := &all[i]
			grid, snaps := rigs.gridOf(camera, screen)
			if !snaps || grid.aligned {
				continue
			}
			watch := rigs.watchOf(camera.owner)
			if watch == nil {
				watch = &companionWatch{camera: camera.owner, center: camera.Center}
			}
			watches = append(watches, watch)
			watch.suspended -= s.Delta()
			if camera.Center == watch.center {
				continue
			}

			watch.surveys++
			move := cameraMove{
				lens:    grid.lens,
				by:      camera.Center.Sub(watch.center),
				seen:    camera.visible(grid.size),
				subject: rigs.subjectOf(camera.owner),
				survey:  watch.surveys,
			}
			watch.center = camera.Center
			inSimulation := simulated.survey(&move, &watch.simulated)
			inPresentation := presented.survey(&move, &watch.presented)
			if inSimulation || inPresentation {
				watch.suspended = suspensionSeconds
			}
		}
		rigs.watches, watches = watches, slices.Delete(rigs.watches, 0, len(rigs.watches))
	}
}

// cameraMove is a camera's move since its last survey.
type cameraMove struct {
	lens
	by      engine.Vec2
	seen    Rect
	subject subject
	survey  uint32
}

// matches reports whether a move of an entity goes along with the camera's. A camera with a subject keeps that steady,
// so only the camera's very pace counts. Without one, the game may be easing the camera after any entity, along either
// axis.
func (m *cameraMove) matches(moved engine.Vec2) bool {
	if !m.subject.entity.IsZero() {
		return moved.Sub(m.by).Len() < paceTolerance*m.by.Len()
	}
	own := m.project(m.by)
	other := m.project(moved)
	return own[0]*other[0] > 0 || own[1]*other[1] > 0
}

// surveyor looks for companions in one world.
type surveyor struct {
	presented bool
	placed    *archetype.Query1[engine.Position]
	parents   archetype.Relation[engine.ChildOf]
	locate    func(archetype.Entity) (engine.Transform, bool) // where an entity is drawn
}

func newSurveyor(world engine.Scope, locate func(archetype.Entity) (engine.Transform, bool)) *surveyor {
	return &surveyor{
		placed:  archetype.NewQuery1[engine.Position](world, archetype.Read[engine.Position]()),
		parents: archetype.RelationOf[engine.ChildOf](world),
		locate:  locate,
	}
}

// survey notes where the entities in sight are, and reports whether one is a companion. Entities without a sprite or a
// shape count too, since a pen may draw them.
func (s *surveyor) survey(move *cameraMove, sightings *[]sighting) (found bool) {
	for chunk := range s.placed.Chunks() {
		entities := chunk.Entities()
		_, children := s.parents.Target(entities[0]) // if one entity of a chunk has a parent, all have
		for row, position := range chunk.Columns() {
			if !children && !move.seen.Contains(position.Vec()) { // which spares most entities the call of locate
				continue
			}
			e := entities[row]
			at, _ := s.locate(e)
			if !move.seen.Contains(at.Position) {
				continue
			}
			last := atIndexOf(sightings, e)
			if !found && last.entity == e && last.survey+1 == move.survey && last.position != at.Position {
				found = move.matches(at.Position.Sub(last.position)) && !s.isCarried(e, &move.subject)
			}
			*last = sighting{entity: e, position: at.Position, survey: move.survey}
		}
	}
	return found
}

// isCarried reports whether e is a camera's subject, or one of its descendants.
func (s *surveyor) isCarried(e archetype.Entity, followed *subject) bool {
	for ; followed.presented == s.presented && !e.IsZero(); e, _ = s.parents.Target(e) {
		if e == followed.entity {
			return true
		}
	}
	return false
}

// atIndexOf returns e's place in a table that goes by entity index, which it lengthens if need be.
func atIndexOf[T any](table *[]T, e archetype.Entity) *T {
	if missing := int(e.Index()) + 1 - len(*table); missing > 0 {
		*table = append(*table, make([]T, missing)...)
	}
	return &(*table)[e.Index()]
}
