package raster

import (
	"image"
	"math"
)

// This file makes outlines. A grown glyph is every point within some distance of the glyph, so its rim is equally wide
// everywhere, and round at the corners.

// grow fills in the first plane of a Grown bitmap, from the second and from r.edges. spread is in texels.
func (r *Rasterizer) grow(bitmap *Bitmap, spread float32) {
	grown := bitmap.Plane(0)
	coverage := bitmap.Plane(1)
	r.measureGaps(bitmap.Bounds.Size(), spread+0.5)
	for i, own := range coverage {
		cover := spread + 0.5 - sqrt(r.gaps[i])
		if own >= 128 { // the texel's centre is inside the glyph, where the gap counts the other way
			cover = max(cover, float32(own)/255+spread)
		}
		grown[i] = max(toByte(cover), own)
	}
}

// measureGaps sets r.gaps to the squared distance from each texel's centre to the nearest edge, where that is within
// reach. It leaves the border out.
func (r *Rasterizer) measureGaps(size image.Point, reach float32) {
	r.gaps = resized(r.gaps, size.X*size.Y)
	for i := range r.gaps {
		r.gaps[i] = math.MaxFloat32
	}

	inner := image.Rectangle{Max: size}.Inset(1)
	for _, e := range r.edges {
		along := minus(e.to, e.from)
		perLength := 1 / max(dot(along, along), 1e-12)
		near := extent{e.from, e.from}.union(extent{e.to, e.to}).grown(reach).texels().Intersect(inner)
		for y := near.Min.Y; y < near.Max.Y; y++ {
			row := r.gaps[y*size.X:][:size.X]
			for x := near.Min.X; x < near.Max.X; x++ {
				p := center(x, y)
				gap := minus(p, lerp(e.from, e.to, saturate(dot(minus(p, e.from), along)*perLength)))
				if squared := dot(gap, gap); squared < row[x] {
					row[x] = squared
				}
			}
		}
	}
}

// trace sets r.edges for a glyph that has no contours: to the points between texels where the coverage passes a half.
func (r *Rasterizer) trace(coverage []byte, size image.Point) {
	r.edges = r.edges[:0]
	cross := func(x, y, nextX, nextY int) {
		here := float32(coverage[y*size.X+x]) - 127.5
		next := float32(coverage[nextY*size.X+nextX]) - 127.5
		if here*next < 0 {
			p := lerp(center(x, y), center(nextX, nextY), here/(here-next))
			r.edges = append(r.edges, edge{p, p})
		}
	}
	for y := range size.Y - 1 {
		for x := range size.X - 1 {
			cross(x, y, x+1, y)
			cross(x, y, x, y+1)
		}
	}
}
