package samples

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
)

// key is the colour that one tileset declares to be transparent.
var key = color.NRGBA{255, 0, 255, 255}

// A mask says which pixels of a tile of a given size are painted.
type mask func(x, y int, size image.Point) bool

func whole(int, int, image.Point) bool { return true }

// notched lacks a corner, so that what lies behind it shows.
func notched(x, y int, size image.Point) bool { return x < size.X-5 || y > 2 }

func diamond(x, y int, size image.Point) bool {
	return abs(2*x+1-size.X)*size.Y+abs(2*y+1-size.Y)*size.X <= size.X*size.Y
}

func disc(x, y int, size image.Point) bool {
	dx := 2*x + 1 - size.X
	dy := 2*y + 1 - size.Y
	return dx*dx+dy*dy <= size.X*size.Y
}

func abs(n int) int { return max(n, -n) }

// sheet is a picture of tiles. Each tile has its own colours, and looks different after any flip or turn.
type sheet struct {
	size, count     image.Point // of a tile in pixels, and of the sheet in tiles
	margin, spacing int
	mask            mask
	background      color.NRGBA
}

func (s sheet) png() []byte {
	pitch := s.size.Add(image.Pt(s.spacing, s.spacing))
	edges := 2*s.margin - s.spacing
	picture := image.NewNRGBA(image.Rect(0, 0, s.count.X*pitch.X+edges, s.count.Y*pitch.Y+edges))
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			picture.SetNRGBA(x, y, s.background)
		}
	}
	for tile := range s.count.X * s.count.Y {
		left := s.margin + tile%s.count.X*pitch.X
		top := s.margin + tile/s.count.X*pitch.Y
		for y := range s.size.Y {
			for x := range s.size.X {
				if s.mask(x, y, s.size) {
					picture.SetNRGBA(left+x, top+y, s.colorAt(tile, x, y))
				}
			}
		}
	}
	var file bytes.Buffer
	must(png.Encode(&file, picture))
	return file.Bytes()
}

// colorAt shades a tile along both axes, and marks it with a pale bar that is off its middle.
func (s sheet) colorAt(tile, x, y int) color.NRGBA {
	if y == s.size.Y/3 && x < s.size.X*2/3 {
		return color.NRGBA{250, 250, 230, 255}
	}
	red := 30 + tile*53%120 + x*100/s.size.X
	green := 30 + (tile*31+s.size.X)%120 + y*100/s.size.Y
	return color.NRGBA{uint8(red), uint8(green), uint8(20 + tile*97%220), 255}
}

func must(err error) {
	if err != nil {
		panic(err)
	}
}
