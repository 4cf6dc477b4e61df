package render

import (
	"math"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// Follow is the component that keeps its entity's [Camera] on a target entity, at the position where the target
// is drawn. The camera stays where it is while the target is dead. For several targets, use a [Framing].
type Follow struct {
	Target archetype.Entity
	// Name, if set, keeps Target on an entity with that [engine.Name]. The camera then finds a target that is
	// spawned later, spawned again or loaded.
	Name engine.Name
	// Presented says that the target is in the presentation, and not in the simulation.
	Presented bool

	// Offset is added to the target's position to give the point to look at.
	Offset engine.Vec2
	// Slack is how far that point may stray along each axis before the camera moves.
	Slack engine.Vec2
	// Lag is the time, in seconds, in which the camera covers 63% of the way to that point, at any frame rate.
	//
	// The camera cuts, that is, covers the whole way at once, when it first sees a target, when the target is
	// enabled, and after [engine.Restored]. It also cuts when the target jumps by over a twentieth of the
	// view, because it changed parent or because [engine.Teleported] was sent for it or for an ancestor,
	// and at any jump of over three views.
	Lag float32
	// Bounds, unless it is zero, is the part of the world that the view stays inside.
	Bounds Rect
}

// moveCamera moves camera towards target by one frame of the given length. If seconds is infinite, the camera
// covers the whole way at once.
func (f *Follow) moveCamera(camera *Camera, target, screen engine.Vec2, seconds float32) {
	goal := target.Add(f.Offset)
	goal.X = clampOrCenter(camera.Center.X, goal.X-f.Slack.X, goal.X+f.Slack.X)
	goal.Y = clampOrCenter(camera.Center.Y, goal.Y-f.Slack.Y, goal.Y+f.Slack.Y)
	if f.Lag > 0 {
		goal = goal.Lerp(camera.Center, float32(math.Exp(float64(-seconds/f.Lag))))
	}
	if f.Bounds != (Rect{}) {
		half := camera.halfExtent(screen, 0) // how far the camera sees from its centre
		low, high := f.Bounds.Min.Add(half), f.Bounds.Max.Sub(half)
		goal.X = clampOrCenter(goal.X, low.X, high.X)
		goal.Y = clampOrCenter(goal.Y, low.Y, high.Y)
	}
	camera.Center = goal
}

// clampOrCenter clamps v, or if the limits leave no room returns their middle.
func clampOrCenter(v, low, high float32) float32 {
	if low > high {
		return (low + high) / 2
	}
	return min(max(v, low), high)
}

// followSimulated moves the cameras whose targets are in the simulation. It runs before the game's Draw
// systems, so that they see where the cameras are.
func followSimulated(s *engine.System) func() {
	sim := engine.ReadResource[shared](s).sim // the simulation's world, which the renderer's systems share
	motion := engine.NewInterpolator(s)
	return followTargets(s, &targetWorld{scope: s.Sim(), locate: motion.Value, enabled: sim.Enabled, nudge: motion.Nudge})
}

// followPresented moves the cameras whose targets are in the presentation. It runs after the game's Draw
// systems, since those move the targets.
func followPresented(s *engine.System) func() {
	transforms := engine.TransformsOf(s)
	nudge := newPresentedNudge(s, transforms)
	return followTargets(s, &targetWorld{presented: true, scope: s, locate: transforms.Value, enabled: s.Enabled, nudge: nudge})
}

// targetWorld is the simulation or the presentation, as cameras that follow its entities see it.
type targetWorld struct {
	presented bool
	scope     engine.Scope
	locate    func(archetype.Entity) (engine.Transform, bool) // where an entity is drawn
	enabled   func(archetype.Entity) bool
	nudge     func(archetype.Entity, engine.Vec2) // moves where an entity is drawn, in this frame
}

// director is what Follow and Framing both need to move cameras after the entities of one world.
type director struct {
	system  *engine.System
	world   *targetWorld
	screen  *Screen
	names   nameLookup
	cuts    *cutDetector
	carrier *carrier
}

// followTargets sets up a system that moves the cameras whose Follow or Framing refers to world.
func followTargets(s *engine.System, world *targetWorld) func() {
	d := &director{
		system: s,
		world:  world,
		screen: engine.ReadResource[Screen](s),
		names: nameLookup{
			names: archetype.ReadOf[engine.Name](world.scope),
			named: archetype.NewQuery1[engine.Name](world.scope, archetype.Read[engine.Name]()),
		},
		cuts:    newCutDetector(s, world),
		carrier: newCarrier(s, world),
	}
	followers := archetype.NewQuery4[Camera, Follow, Target, PixelSnap](s, archetype.ReadOptional[Target](), archetype.ReadOptional[PixelSnap]())
	framer := newFramer(d)
	return func() {
		d.cuts.beginFrame()
		for row := range followers.Rows() {
			camera, follow, drawnInto, snap := row.Get()
			if follow.Presented == world.presented {
				owned := ownedCamera{Camera: *camera, owner: row.Entity(), target: drawnInto, snap: snap}
				d.follow(&owned, follow)
				camera.Center = owned.Center
			}
		}
		framer.moveCameras()
	}
}

// follow moves a camera after its target.
func (d *director) follow(camera *ownedCamera, follow *Follow) {
	d.names.retarget(follow)
	target, found := d.world.locate(follow.Target)
	if !found || !finite(target.Position.Add(follow.Offset)) { // a camera that went to NaN or infinity would never come back
		return
	}
	size := camera.screenSize(d.screen.Size)
	seconds := d.system.Delta()
	if d.cuts.shouldCut(camera.owner, follow.Target, target.Position, camera.halfExtent(size, 0)) {
		seconds = float32(math.Inf(1))
	}
	follow.moveCamera(&camera.Camera, target.Position, size, seconds)
	d.carrier.carry(camera, follow.Target, target, follow.Bounds)
}

func finite(v engine.Vec2) bool { return abs(v.X)+abs(v.Y) <= math.MaxFloat32 }

// nameLookup finds the entities of one world by name.
type nameLookup struct {
	names archetype.ReadHandle[engine.Name]
	named *archetype.Query1[engine.Name]
}

// retarget points f at an entity named f.Name, unless its target already has that name.
func (d nameLookup) retarget(f *Follow) {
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
