//go:build !js && !noinspector

package inspect

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"reflect"
	"slices"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/inspect/internal/edit"
)

// This file handles the edits of a whole selection: moving, turning, scaling, cloning and despawning it. Each is one
// change, which is refused as a whole if any living entity cannot take part.

var (
	errNoneAlive   = errors.New("no selected entity is alive")
	errInterrupted = errors.New("the drag was interrupted by another edit, or by a rewind")
)

// The inspector cannot import the packages that are built on the engine, so it knows their components by package.
var (
	enginePackage  = reflect.TypeFor[engine.Position]().PkgPath()
	tilemapPackage = path.Join(enginePackage, "tilemap")
	physicsPackage = path.Join(path.Dir(enginePackage), "physics")
	renderPackage  = path.Join(path.Dir(enginePackage), "render")
)

// motionRequest is the part of an [editRequest] that says how far to shift, turn or scale. The amount counts from the
// start of the gesture. Only the gesture's first request lists the entities.
type motionRequest struct {
	Offset edit.Point // of a shift, in the world
	Angle  float64    // of a turn, in radians
	Factor edit.Point // of a scale
	Step   float64    // what to snap to, or 0; see [edit.Transform.Snapped]
	Axis   string     // x or y to snap only that axis
}

// who names an entity in a message.
func (i *Inspector) who(e archetype.Entity) string { return cmp.Or(i.nameOf(e), e.String()) }

// whoAll names a selection in a message.
func (i *Inspector) whoAll(entities []archetype.Entity) string {
	if len(entities) == 1 {
		return i.who(entities[0])
	}
	return fmt.Sprintf("%d entities", len(entities))
}

// selected returns the living entities of a request, of which there must be one at least.
func (i *Inspector) selected(r editRequest) ([]archetype.Entity, error) {
	entities, err := i.living(r.Entities)
	if err == nil && len(entities) == 0 {
		err = errNoneAlive
	}
	return entities, err
}

// cloneOrDespawn returns the change that clones or despawns a selection.
func (i *Inspector) cloneOrDespawn(r editRequest) (edit.Change, string, error) {
	entities, err := i.selected(r)
	if err != nil {
		return nil, "", err
	}
	label := r.Op + " " + i.whoAll(entities)
	if r.Op == "clone" {
		return edit.Clone(i.roots(entities)), label, nil
	}
	return edit.Despawn(i.roots(entities)), label, nil
}

// transform begins a gesture that shifts, turns or scales a selection, or takes that gesture further.
func (i *Inspector) transform(r editRequest) (any, error) {
	t := edit.Transform{Motion: edit.Motion(r.Op), Offset: r.Offset, Angle: r.Angle, Factor: r.Factor}
	switch {
	case r.Step < 0:
		return nil, errors.New("a step to snap to cannot be negative")
	case r.Axis != "" && r.Axis != "x" && r.Axis != "y":
		return nil, errors.New("an axis must be x or y")
	case t.Motion == edit.Scale && (r.Factor.X <= 0 || r.Factor.Y <= 0):
		return nil, errors.New("a factor must be above 0")
	}

	var (
		label string
		notes []string
		err   error
	)
	journal := i.history.Journal()
	begun := journal.Begun(r.Gesture)
	switch first, _ := begun.(edit.Transform); {
	case first.Motion == t.Motion:
		t.Group = first.Group
	case begun != nil || r.Entities == nil:
		return nil, errInterrupted
	default:
		if t.Group, label, err = i.beginTransform(r); err != nil {
			return nil, err
		}
		notes = i.notesOn(t)
	}

	t = t.Snapped(r.Step, r.Axis)
	reply, err := i.apply(journal.Do(t, label, r.Gesture))
	if err != nil {
		return nil, err
	}
	reply.Notes = notes
	switch t.Motion {
	case edit.Shift:
		reply.Amount = []float64{t.Offset.X, t.Offset.Y}
	case edit.Turn:
		reply.Amount = []float64{t.Angle}
	case edit.Scale:
		reply.Amount = []float64{t.Factor.X, t.Factor.Y}
	}
	return reply, nil
}

