package render

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
)

// This file maps between the world, which is measured in units with y up, and the screen, which is measured in
// points with y down. A point is a window coordinate, and may be several pixels on a high-density display.

// Camera is the presentation component through which the world is seen. The zero Camera,
// which also serves when there is none, centres the origin on a black screen and shows one world unit as one
// screen point.
type Camera struct {
	Center engine.Vec2
	// Angle turns the camera anticlockwise, so the world appears to turn clockwise.
	Angle float32
	// Extent is the width and height of world that stay in view. An area of
	// another shape shows more along one axis, and never stretches. An axis left
	// at zero sets no limit.
	Extent engine.Vec2
	// Zoom magnifies the view that Extent gives. Zero means 1.
	Zoom float32

	// Viewport is the camera's part of the screen, in fractions of its width and height
	// from the top left corner. The zero value is all of it.
	Viewport Rect
	// Margin takes a number of points off each edge of the viewport.
	Margin Margin
	// Layers is the range of layers that the camera sees. A [LayerGap] leaves some of them out.
	Layers LayerRange

	// Order puts a camera's picture over those of cameras with a lower Order. Ties go by entity index. The
	// main camera is the first whose Order is not negative, or else the last.
	Order int
	// Background fills the camera's area. For the camera that is drawn first, which has the lowest Order, it
	// fills the whole screen instead, and its alpha is ignored.
	Background Color
}

// Margin is the space, in points, left free along each edge.
type Margin struct{ Left, Top, Right, Bottom float32 }

// Area returns the rectangle that the camera draws in, on a screen of the given size.
func (c *Camera) Area(screen engine.Vec2) Rect {
	part := cmp.Or(c.Viewport, Rect{Max: unscaled()}) // unscaled is 1, 1: the whole screen
	low := engine.Vec2{X: part.Min.X*screen.X + c.Margin.Left, Y: part.Min.Y*screen.Y + c.Margin.Top}
	high := engine.Vec2{X: part.Max.X*screen.X - c.Margin.Right, Y: part.Max.Y*screen.Y - c.Margin.Bottom}
	return Rect{low, engine.Vec2{X: max(high.X, low.X), Y: max(high.Y, low.Y)}}
}

// ToScreen returns where the camera shows the world point p, on a screen of the given size.
func (c *Camera) ToScreen(screen, p engine.Vec2) engine.Vec2 {
	v := c.matrix(screen).Mul3x1(mgl32.Vec3{p.X, p.Y, 1})
	return engine.Vec2{X: v.X(), Y: v.Y()}
}

// ToWorld is the inverse of ToScreen.
func (c *Camera) ToWorld(screen, p engine.Vec2) engine.Vec2 {
	return c.worldOffset(screen, p.Sub(c.Area(screen).Center())).Add(c.Center)
}

// worldOffset converts a distance on the screen, in points, to one in the world.
func (c *Camera) worldOffset(screen, points engine.Vec2) engine.Vec2 {
	// Undo each step of c.matrix in turn, because mathgl will not invert a matrix with a small determinant.
	offset := points.Mul(1 / c.zoom(screen))
	return engine.Vec2{X: offset.X, Y: -offset.Y}.Rotated(c.Angle)
}

// ownZoom returns Zoom, or 1 if that is not set.
func (c *Camera) ownZoom() float32 {
	if c.Zoom > 0 {
		return c.Zoom
	}
	return 1
}

// zoom returns the number of screen points in a world unit. It is positive even if the margins leave no room.
func (c *Camera) zoom(screen engine.Vec2) float32 {
	size := c.Area(screen).Size()
	zoom := c.ownZoom()
	x, y := max(size.X, 1)/c.Extent.X, max(size.Y, 1)/c.Extent.Y
	switch {
	case c.Extent.X > 0 && c.Extent.Y > 0:
		return zoom * min(x, y)
	case c.Extent.X > 0:
		return zoom * x
	case c.Extent.Y > 0:
		return zoom * y
	default:
		return zoom
	}
}

// matrix maps the world to screen points.
func (c *Camera) matrix(screen engine.Vec2) mgl32.Mat3 {
	middle := c.Area(screen).Center()
	zoom := c.zoom(screen)
	return mgl32.Translate2D(middle.X, middle.Y).
		Mul3(mgl32.Scale2D(zoom, -zoom)).
		Mul3(mgl32.HomogRotate2D(-c.Angle)).
		Mul3(mgl32.Translate2D(-c.Center.X, -c.Center.Y))
}

// halfExtent returns how far the camera sees from its centre along the world's axes. It counts the camera's
// area as larger by padding points on each side.
func (c *Camera) halfExtent(screen engine.Vec2, padding float32) engine.Vec2 {
	halfPoints := c.Area(screen).Size().Mul(0.5).Add(engine.Vec2{X: padding, Y: padding})
	half := halfPoints.Mul(1 / c.zoom(screen))
	axis := engine.Direction(c.Angle)
	cos := abs(axis.X)
	sin := abs(axis.Y)
	return engine.Vec2{X: half.X*cos + half.Y*sin, Y: half.X*sin + half.Y*cos}
}

