package render

import (
	"fmt"
	"image"
	"image/color"
	"unsafe"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/render/internal/atlas"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
)

// This file turns asset handles into what the draw list (batch.List) needs. Images are packed into an atlas
// of large pages. A slot is the number by which a sprite refers to an image there, and the atlas's Table
// gives each slot's place and size. An asset's version changes when it loads, reloads or is released.

// assetCache holds what the renderer has made from assets: atlas slots, fonts and shader programs. Each is
// made on first use. When its asset changes, it is updated at the start of the next frame.
type assetCache struct {
	library        *asset.Library
	report         func(error) // is told what is wrong with an asset, once
	list           *batch.List
	libraryVersion uint64 // the library's version at the last refresh
	secondary      bool   // it serves the inspector's preview, which draws into no target

	recent   recentImages
	images   map[asset.Image]*cachedImage
	fonts    fontCache
	programs map[asset.Shader]*cachedProgram
	targets  map[string]*cachedTarget // by name
	sampled  map[asset.Image]*sampledImage
	mipmaps  mipmapChoice
}

// blankSlot is the atlas slot that draws nothing. An unused recentImage is all zero, so it correctly maps the
// zero handle to this slot.
const blankSlot = 0

// recentImages is a direct-mapped cache in front of the map of images. A map look-up would cost more than all
// the other work for a sprite.
type recentImages [4096]recentImage

// at returns the entry that would hold a handle. Callers compare the whole handle, so any of its bits may
// choose the entry; the first eight bytes are well mixed.
func (r *recentImages) at(handle *asset.Image) *recentImage {
	return &r[*(*uint64)(unsafe.Pointer(handle))%uint64(len(r))]
}

// This fails to compile unless a handle has the eight bytes that at reads.
var _ [unsafe.Sizeof(asset.Image{}) - 8]struct{}

// recentImage is an entry of recentImages.
type recentImage struct {
	handle asset.Image
	slot   uint16
}

// cachedImage is an image that has a slot in the atlas.
type cachedImage struct {
	source  *asset.Asset[*image.NRGBA]
	version uint64 // the version of source when it was packed
	slot    uint16
}

// cachedProgram is a game's shader, and the asset that it was read from.
type cachedProgram struct {
	batch.Program
	source *asset.Asset[string]
}

func newAssetCache(library *asset.Library, list *batch.List, mipmaps *Mipmaps, report func(error)) *assetCache {
	list.Images.Report = report
	// Take the first two slots, whose numbers are fixed.
	list.Images.Slot()                                         // blankSlot
	list.Images.Slot()                                         // atlas.Placeholder
	_ = list.Images.Set(atlas.Placeholder, placeholderImage()) // an empty atlas has room
	return &assetCache{
		library:  library,
		report:   report,
		list:     list,
		images:   map[asset.Image]*cachedImage{},
		fonts:    newFontCache(library, report),
		programs: map[asset.Shader]*cachedProgram{},
		targets:  map[string]*cachedTarget{},
		sampled:  map[asset.Image]*sampledImage{},
		mipmaps:  mipmapChoice{wanted: mipmaps},
	}
}

// placeholderImage returns the magenta and black checks that stand in for a missing image.
func placeholderImage() *image.NRGBA {
	checks := image.NewNRGBA(image.Rect(0, 0, 16, 16))
	for i := range 16 * 16 {
		x, y := i%16, i/16
		on := uint8(255 * (1 - (x/8+y/8)%2))
		checks.SetNRGBA(x, y, color.NRGBA{R: on, B: on, A: 255})
	}
	return checks
}

// refresh updates the cache for the assets that have loaded, changed or been released.
func (m *assetCache) refresh() {
	m.refreshMipmaps()
	m.fonts.layouts.NextFrame()
	if m.libraryVersion == m.library.Version() {
		return
	}
	m.libraryVersion = m.library.Version()

	for handle, p := range m.images {
		if p.source.State() == asset.Unloaded {
			m.list.Images.Free(p.slot)
			delete(m.images, handle)
			*m.recent.at(&handle) = recentImage{}
		}
	}
	for handle, p := range m.images {
		if p.version != p.source.Version() {
			m.pack(handle, p)
		}
	}
	m.list.Images.Trim() // repacks the atlas if much of it is now unused
	m.releaseTargets()
	m.refreshSampled()

	if m.fonts.refresh() {
		m.list.ForgetGlyphs() // the cached glyphs would keep the font's whole file in memory
	}

	for handle, p := range m.programs {
		if p.source.State() == asset.Unloaded {
			p.Released = true
			delete(m.programs, handle)
		} else if p.Version != p.source.Version() {
			p.reload()
		}
	}
}

// slot returns the atlas slot that shows an image, and leaves the image in m.recent.
func (m *assetCache) slot(handle *asset.Image) uint16 {
	r := m.recent.at(handle)
	if r.handle != *handle {
		r.slot = m.findSlot(*handle)
		r.handle = *handle
	}
	return r.slot
}

// findSlot looks an image up in the map, and packs it into a new slot if this is its first use.
func (m *assetCache) findSlot(handle asset.Image) uint16 {
	if handle.IsZero() {
		return blankSlot
	}
	p := m.images[handle]
	if p == nil {
		slot, ok := m.list.Images.Slot()
		if !ok {
			panic("render: draw an image: 65,534 are in use already; release some")
		}
		p = &cachedImage{source: m.image(handle), slot: slot}
		m.images[handle] = p
		m.list.Images.SetMipmapped(slot, m.mipmaps.covers(handle))
		m.pack(handle, p)
	}
	return p.slot
}

// pack makes p's slot show the present state of its asset: the image, the placeholder or nothing.
func (m *assetCache) pack(handle asset.Image, p *cachedImage) {
	p.version = p.source.Version()
	switch p.source.State() {
	case asset.Ready:
		if err := m.list.Images.Set(p.slot, p.source.Value()); err != nil {
			m.report(fmt.Errorf("render: image %q: %w", handle, err))
		}
	case asset.Failed:
		m.list.Images.Miss(p.slot) // shows the placeholder
	case asset.Loading, asset.Unloaded:
		m.list.Images.Clear(p.slot)
	}
}

// size returns the size at which a sprite is drawn.
func (m *assetCache) size(s *Sprite) engine.Vec2 {
	slot := m.slot(&s.Image) // before Table is read, since a new slot may reallocate it
	return s.size(s.texels(&m.list.Images.Table[slot]))
}

// shader adds s to the draw list, and returns the number by which a batch.State refers to it.
// The number is 0, for no shader, while the source is still loading.
func (m *assetCache) shader(s *Shader) int32 {
	if s == nil || s.Source.IsZero() {
		return 0
	}
	p := m.programs[s.Source]
	if p == nil {
		p = &cachedProgram{
			Program: batch.Program{Path: s.Source.String(), Report: m.report},
			source:  m.library.Shader(s.Source),
		}
		p.reload()
		m.programs[s.Source] = p
	}
	if p.source.State() == asset.Loading {
		return 0
	}
	shader := batch.Shader{Program: &p.Program, Uniforms: s.uniforms}
	for i := range shader.Uniforms {
		uniform := &shader.Uniforms[i]
		if uniform.Name == "" {
			break
		}
		if name, handle, isImage := splitImageUniform(uniform.Name); isImage {
			uniform.Name = name
			shader.Images[i] = &m.sampledImage(handle).Image
		}
	}
	return m.list.AddShader(&shader)
}

// reload copies the source from the asset.
func (p *cachedProgram) reload() {
	p.Source = p.source.Value()
	p.Version = p.source.Version()
	p.Broken = p.source.State() == asset.Failed
}
