package render

import (
	"image"

	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
)

// This file keeps the images that shaders sample. Each becomes a texture of its own, and not a part of the atlas, so
// that a shader can treat it as any sampler2D.

// sampledImage is an image that a shader samples, and the asset that it comes from.
type sampledImage struct {
	batch.Image
	source   *asset.Asset[*image.NRGBA]
	reported uint64 // the version of source that was last reported as unfit
}

// sampledImage returns an image for a shader. That of the zero handle has no pixels.
func (m *assetCache) sampledImage(handle asset.Image) *sampledImage {
	sampled := m.sampled[handle]
	if sampled == nil {
		sampled = &sampledImage{source: m.image(handle)}
		sampled.Pixels = sampled.source.Value()
		for _, t := range m.targets {
			if t.handle == handle {
				t.SampleAs(&sampled.Image)
			}
		}
		m.sampled[handle] = sampled
	}
	return sampled
}

// refreshSampled follows the images that have loaded, changed or been released.
func (m *assetCache) refreshSampled() {
	for handle, sampled := range m.sampled {
		sampled.Pixels = sampled.source.Value()
		if sampled.Target != nil && sampled.Target.Released {
			sampled.Target = nil
		}
		if sampled.source.State() == asset.Unloaded && !handle.IsZero() {
			sampled.Released = true
			delete(m.sampled, handle)
		}
	}
}
