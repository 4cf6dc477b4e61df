package render

import (
	"errors"
	"fmt"
	"math"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// Framing is the component that keeps a group of entities in view, by setting the Center and the Zoom of its entity's
// [Camera]. The group is all that Members, Name and Tag give. Dead and disabled members are left out, and the camera
// stays as it is while none is left. A camera cannot have both a Framing and a [Follow].
type Framing struct {
	Members []archetype.Entity
	// Name, if set, adds every entity with that [engine.Name].
	Name engine.Name
	// Tag, if set, adds every entity with a certain component. Make it with [Tagged].
	Tag Tag
	// Presented says that the members are in the presentation, and not in the simulation.
	Presented bool

	// Padding is the room to leave around the members' positions, in units of the world.
	Padding float32
	// MinZoom and MaxZoom limit the camera's Zoom. A MinZoom of zero sets no limit. A MaxZoom of zero means 1, or MinZoom
	// if that is greater.
	MinZoom, MaxZoom float32
	// Lag is the time, in seconds, in which the camera covers 63% of the way to its place and its zoom. The camera cuts
	// when [Follow] would cut for any one member. It glides when a member joins or leaves.
	Lag float32
	// Bounds, unless it is zero, is the part of the world that the view stays inside. The camera zooms out no further
	// than they allow.
	Bounds Rect
}

// Tag stands for a type of component in a [Framing]. The zero Tag stands for none.
type Tag struct {
	list *taggedList `colonnade:"transient"`
}

// taggedList is the simulation's entities that have some component, in this frame.
type taggedList struct{ entities []archetype.Entity }

// tagOf is the presentation resource that holds the Tag for T.
type tagOf[T any] struct{ Tag }

// Tagged returns the [Tag] of the simulation's entities that have a T. The first call for each T must come before
// the app starts.
func Tagged[T any](app *engine.App) Tag {
	known := engine.Resource[tagOf[T]](app.View())
	if known.list != nil {
		return known.Tag
	}

	Install(app)
	list := new(taggedList)
	app.Add(engine.Draw, func(s *engine.System) func() {
		tagged := archetype.NewQuery1[T](s.Sim(), archetype.Read[T]())
		return func() {
			list.entities = list.entities[:0]
			for row := range tagged.Rows() {
				list.entities = append(list.entities, row.Entity())
			}
		}
	}, namedAfterCall[T]("Tagged"), engine.Priority(engine.First), engine.Before(followSimulated))
	known.list = list
	return known.Tag
}

func (f *Framing) check() error {
	var c numberCheck
	c.notNegative("Padding", f.Padding)
	c.notNegative("MinZoom", f.MinZoom)
	c.notNegative("MaxZoom", f.MaxZoom)
	c.notNegative("Lag", f.Lag)
	c.finite("a number of Bounds", f.Bounds.Min.X, f.Bounds.Min.Y, f.Bounds.Max.X, f.Bounds.Max.Y)
	switch {
	case c.err != nil:
		return c.err
	case f.MaxZoom != 0 && f.MinZoom > f.MaxZoom:
		return fmt.Errorf("it has a MinZoom of %v, which is over its MaxZoom of %v", f.MinZoom, f.MaxZoom)
	case f.Presented && f.Tag != Tag{}:
		return errors.New("it has a Tag, which finds only simulated entities; for those of the presentation, use Members or Name")
	}
	return nil
}

// enclose returns the middle and the half size of the smallest rectangle around members that is turned by angle.
func enclose(members []member, angle float32) (center, half engine.Vec2) {
	origin := members[0].Position // measuring from a member keeps the precision far from the world's origin
	axis := engine.Direction(angle)
	var box Rect
	for i := range members {
		offset := members[i].Position.Sub(origin)
		p := engine.Vec2{X: axis.Dot(offset), Y: axis.Cross(offset)}
		box = box.union(Rect{p, p})
	}
	return origin.Add(box.Center().Rotated(angle)), box.Size().Mul(0.5)
}

// zoomFor returns the Zoom at which camera shows the padded rectangle of the given half size, within the limits.
func (f *Framing) zoomFor(camera Camera, screen, half engine.Vec2) float32 {
	camera.Zoom = 1
	size := camera.Area(screen).Size()
	seen := engine.Vec2{X: max(size.X, 1), Y: max(size.Y, 1)}.Mul(0.5 / camera.zoom(screen))
	zoom := min(seen.X/(half.X+f.Padding), seen.Y/(half.Y+f.Padding)) // infinite for a lone point

	if room := f.Bounds.Size().Mul(0.5); room.X > 0 && room.Y > 0 {
		reach := camera.halfExtent(screen, 0)
		zoom = max(zoom, reach.X/room.X, reach.Y/room.Y)
	}
	most := f.MaxZoom
	if most == 0 {
		most = max(f.MinZoom, 1)
	}
	return min(max(zoom, f.MinZoom), most)
}

// settledZoom is how near its goal, as a fraction, a lagging zoom is when it goes the rest of the way. Until the zoom
// is constant, a camera cannot snap to pixels.
const settledZoom = 1e-4

// moveCamera moves camera by one frame of the given length, towards showing a rectangle. If seconds is infinite, the
// camera covers the whole way at once.
func (f *Framing) moveCamera(camera *Camera, center, half, screen engine.Vec2, seconds float32) {
	zoom := f.zoomFor(*camera, screen, half)
	if f.Lag > 0 {
		// Easing the view's size, and not the zoom, moves its edges in step with its centre. So a member that is in view
		// at both ends of a glide stays in view.
		left := float32(math.Exp(float64(-seconds / f.Lag)))
		eased := 1 / ((1-left)/zoom + left/camera.ownZoom())
		if abs(eased-zoom) > settledZoom*zoom {
			zoom = eased
		}
	}
	camera.Zoom = zoom

	follow := Follow{Lag: f.Lag, Bounds: f.Bounds}
	follow.moveCamera(camera, center, screen, seconds)
}

// member is an entity of a group, with the transform at which it is drawn.
type member struct {
	entity archetype.Entity
	engine.Transform
}

// framer moves the cameras whose Framing has its members in one world.
type framer struct {
	*director
	cameras *archetype.Query4[Framing, Camera, Target, PixelSnap]
	follows *archetype.Query1[Follow] // of the cameras that have a Framing too, which is a mistake
	members []member                  // reused for each camera
}

func newFramer(d *director) *framer {
	return &framer{
		director: d,
		cameras: archetype.NewQuery4[Framing, Camera, Target, PixelSnap](d.system,
			archetype.Read[Framing](), archetype.ReadOptional[Target](), archetype.ReadOptional[PixelSnap]()),
		follows: archetype.NewQuery1[Follow](d.system, archetype.Read[Follow](), archetype.With[Framing]()),
	}
}

func (f *framer) moveCameras() {
	for row := range f.follows.Rows() {
		f.system.Fail(fmt.Errorf("render: the camera %v has both a Follow and a Framing; remove or disable one", row.Entity()))
	}
	for row := range f.cameras.Rows() {
		framing, camera, drawnInto, snap := row.Get()
		if framing.Presented != f.world.presented {
			continue
		}
		if err := framing.check(); err != nil {
			f.system.Fail(fmt.Errorf("render: the Framing of %v: %w", row.Entity(), err))
			continue
		}
		f.gather(framing)
		if len(f.members) == 0 {
			continue
		}
		center, half := enclose(f.members, camera.Angle)
		if !finite(center) || !finite(half) {
			continue
		}

		size := drawnInto.sizeOr(f.screen.Size)
		seconds := f.system.Delta()
		if f.cuts.shouldCutGroup(row.Entity(), f.members, center, camera.halfExtent(size, 0)) {
			seconds = float32(math.Inf(1))
		}
		framing.moveCamera(camera, center, half, size, seconds)

		first := f.members[0]
		moved := ownedCamera{Camera: *camera, owner: row.Entity(), target: drawnInto, snap: snap}
		f.carrier.carry(&moved, first.entity, first.Transform, framing.Bounds)
	}
}

// gather lists in f.members those of a Framing that count. An entity may be listed twice, which does no harm.
func (f *framer) gather(framing *Framing) {
	f.members = f.members[:0]
	for _, e := range framing.Members {
		f.add(e)
	}
	if framing.Tag.list != nil {
		for _, e := range framing.Tag.list.entities {
			f.add(e)
		}
	}
	if framing.Name != "" {
		for row := range f.names.named.Rows() {
			if *row.Get() == framing.Name {
				f.add(row.Entity())
			}
		}
	}
}

func (f *framer) add(e archetype.Entity) {
	at, found := f.world.locate(e)
	if found && f.world.enabled(e) && finite(at.Position) {
		f.members = append(f.members, member{e, at})
	}
}
