package render

import (
	"math"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// Follow is the component that keeps its entity's [Camera] on a target, wherever that is
// drawn. The camera stays where it is while the target is dead.
type Follow struct {
	Target archetype.Entity
	// Name, if set, keeps Target on an entity with that [engine.Name], so that the camera finds
	// one that is spawned later, spawned anew or loaded.
	Name engine.Name
	// Presented says that the target is in the presentation, and not in the simulation.
	Presented bool

	// Offset leads from the target to the point to look at.
	Offset engine.Vec2
	// Slack is how far that point may stray along each axis before the camera moves.
	Slack engine.Vec2
	// Lag is the seconds in which the camera makes up 63% of the way, at any frame rate.
	//
	// The camera cuts, which makes up all of the way at once, when it first sees a target, when the
	// target is enabled, and after [engine.Restored]. It also cuts when [engine.Teleported], for the
	// target or an ancestor, or a change of parent moves the target by over a twentieth of the view.
	Lag float32
	// Bounds, unless it is zero, is the part of the world that the view stays inside.
	Bounds Rect
}

func (f *Follow) steer(camera *Camera, target, screen engine.Vec2, seconds float32) {
	goal := target.Add(f.Offset)
	goal.X, goal.Y = confine(camera.Center.X, goal.X-f.Slack.X, goal.X+f.Slack.X), confine(camera.Center.Y, goal.Y-f.Slack.Y, goal.Y+f.Slack.Y)
	if f.Lag > 0 {
		goal = goal.Lerp(camera.Center, float32(math.Exp(float64(-seconds/f.Lag))))
	}
	if f.Bounds != (Rect{}) {
		reach := camera.reach(screen, 0)
		low, high := f.Bounds.Min.Add(reach), f.Bounds.Max.Sub(reach)
		goal.X, goal.Y = confine(goal.X, low.X, high.X), confine(goal.Y, low.Y, high.Y)
	}
	camera.Center = goal
}

// confine clamps v, or if the limits leave no room returns their middle.
func confine(v, low, high float32) float32 {
	if low > high {
		return (low + high) / 2
	}
	return min(max(v, low), high)
}

// followSimulated runs before the game's Draw systems, so that they see where the camera is.
func followSimulated(s *engine.System) func() {
	sim := engine.ReadResource[shared](s).sim
	return follower(s, false, s.Sim(), engine.NewInterpolator(s).Value, sim.Enabled)
}

// followPresented runs after them, since they are what moves its targets.
func followPresented(s *engine.System) func() {
	return follower(s, true, s, engine.TransformsOf(s).Value, s.Enabled)
}

func follower(s *engine.System, presented bool, world engine.Scope,
	locate func(archetype.Entity) (engine.Transform, bool), enabled func(archetype.Entity) bool,
) func() {
	followers := archetype.NewQuery2[Camera, Follow](s)
	names := directory{archetype.ReadOf[engine.Name](world), archetype.NewQuery1[engine.Name](world, archetype.Read[engine.Name]())}
	screen := engine.ReadResource[Screen](s)
	cuts := newCutter(s, world, enabled)
	return func() {
		cuts.beginFrame()
		for row := range followers.Rows() {
			camera, follow := row.Get()
			if follow.Presented != presented {
				continue
			}
			names.retarget(follow)
			target, found := locate(follow.Target)
			if !found || !finite(target.Position.Add(follow.Offset)) { // the camera would be lost for good
				continue
			}
			seconds := s.Delta()
			if cuts.due(row.Entity(), follow.Target, target.Position, camera.reach(screen.Size, 0)) {
				seconds = float32(math.Inf(1))
			}
			follow.steer(camera, target.Position, screen.Size, seconds)
		}
	}
}

func finite(v engine.Vec2) bool { return abs(v.X)+abs(v.Y) <= math.MaxFloat32 }

// directory finds the entities of one world by name.
type directory struct {
	names archetype.ReadHandle[engine.Name]
	named *archetype.Query1[engine.Name]
}

// retarget gives f a target with its name, unless it has one.
func (d directory) retarget(f *Follow) {
	if name, _ := d.names.Value(f.Target); f.Name == "" || name == f.Name {
		return
	}
	f.Target = archetype.Entity{}
	for row := range d.named.Rows() {
		if *row.Get() == f.Name {
			f.Target = row.Entity()
			return
		}
	}
}
