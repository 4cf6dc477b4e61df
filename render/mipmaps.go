package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/colonnade-engine/colonnade/engine/asset"
)

// This file tells the atlas which images are to have mipmaps. Package atlas makes them.

// Mipmaps is the presentation resource that says which images have mipmaps: smaller copies, which keep a sprite from
// shimmering when it is drawn with fewer pixels than it has texels. Each frame of a sheet gets its own, so nothing
// bleeds in. A change shows from the next frame.
//
// The image of a [Target] has no mipmaps. All leaves it out, and to list it in Images is reported as an error.
type Mipmaps struct {
	All    bool          // every image has them
	Images []asset.Image // those that have them, if All is not set
}

// mipmapChoice follows the resource Mipmaps.
type mipmapChoice struct {
	wanted  *Mipmaps
	applied Mipmaps // a copy from the last refresh
	listed  map[asset.Image]bool
}

// covers reports whether an image is to have mipmaps.
func (c *mipmapChoice) covers(handle asset.Image) bool {
	return (c.applied.All || c.listed[handle]) && !isTargetImage(handle)
}

func isTargetImage(handle asset.Image) bool { return strings.HasPrefix(handle.String(), targetFolder) }

// refreshMipmaps applies any change of the resource, and lets the atlas free the mipmaps that are out of use.
func (m *assetCache) refreshMipmaps() {
	m.list.Images.AgeChains()
	c := &m.mipmaps
	if c.wanted.All == c.applied.All && slices.Equal(c.wanted.Images, c.applied.Images) {
		return
	}

	listed := map[asset.Image]bool{}
	for _, handle := range c.wanted.Images {
		listed[handle] = true
		if isTargetImage(handle) && !c.listed[handle] {
			m.report(fmt.Errorf("render: image %q cannot have mipmaps, because a camera draws it; give its Target the Size at which it is shown", handle))
		}
	}
	c.listed = listed
	c.applied = Mipmaps{All: c.wanted.All, Images: slices.Clone(c.wanted.Images)}
	for handle, cached := range m.images {
		m.list.Images.SetMipmapped(cached.slot, c.covers(handle))
	}
	m.list.Images.Trim()
}