// beginTransform checks that a whole selection can take a motion, and returns its group, with a label for the Undo button.
func (i *Inspector) beginTransform(r editRequest) (*edit.Group, string, error) {
	entities, err := i.selected(r)
	if err != nil {
		return nil, "", err
	}
	g, unplaced, err := i.group(entities, r.Component)
	if err != nil {
		return nil, "", err
	}
	motion := edit.Motion(r.Op)
	verb := r.Op
	if motion == edit.Shift {
		verb = "move"
	}
	if len(unplaced) > 0 {
		return nil, "", fmt.Errorf("cannot %s %s: it has no finite %s", verb, i.who(unplaced[0]), i.short(g.Place.Name))
	}
	for _, m := range g.Members {
		if reason := i.obstacle(g, m, motion); reason != "" {
			return nil, "", fmt.Errorf("cannot %s %s: %s", verb, i.who(m.Entity), reason)
		}
	}
	if held, ok := i.member(g, r.Entity.Entity); ok {
		g.Anchor = edit.PointOf(held.World.Position)
	}
	return g, verb + " " + i.whoAll(entities), nil
}

// obstacle returns why a motion could have no effect on a member, or "".
func (i *Inspector) obstacle(g *edit.Group, m edit.Member, motion edit.Motion) string {
	switch {
	case m.Parent.Scale.X == 0 || m.Parent.Scale.Y == 0:
		return "its parent has a scale of 0"
	case motion == edit.Shift:
		return ""
	case g.Place.ID != i.ids.position:
		return fmt.Sprintf("it is placed by %s, and a Rotation or a Scale goes with a Position", i.short(g.Place.Name))
	case i.componentFrom(m.Entity, tilemapPackage, "Map").Type != nil:
		return "a tile map can only be moved"
	case motion == edit.Turn && m.HasRotation && !i.dynamic.Enabled(m.Entity, g.Rotation.ID):
		return "its Rotation is switched off"
	case motion == edit.Scale && m.HasScale && !i.dynamic.Enabled(m.Entity, g.Scale.ID):
		return "its Scale is switched off"
	case motion == edit.Scale && (m.Scale.X == 0 || m.Scale.Y == 0):
		return "its Scale is 0, which no factor changes"
	}
	return ""
}

// notesOn returns what the user should know about a transform that is allowed, but may not do what it seems to.
func (i *Inspector) notesOn(t edit.Transform) (notes []string) {
	note := func(format string, concerns func(edit.Member) bool) {
		var entities []archetype.Entity
		for _, m := range t.Group.Members {
			if concerns(m) {
				entities = append(entities, m.Entity)
			}
		}
		if len(entities) > 0 {
			notes = append(notes, fmt.Sprintf(format, i.whoAll(entities)))
		}
	}
	uses := func(m edit.Member, pkg string) bool { return i.componentFrom(m.Entity, pkg, "").Type != nil }

	switch t.Motion {
	case edit.Shift:
	case edit.Turn:
		note("With a Rotation, physics can turn %s too. Set FixedRotation in Body to prevent that.", func(m edit.Member) bool {
			return !m.HasRotation && i.tumbles(m.Entity)
		})
	case edit.Scale:
		note("Scale does not affect physics. To resize %s there, edit the shape of each collider.", func(m edit.Member) bool {
			return uses(m, physicsPackage)
		})
		note("There is no sprite, shape or text on %s, so Scale has an effect only if the game's own code reads it.", func(m edit.Member) bool {
			return !uses(m, physicsPackage) && !uses(m, renderPackage) && !i.isParent(m.Entity)
		})
	}
	return notes
}

// tumbles reports whether e is a body that collisions would turn if it had a Rotation.
func (i *Inspector) tumbles(e archetype.Entity) bool {
	c := i.componentFrom(e, physicsPackage, "Body")
	if c.Type == nil {
		return false
	}
	body, _ := edit.Read(i.dynamic, e, c)
	return body.FieldByName("Type").IsZero() && body.FieldByName("FixedRotation").IsZero() // the zero type is Dynamic
}

// componentFrom returns e's component of a package and a name, or the zero value. An empty name matches any.
func (i *Inspector) componentFrom(e archetype.Entity, pkg, name string) archetype.ComponentInfo {
	components := i.dynamic.ComponentsOf(e)
	n := slices.IndexFunc(components, func(c archetype.ComponentInfo) bool {
		return c.Type.PkgPath() == pkg && (name == "" || c.Type.Name() == name)
	})
	if n < 0 {
		return archetype.ComponentInfo{}
	}
	return components[n]
}

// cancel takes back a gesture that is under way, and leaves no trace of it in the journal.
func (i *Inspector) cancel(gesture string) (any, error) {
	step := i.history.Journal().Cancel(gesture)
	if step == nil {
		return nil, errInterrupted
	}
	return i.apply(step)
}
