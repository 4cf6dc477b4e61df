//go:build !js

package batch

import "github.com/colonnade-engine/colonnade/engine"

// This file copies calls from the game's list to that of the inspector's preview, which has other atlases and another view.

// Past these limits, a copy has every second thing, or every third, and so on.
const (
	maxCopiedCalls     = 32768
	maxCopiedParticles = 32768
	maxCopiedPoints    = 131072  // of those in view
	maxCulledPoints    = 1 << 20 // how many are examined, in view or not

	pointProbes = 4096 // how many points are tested to estimate the share in view
)

// copier copies the calls of one list.
type copier struct {
	to, from *List
	view     *View
	slot     func(uint16) uint16

	pointStep int
}

// CopyWorldCalls adds the calls that another list has in world coordinates, without their clipping. It leaves out particles,
// which have been culled for that list's views. The other list may be finished, and is not changed. l must have one view. slot
// converts an image's slot from the other atlas to l's. CopyWorldCalls reports whether it has thinned out what may be in view.
func (l *List) CopyWorldCalls(from *List, slot func(uint16) uint16) (sampled bool) {
	c := copier{to: l, from: from, view: &l.Views[0], slot: slot}
	c.pointStep = max(stepFor(c.pointsInView(), maxCopiedPoints), stepFor(len(from.Points), maxCulledPoints))
	step := stepFor(len(from.calls), maxCopiedCalls)
	for i, call := range from.calls {
		// A crowd of instances is thinned out within its call.
		if call.Ref&onScreen == 0 && (i%step == 0 || c.isCrowd(call.Ref)) {
			c.copyCall(call)
		}
	}
	return max(step, c.pointStep) > 1
}

// stepFor returns the least step that visits no more than limit of n things.
func stepFor(n, limit int) int { return max((n+limit-1)/limit, 1) }

func (c *copier) isCrowd(item Ref) bool {
	return item&isSpecial != 0 && c.from.specials[item&indexMask].count != 0
}

// pointsInView estimates how many of the instances are in view.
func (c *copier) pointsInView() (n int) {
	points := c.from.Points
	step := stepFor(len(points), pointProbes)
	for i := 0; i < len(points); i += step {
		away := points[i].Sub(c.view.Center)
		if abs(away.X) < c.view.HalfExtent.X && abs(away.Y) < c.view.HalfExtent.Y {
			n += step
		}
	}
	return n
}

func (c *copier) copyCall(call Item) {
	group := call.Keys[GroupKey]
	depth := call.Keys[DepthKey]
	if call.Ref&isSpecial == 0 {
		c.to.Call(group, depth, c.copyRecord(call.Ref))
		return
	}

	s := c.from.specials[call.Ref&indexMask]
	if s.particles != 0 {
		return
	}
	s.Clipped = false
	if s.Shader != 0 {
		s.Shader = c.to.AddShader(c.from.Shader(s.Shader))
	}
	if s.text != 0 {
		c.to.Call(group, depth, c.to.Text(c.from.texts[s.text-1], s.State))
		return
	}

	s.record = c.copyRecord(s.record)
	if s.count == 0 || c.copyPoints(&s) {
		c.to.Call(group, depth, c.to.addSpecial(s))
	}
}

// copyRecord copies a record, with its style.
func (c *copier) copyRecord(ref Ref) Ref {
	first := ref.Word()
	if ref&IsStyled != 0 {
		c.to.Words = append(c.to.Words, c.from.Words[first-1])
	}
	copied := Ref(len(c.to.Words)) | ref&^indexMask
	if ref&IsSprite == 0 {
		c.to.Words = append(c.to.Words, c.from.Words[first:][:ShapeWords]...)
		return copied
	}

	c.to.Words = append(c.to.Words, c.from.Words[first:][:SpriteWords]...)
	sprite := recordAt[Sprite](c.to, copied)
	sprite.Image = c.slot(sprite.Image)
	return copied
}

// copyPoints copies the positions of some instances, and makes s refer to the copies. It reports whether there are any.
func (c *copier) copyPoints(s *special) bool {
	points := c.from.Points[s.first:][:s.count]
	reach := c.reachOf(s)
	center := c.view.Center
	half := c.view.HalfExtent.Add(engine.Vec2{X: reach, Y: reach})

	s.first = len(c.to.Points)
	kept := c.to.Points
	for i := 0; i < len(points); i += c.pointStep {
		x := points[i].X - center.X
		y := points[i].Y - center.Y
		if x*x < half.X*half.X && y*y < half.Y*half.Y {
			kept = append(kept, points[i])
		}
	}
	c.to.Points = kept
	s.count = len(kept) - s.first
	return s.count > 0
}

// reachOf returns a distance from its position that no part of an instance exceeds.
func (c *copier) reachOf(s *special) float32 {
	if s.record&IsSprite == 0 {
		return abs(s.dotSize)
	}
	sprite := recordAt[Sprite](c.to, s.record)
	image := &c.to.Images.Table[sprite.Image]
	longest := float32(max(image.Width, image.Height))
	side := max(abs(sprite.Size.X), abs(sprite.Size.Y))
	switch {
	case side == 0:
		side = longest
	case sprite.Size.X == 0 || sprite.Size.Y == 0: // the other side follows from the frame's proportions
		side *= longest
	}
	return side * (0.5 + max(abs(sprite.Anchor.X), abs(sprite.Anchor.Y)))
}

// CopyParticles adds the calls of a list that has nothing but particles, whose images are in l's atlas. It reports whether it has
// thinned them out.
func (l *List) CopyParticles(from *List) (sampled bool) {
	c := copier{to: l, from: from, slot: func(slot uint16) uint16 { return slot }}
	step := stepFor(len(from.Particles.Positions), maxCopiedParticles)
	for _, call := range from.calls {
		c.copyParticles(&from.specials[call.Ref&indexMask], layerOf(call.Keys[GroupKey]), step)
	}
	return step > 1
}

func (c *copier) copyParticles(s *special, layer int32, step int) {
	from := &c.from.Particles
	to := &c.to.Particles
	kind := from.kinds[s.particles-1]
	first := len(to.Positions)
	firstTurn := len(to.Turns)
	for i := 0; i < s.count; i += step {
		to.Positions = append(to.Positions, from.Positions[s.first+i])
		to.Ages = append(to.Ages, from.Ages[s.first+i])
		to.Colors = append(to.Colors, from.Colors[s.first+i])
		to.Sizes = append(to.Sizes, from.Sizes[s.first+i])
		if kind.Turning != Unturned {
			to.Turns = append(to.Turns, from.Turns[kind.FirstTurn+i])
		}
	}
	kind.FirstTurn = firstTurn
	c.to.AddParticles(layer, c.copyRecord(s.record), s.Style, kind, (*Curve)(c.from.Words[kind.Curve:]), first)
}
