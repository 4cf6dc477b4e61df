package raster

import (
	"errors"
	"image"
	"slices"
)

// This file fills shapes by the non-zero rule, along several scan lines in each row of texels. Package vector would not
// do: it adds up signed areas, which leaves bumps and seams where contours overlap or meet, as they do in variable fonts.

const (
	scansPerRow  = 16
	stepsPerSide = 256     // the positions along a scan line within one texel
	maxCrossings = 1 << 22 // bounds the memory for a damaged glyph
)

// crossing is where an edge crosses a scan line. It is one number, so as to sort quickly: the position along the line, and
// then a bit that is set if the edge goes down.
type crossing uint32

func (c crossing) position() int  { return int(c >> 1) }
func (c crossing) direction() int { return int(c&1)*2 - 1 }

// fill sets coverage, which has the texels of an area, to how much of each lies inside r.edges.
func (r *Rasterizer) fill(coverage []byte, area image.Rectangle) error {
	for len(r.scans) < area.Dy()*scansPerRow {
		r.scans = append(r.scans, nil)
	}
	for i := range area.Dy() * scansPerRow {
		r.scans[i] = r.scans[i][:0]
	}
	r.crossings = 0
	for _, e := range r.edges {
		r.addCrossings(e, area)
		if r.crossings > maxCrossings {
			r.scans = nil
			return errors.New("it has too many contours")
		}
	}

	width := area.Dx()
	r.steps = resized(r.steps, width+2) // how much more each texel of a row is covered than the one before
	for y := range area.Dy() {
		clear(r.steps)
		for _, scan := range r.scans[y*scansPerRow:][:scansPerRow] {
			r.addSpans(scan)
		}

		const full = scansPerRow * stepsPerSide
		var covered int32
		for x := range width {
			covered += r.steps[x]
			coverage[y*width+x] = byte((covered*255 + full/2) / full)
		}
	}
	return nil
}

// addSpans adds to r.steps the parts of a scan line that lie inside the shape.
func (r *Rasterizer) addSpans(scan []crossing) {
	slices.Sort(scan)
	winding := 0
	for _, c := range scan {
		before := winding
		winding += c.direction()
		if before == 0 {
			r.addStep(c.position(), 1)
		} else if winding == 0 {
			r.addStep(c.position(), -1)
		}
	}
}

// addCrossings lists where an edge crosses the scan lines of an area. A crossing beside the area is put at its side.
func (r *Rasterizer) addCrossings(e edge, area image.Rectangle) {
	down := crossing(1)
	if e.from.Y > e.to.Y {
		e = edge{e.to, e.from}
		down = 0
	}
	corner := point{X: float32(area.Min.X), Y: float32(area.Min.Y)}
	top := minus(e.from, corner)
	bottom := minus(e.to, corner)
	scanAt := func(y float32) int { return int(min(max(y, 0), float32(area.Dy()))*scansPerRow + 0.5) }

	for scan, end := scanAt(top.Y), scanAt(bottom.Y); scan < end; scan++ {
		y := (float32(scan) + 0.5) / scansPerRow
		x := lerp(top, bottom, saturate((y-top.Y)/(bottom.Y-top.Y))).X
		position := crossing(min(max(x, 0), float32(area.Dx()))*stepsPerSide + 0.5)
		r.scans[scan] = append(r.scans[scan], position<<1|down)
		r.crossings++
	}
}

// addStep starts or ends the covered part of a scan line.
func (r *Rasterizer) addStep(position int, sign int32) {
	texel := position / stepsPerSide
	before := int32(position % stepsPerSide)
	r.steps[texel] += sign * (stepsPerSide - before)
	r.steps[texel+1] += sign * before
}