// visible returns the bounds of what the camera sees.
func (c *Camera) visible(screen engine.Vec2) Rect {
	half := c.halfExtent(screen, 0)
	return Rect{c.Center.Sub(half), c.Center.Add(half)}
}

// ownedCamera is a copy of a camera, with the entity that has it.
type ownedCamera struct {
	Camera
	owner  archetype.Entity
	target *Target    // nil if the camera draws on the screen
	snap   *PixelSnap // nil if it has none
	gap    batch.Gap  // from its LayerGap
}

// sees reports whether the camera shows a layer.
func (c *ownedCamera) sees(layer int32) bool {
	from, to := c.Layers.bounds()
	return from <= layer && layer <= to && !c.gap.Contains(layer)
}

// screenSize returns the size of what the camera draws into, given the screen's.
func (c *ownedCamera) screenSize(screen engine.Vec2) engine.Vec2 { return c.target.sizeOr(screen) }

// cameraQuery lists the presentation's cameras.
type cameraQuery struct {
	*archetype.Query3[Camera, Target, PixelSnap]
	gaps   *archetype.Query1[LayerGap]
	rigs   *rigState
	sorted []ownedCamera // reused by inOrder
}

func newCameraQuery(s *engine.System) *cameraQuery {
	return &cameraQuery{
		Query3: archetype.NewQuery3[Camera, Target, PixelSnap](s,
			archetype.Read[Camera](), archetype.ReadOptional[Target](), archetype.ReadOptional[PixelSnap]()),
		gaps: archetype.NewQuery1[LayerGap](s, archetype.Read[LayerGap]()),
		rigs: rigsOf(s),
	}
}

// inOrder returns the cameras in the order of drawing: those with a Target, and then those of the screen from back to
// front. The zero Camera stands in if the screen has none. The slice is valid until the next call.
func (q *cameraQuery) inOrder() []ownedCamera {
	q.sorted = q.sorted[:0]
	onScreen := false
	for row := range q.Rows() {
		camera, target, snap := row.Get()
		q.sorted = append(q.sorted, ownedCamera{Camera: *camera, owner: row.Entity(), target: target, snap: snap, gap: q.gapOf(row.Entity())})
		onScreen = onScreen || target == nil
	}
	if !onScreen {
		q.sorted = append(q.sorted, ownedCamera{})
	}
	slices.SortFunc(q.sorted, func(a, b ownedCamera) int {
		switch {
		case a.target != nil && b.target == nil:
			return -1
		case a.target == nil && b.target != nil:
			return 1
		}
		return cmp.Or(cmp.Compare(a.Order, b.Order), a.owner.Compare(b.owner))
	})
	return q.sorted
}

// gapOf returns the layers that a camera's LayerGap leaves out. It uses a query, which skips a disabled one.
func (q *cameraQuery) gapOf(camera archetype.Entity) batch.Gap {
	for row := range q.gaps.Rows() {
		if row.Entity() == camera {
			return row.Get().layers()
		}
	}
	return batch.Gap{}
}

// mainCamera returns the first camera of the screen whose Order is not negative, or else the last. It is the camera
// used where only one can be, as in converting a mouse position to the world.
func mainCamera(sorted []ownedCamera) *ownedCamera {
	for len(sorted) > 1 && (sorted[0].Order < 0 || sorted[0].target != nil) {
		sorted = sorted[1:]
	}
	return &sorted[0]
}

// toScreen returns where the main camera would show the world point p if the frame ended now, without any shake.
func (q *cameraQuery) toScreen(screen *Screen, p engine.Vec2) engine.Vec2 {
	shot := q.rigs.shot(mainCamera(q.inOrder()), screen)
	return shot.steady.ToScreen(shot.size, p)
}

// visible returns the bounds of what the cameras would show of a layer if the frame ended now. Every camera sees
// batch.Overlay.
func (q *cameraQuery) visible(screen *Screen, layer int32) (seen Rect) {
	all := q.inOrder()
	first := true
	for i := range all {
		if layer != batch.Overlay && !all[i].sees(layer) {
			continue
		}
		shot := q.rigs.shot(&all[i], screen)
		if first {
			first = false
			seen = shot.shown.visible(shot.size)
		} else {
			seen = seen.union(shot.shown.visible(shot.size))
		}
	}
	return seen
}

// announceCameras raises the events for cameras that came or went since the last frame.
func announceCameras(s *engine.System) func() {
	all := newCameraQuery(s)
	created := engine.NewWriter[CameraCreated](s)
	destroyed := engine.NewWriter[CameraDestroyed](s)
	var before, now []archetype.Entity
	return func() {
		before, now = now, before[:0]
		for row := range all.Rows() {
			now = append(now, row.Entity())
		}
		for _, e := range before {
			if !slices.Contains(now, e) {
				destroyed.Send(CameraDestroyed{Entity: e})
			}
		}
		for _, e := range now {
			if !slices.Contains(before, e) {
				created.Send(CameraCreated{Entity: e})
			}
		}
	}
}
