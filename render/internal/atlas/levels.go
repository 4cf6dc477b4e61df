package atlas

import "image"

// This file works out the pixels of a chain. Its levels lie side by side along its top edge. The first has half the
// frame's width and height, rounded up; each further one halves the one before, down to a single texel. sprite.vert
// follows the same rule. Every level spans the whole frame, so that odd sizes do not shift the picture.

// levelsOf returns the chain of a part of an image. Despite its type, the result has premultiplied alpha.
func levelsOf(img *image.NRGBA, part image.Rectangle) *image.NRGBA {
	level := image.Rectangle{Max: halved(part.Size())}
	levels := []image.Rectangle{level}
	for level.Size() != image.Pt(1, 1) {
		level = image.Rectangle{Max: halved(level.Size())}.Add(image.Pt(level.Max.X, 0))
		levels = append(levels, level)
	}
	chain := image.NewNRGBA(levels[0].Union(level))

	row := make([]byte, 4*part.Dx())
	shrink(chain, levels[0], part.Size(), func(y int) []byte {
		Premultiply(row, img.Pix[img.PixOffset(part.Min.X, part.Min.Y+y):])
		return row
	})
	for i, level := range levels[1:] {
		finer := levels[i]
		shrink(chain, level, finer.Size(), func(y int) []byte { return chain.Pix[chain.PixOffset(finer.Min.X, y):] })
	}
	return chain
}

func halved(size image.Point) image.Point { return size.Add(image.Pt(1, 1)).Div(2) }

// shrink fills a level from a picture of a size, whose rows it reads one at a time. Each texel gets the mean of the
// area that it covers.
func shrink(chain *image.NRGBA, level image.Rectangle, size image.Point, row func(y int) []byte) {
	columns := footprints(size.X, level.Dx())
	sums := make([]float32, 4*size.X) // the rows under one row of the level, weighed and added
	for y, rows := range footprints(size.Y, level.Dy()) {
		clear(sums)
		for i, weight := range rows.weights[:rows.count] {
			for at, channel := range row(rows.first + i)[:len(sums)] {
				sums[at] += weight * float32(channel)
			}
		}

		out := chain.Pix[chain.PixOffset(level.Min.X, y):]
		for x := range columns {
			column := &columns[x]
			for channel := range 4 {
				mean := float32(0.5) // so that the conversion rounds
				for i, weight := range column.weights[:column.count] {
					mean += weight * sums[4*(column.first+i)+channel]
				}
				out[4*x+channel] = uint8(mean)
			}
		}
	}
}

// footprint is the texels of a finer level that one texel covers along an axis, and the share of each.
type footprint struct {
	first, count int
	weights      [3]float32 // a texel is at most two finer ones wide, and so touches at most three
}

// footprints returns the footprint of each of coarse texels, which together span fine ones.
func footprints(fine, coarse int) []footprint {
	all := make([]footprint, coarse)
	for i := range all {
		// In these units a fine texel is coarse long, and a coarse texel is fine long.
		from := i * fine
		until := from + fine
		f := &all[i]
		f.first = from / coarse
		for start := f.first * coarse; start < until; start += coarse {
			covered := min(start+coarse, until) - max(start, from)
			f.weights[f.count] = float32(covered) / float32(fine)
			f.count++
		}
	}
	return all
}

// Premultiply fills to with RGBA pixels from from, with each colour channel multiplied by the pixel's alpha.
func Premultiply(to, from []byte) {
	copy(to, from)
	for ; len(to) >= 4; to = to[4:] {
		if alpha := uint32(to[3]); alpha != 255 {
			for i, channel := range to[:3] {
				to[i] = uint8((uint32(channel)*alpha + 127) / 255)
			}
		}
	}
}
