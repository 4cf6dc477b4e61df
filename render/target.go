package render

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
)

// This file lets a camera draw into an image. To the asset library and the atlas, that image is a blank one of the
// right size. The backend copies what the camera has drawn over its place in the atlas, so a sprite that shows it
// shares its draw call with all others.

// Target is the component that makes its entity's [Camera] draw into an image, and not on the screen. Sprites and
// shaders show that image like any other. The camera takes each pixel of the image to be one point.
//
// Cameras with a Target are drawn before all others, by their Order. The image keeps its last picture when its camera
// is disabled or despawned, until the asset library releases it.
type Target struct {
	Name string
	Size image.Point // in pixels
}

// targetFolder begins the path of a target's image. No portable file name has a colon.
const targetFolder = "target:/"

// Image returns the image that the camera draws into. It shows the placeholder until a camera has done so.
func (t Target) Image() asset.Image { return asset.ImageAt(targetFolder + t.Name) }

// sizeOr returns the target's size in points, or screen if t is nil.
func (t *Target) sizeOr(screen engine.Vec2) engine.Vec2 {
	if t == nil {
		return screen
	}
	return engine.Vec2{X: float32(t.Size.X), Y: float32(t.Size.Y)}
}

// cachedTarget is a target that has been drawn into.
type cachedTarget struct {
	batch.Target
	handle asset.Image
	source *asset.Asset[*image.NRGBA]
	blank  *image.NRGBA // the library's image, for as long as the target is in use
}

// target returns the draw list's form of t, which it makes on first use and whenever the size has changed.
func (m *assetCache) target(t *Target) (*batch.Target, error) {
	cached := m.targets[t.Name]
	if cached != nil && cached.Pixels == t.Size && cached.source.Value() == cached.blank {
		return &cached.Target, nil
	}
	if err := m.checkTarget(t, cached); err != nil {
		return nil, err
	}

	handle := t.Image()
	if err := m.library.AddImage(handle, image.NewNRGBA(image.Rectangle{Max: t.Size})); err != nil {
		return nil, fmt.Errorf("render: the Target %q: %w", t.Name, err)
	}
	// The frame is under way, so update only what concerns this image. A whole refresh could free slots that are in use.
	m.releaseTargets()
	if packed := m.images[handle]; packed != nil {
		m.pack(handle, packed)
	}

	cached = &cachedTarget{handle: handle, source: m.library.Image(handle)}
	cached.blank = cached.source.Value()
	m.targets[t.Name] = cached
	cached.Slot = m.slot(&handle)
	cached.Surface = batch.Surface{
		Pixels: t.Size,
		Screen: batch.Projection{Matrix: mgl32.Ident3(), Scale: 1, Clip: image.Rectangle{Max: t.Size}},
		Target: &cached.Target,
	}
	m.list.Targets = append(m.list.Targets, &cached.Target)
	if sampled := m.sampled[handle]; sampled != nil {
		sampled.Pixels = cached.blank
		cached.SampleAs(&sampled.Image)
	}
	return &cached.Target, nil
}

// checkTarget returns why t cannot be made. old is the target that it would replace, or nil.
func (m *assetCache) checkTarget(t *Target, old *cachedTarget) error {
	switch {
	case t.Image().String() != targetFolder+t.Name: // the name is empty, or changes when it is cleaned as a path
		return fmt.Errorf("render: a Target cannot have the Name %q; give it a plain one, such as \"minimap\"", t.Name)
	case min(t.Size.X, t.Size.Y) < 1 || max(t.Size.X, t.Size.Y) > asset.MaxImageSide:
		return fmt.Errorf("render: the Target %q cannot be %d×%d; each side of its Size must be from 1 to %d", t.Name, t.Size.X, t.Size.Y, asset.MaxImageSide)
	case old != nil && m.list.DrawsInto(&old.Surface):
		return fmt.Errorf("render: two cameras draw into the Target %q, at %v and at %v; give both one Size", t.Name, old.Pixels, t.Size)
	}
	return nil
}

// releaseTargets forgets the targets whose images the library has released or replaced.
func (m *assetCache) releaseTargets() {
	for name, t := range m.targets {
		if t.source.Value() != t.blank {
			t.Released = true
			delete(m.targets, name)
		}
	}
	m.list.Targets = slices.DeleteFunc(m.list.Targets, func(t *batch.Target) bool { return t.Released })
}

// image returns the library's record of an image. A target's image may be drawn before its camera's first frame, so
// it gets the placeholder's pixels, and the library looks for no file.
func (m *assetCache) image(handle asset.Image) *asset.Asset[*image.NRGBA] {
	if name, isTarget := strings.CutPrefix(handle.String(), targetFolder); isTarget && m.targets[name] == nil {
		if m.secondary { // to replace the image would release the game's own target
			handle = asset.ImageAt("preview:/target")
		}
		_ = m.library.AddImage(handle, placeholderImage()) // its size is valid
	}
	return m.library.Image(handle)
}
