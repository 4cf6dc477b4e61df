package render

import (
	"fmt"
	"image"
	"image/color"
	"unsafe"

	"golang.org/x/image/font/sfnt"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/render/internal/atlas"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
	"github.com/colonnade-engine/colonnade/render/internal/glyph"
)

// media is what the renderer has made of assets: slots of the atlas, fonts and programs.
// Each is made on first use, and follows its asset from the start of the next frame.
type media struct {
	library *asset.Library
	list    *batch.List
	seen    uint64 // the library's version

	recent   recentImages
	pictures map[asset.Image]*picture
	builtIn  glyph.Fonts
	fonts    map[fontName]*typeface
	programs map[asset.Shader]*program
}

// blank is the slot of no image. An unused recentImage is the zero handle's, and leads to it.
const blank = 0

// recentImages stands before the map of pictures, which would cost more than all else that a sprite does.
type recentImages [4096]recentImage

// at returns the entry that would hold a handle. Any of a handle's bits serve to choose it,
// since the whole is compared; the first eight bytes are well mixed.
func (r *recentImages) at(handle *asset.Image) *recentImage {
	return &r[*(*uint64)(unsafe.Pointer(handle))%uint64(len(r))]
}

var _ [unsafe.Sizeof(asset.Image{}) - 8]struct{}

type recentImage struct {
	handle asset.Image
	slot   uint16
}

type picture struct {
	source  *asset.Asset[*image.NRGBA]
	version uint64
	slot    uint16
}

type fontName struct {
	handle asset.Font
	bold   bool // its fallback
}

type typeface struct {
	*glyph.Font
	source  *asset.Asset[*sfnt.Font]
	version uint64
}

type program struct {
	batch.Program
	source *asset.Asset[string]
}

func newMedia(library *asset.Library, list *batch.List) *media {
	list.Images.Slot() // blank
	list.Images.Slot() // atlas.Placeholder
	checks := image.NewNRGBA(image.Rect(0, 0, 16, 16))
	for i := range 16 * 16 {
		x, y := i%16, i/16
		on := uint8(255 * (1 - (x/8+y/8)%2))
		checks.SetNRGBA(x, y, color.NRGBA{R: on, B: on, A: 255})
	}
	_ = list.Images.Set(atlas.Placeholder, checks) // an empty atlas has room
	return &media{
		library: library, list: list, pictures: map[asset.Image]*picture{},
		fonts: map[fontName]*typeface{}, programs: map[asset.Shader]*program{},
	}
}

// catchUp follows the assets that have arrived, changed or been released.
func (m *media) catchUp() {
	if m.seen == m.library.Version() {
		return
	}
	m.seen = m.library.Version()
	for handle, p := range m.pictures {
		if p.source.State() == asset.Unloaded {
			m.list.Images.Free(p.slot)
			delete(m.pictures, handle)
			*m.recent.at(&handle) = recentImage{}
		}
	}
	for handle, p := range m.pictures {
		if p.version != p.source.Version() {
			m.pack(handle, p)
		}
	}
	m.list.Images.Trim()
	for name, t := range m.fonts {
		if t.version != t.source.Version() {
			delete(m.fonts, name)
			m.list.ForgetGlyphs() // whose keys would keep the font's whole file in memory
		}
	}
	for handle, p := range m.programs {
		if p.source.State() == asset.Unloaded {
			p.Released = true
			delete(m.programs, handle)
		} else if p.Version != p.source.Version() {
			p.read()
		}
	}
}

// slot returns the slot of the atlas that shows an image, which is then recent.
func (m *media) slot(handle *asset.Image) uint16 {
	r := m.recent.at(handle)
	if r.handle != *handle {
		r.slot, r.handle = m.find(*handle), *handle
	}
	return r.slot
}

func (m *media) find(handle asset.Image) uint16 {
	if handle.IsZero() {
		return blank
	}
	p := m.pictures[handle]
	if p == nil {
		slot, ok := m.list.Images.Slot()
		if !ok {
			panic("render: draw an image: 65,534 are in use already; release some")
		}
		p = &picture{source: m.library.Image(handle), slot: slot}
		m.pictures[handle] = p
		m.pack(handle, p)
	}
	return p.slot
}

func (m *media) pack(handle asset.Image, p *picture) {
	p.version = p.source.Version()
	switch p.source.State() {
	case asset.Ready:
		if err := m.list.Images.Set(p.slot, p.source.Value()); err != nil {
			m.library.Report(fmt.Errorf("render: image %q: %w", handle, err))
		}
	case asset.Failed:
		m.list.Images.Miss(p.slot)
	case asset.Loading, asset.Unloaded:
		m.list.Images.Clear(p.slot)
	}
}

// size returns the size at which a sprite is drawn.
func (m *media) size(s *Sprite) engine.Vec2 {
	slot := m.slot(&s.Image) // first, since it may move the table
	return s.size(s.texels(&m.list.Images.Table[slot]))
}

func (m *media) font(handle asset.Font, bold bool) *glyph.Font {
	builtIn := m.builtIn.Get(bold)
	if handle.IsZero() {
		return builtIn
	}
	t := m.fonts[fontName{handle, bold}]
	if t == nil {
		source := m.library.Font(handle)
		t = &typeface{builtIn, source, source.Version()}
		if source.State() == asset.Ready {
			t.Font = glyph.New(source.Value(), builtIn, func(err error) {
				m.library.Report(fmt.Errorf("render: font %q: %w", handle, err))
			})
		}
		m.fonts[fontName{handle, bold}] = t
	}
	return t.Font
}

// shader returns the number of s for a batch.State. One that is still loading changes nothing.
func (m *media) shader(s *Shader) int32 {
	if s == nil || s.Source.IsZero() {
		return 0
	}
	p := m.programs[s.Source]
	if p == nil {
		p = &program{batch.Program{Path: s.Source.String(), Report: m.library.Report}, m.library.Shader(s.Source)}
		p.read()
		m.programs[s.Source] = p
	}
	if p.source.State() == asset.Loading {
		return 0
	}
	return m.list.AddShader(&p.Program, &s.uniforms)
}

func (p *program) read() {
	p.Source, p.Version, p.Broken = p.source.Value(), p.source.Version(), p.source.State() == asset.Failed
}
