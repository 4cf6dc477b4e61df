package aseprite

import (
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/render"
)

// In this file every product is converted before it is added, so that no processor fuses the two.

// sheet is one version of an exported JSON file. It never changes.
type sheet struct {
	image  asset.Image
	frames []frame
	clips  []clip // sorted by name; the first has no name, and plays all the frames
}

// frame is a picture in a sheet. It is a part of the sprite's canvas, and is all of it unless it was trimmed.
type frame struct {
	region   render.Region
	duration flicks

	share  engine.Vec2 // the part's size, in canvases
	reach  engine.Vec2 // the canvas's size, in parts
	anchor engine.Vec2 // the canvas's pivot, as an anchor of the part
}

// place records where a frame lies on its canvas. The pivot is in half pixels, so that it can be the canvas's middle.
func (f *frame) place(part image.Rectangle, canvas, pivot image.Point) {
	ratio := func(a, b image.Point) engine.Vec2 {
		return engine.Vec2{X: float32(a.X) / float32(b.X), Y: float32(a.Y) / float32(b.Y)}
	}
	f.share = ratio(part.Size(), canvas)
	f.reach = ratio(canvas, part.Size())
	fromMiddle := pivot.Sub(part.Min).Sub(part.Max)
	f.anchor = ratio(image.Pt(fromMiddle.X, -fromMiddle.Y), part.Size().Mul(2))
}

// show makes a sprite show a frame. Flips, rotation and scale all act about the anchor, and the anchor stays on one point
// of the canvas, so they need no care here. A side of the size that is zero stays zero, and so keeps its meaning.
func (s *sheet) show(index uint16, a *Animation, sprite *render.Sprite) {
	f := &s.frames[index]
	sprite.Image = s.image
	sprite.Region = f.region
	sprite.Frame = 0
	sprite.Size.X = a.Size.X * f.share.X
	sprite.Size.Y = a.Size.Y * f.share.Y
	sprite.Anchor.X = f.anchor.X + float32(a.Anchor.X*f.reach.X)
	sprite.Anchor.Y = f.anchor.Y + float32(a.Anchor.Y*f.reach.Y)
}

// clip returns the clip of a name, or nil.
func (s *sheet) clip(name string) *clip {
	i, found := slices.BinarySearchFunc(s.clips, name, func(c clip, name string) int { return strings.Compare(c.name, name) })
	if !found {
		return nil
	}
	return &s.clips[i]
}

// listTags words the names of the tags, for an error.
func (s *sheet) listTags() string {
	const most = 50
	tags := s.clips[1:]
	if len(tags) == 0 {
		return "the sheet has no tags; leave the name empty, or export with Tags checked"
	}
	var names []string
	for _, c := range tags[:min(len(tags), most)] {
		names = append(names, strconv.Quote(c.name))
	}
	if len(tags) > most {
		names = append(names, fmt.Sprintf("and %d more", len(tags)-most))
	}
	return "the tags are " + strings.Join(names, ", ")
}
