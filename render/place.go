package render

import "github.com/colonnade-engine/colonnade/engine"

// place replaces a piece's transforms with those that it is drawn at: world transforms for children, and interpolated
// ones in the simulation. It does so once, however many views there are.
func (b *builder) place(p *piece) {
	if p.placed {
		return
	}
	p.placed = true

	n := len(p.entities)
	out := poses{part(b.drawn.positions, p.start, n), part(b.drawn.rotations, p.start, n), part(b.drawn.scales, p.start, n)}
	motion := b.scene.motion
	switch {
	case p.children:
		b.scene.placeChildren(out, &p.chunk)
		p.poses = out
	case motion != nil:
		p.positions = motion.AppendPositions(out.positions[:0], p.entities, p.positions)
		if p.rotations != nil {
			p.rotations = motion.AppendRotations(out.rotations[:0], p.entities, p.rotations)
		}
	}

	p.standing = p.positions
	if p.children && b.scene.looks.any() {
		p.standing = part(b.standing, p.start, n)
		copy(p.standing, p.positions)
		b.scene.followAncestors(&p.chunk)
	}
}

// placeChildren sets out to the world transforms of a chunk of children.
func (s *scene) placeChildren(out poses, c *chunk) {
	for i, e := range c.entities {
		at := engine.Transform{Position: c.positions[i].Vec(), Scale: c.scale(int32(i))}
		if c.rotations != nil {
			at.Angle = c.rotations[i].Angle
		}
		at = s.frames.Place(e, at)
		out.positions[i] = engine.Position(at.Position)
		out.rotations[i].Angle = at.Angle
		out.scales[i] = engine.Scale(at.Scale)
	}
}
