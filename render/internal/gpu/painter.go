package gpu

import (
	"fmt"
	"image"
	"slices"

	"github.com/colonnade-engine/colonnade/render/internal/atlas"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
)

// This file takes a frame through its passes. The picture is the rendered frame, which has the window's size unless
// the game has set a resolution. It is drawn straight into the window, unless it has to be magnified or an effect has
// to read it. Then it is drawn into a texture.

// Painter rasterises draw lists. It must be its device's only user.
type Painter struct {
	device Device
	list   *batch.List // the frame that is being painted
	bound  framebuffer // what is being drawn into
	calls  int         // the draw calls of the latest frame
	err    error       // the frame's first failure, after which nothing is drawn

	programs programs
	textures textures
	scratch  scratchPool
	lights   lightArrays
	targets  map[*batch.Target]*target
	sampled  map[*batch.Image]*sampledImage
	empty    Texture     // one transparent texel, for a sampler that has no image
	capture  framebuffer // stands in for the window when drawing offscreen
}

// NewPainter returns a painter, or says why the device cannot serve.
func NewPainter(device Device) (*Painter, error) {
	if side := device.MaxTextureSide(); side < atlas.MinSide { // OpenGL 3.3 promises only 1,024
		return nil, fmt.Errorf("the graphics driver allows textures of %d texels a side, and %d are needed", side, atlas.MinSide)
	}
	p := &Painter{
		device:   device,
		programs: newPrograms(),
		targets:  map[*batch.Target]*target{},
		sampled:  map[*batch.Image]*sampledImage{},
	}
	p.use(p.quadSource(variantOf(&batch.Run{Features: batch.HasShapes}))) // so that a driver that cannot build it fails before the first frame
	p.empty = p.newTexture(TextureSpec{Size: image.Pt(1, 1)})
	p.writeTexture(p.empty, 0, image.Rect(0, 0, 1, 1), make([]byte, 4))
	p.check("set up the renderer")
	return p, p.err
}

// DrawCalls returns how many draw calls the latest frame took.
func (p *Painter) DrawCalls() int { return p.calls }

// Paint draws a frame into the window.
func (p *Painter) Paint(list *batch.List) error {
	p.begin(list)
	p.paint(framebuffer{size: list.Window, opaque: true})
	return p.end()
}

// PaintOffscreen draws a frame for [Painter.Read]. The window's own framebuffer will not do for that: it cannot be
// read where the window is covered, and SDL's offscreen surface keeps its first size.
func (p *Painter) PaintOffscreen(list *batch.List) error {
	p.begin(list)
	if p.capture.size != list.Window || p.capture.texture == 0 {
		p.deleteTexture(&p.capture.texture)
		p.capture = framebuffer{texture: p.newTexture(TextureSpec{Size: list.Window}), size: list.Window, opaque: true}
	}
	p.paint(p.capture)
	return p.end()
}

// PaintTargets draws only into a frame's targets, for a window that is not shown. A game may fill a target in one
// frame, and show it ever after.
func (p *Painter) PaintTargets(list *batch.List) error {
	if len(list.Views) == 0 || list.Views[0].Surface.Target == nil { // the views of targets come first
		p.calls = 0
		return nil
	}
	p.begin(list)
	firstOfPicture := slices.IndexFunc(list.Passes, func(pass batch.Pass) bool { return pass.Surface.Target == nil })
	p.runPasses(list.Passes[:firstOfPicture], framebuffer{})
	return p.end()
}

// Read returns the pixels that PaintOffscreen drew last.
func (p *Painter) Read() (*image.NRGBA, error) {
	picture := image.NewNRGBA(image.Rectangle{Max: p.capture.size})
	p.drawInto(p.capture)
	if p.err == nil {
		p.device.Read(p.capture.size, picture.Pix)
	}
	p.check("read the picture")
	if p.err != nil {
		return nil, p.err
	}
	flipRows(picture)
	return picture, nil
}

func flipRows(picture *image.NRGBA) {
	row := func(y int) []byte { return picture.Pix[y*picture.Stride:][:picture.Stride] }
	held := make([]byte, picture.Stride)
	height := picture.Rect.Dy()
	for top := range height / 2 {
		bottom := height - 1 - top
		copy(held, row(top))
		copy(row(top), row(bottom))
		copy(row(bottom), held)
	}
}

// begin finishes a list, and sends its data to the device.
func (p *Painter) begin(list *batch.List) {
	p.list = list
	p.calls = 0
	p.err = nil
	list.Finish() // sorts what was drawn, and arranges it into passes
	p.deleteStalePrograms()
	p.deleteStaleImages()
	p.updateTextures()
	p.copyNewlySampled()
	p.check("send the frame")
}

func (p *Painter) end() error {
	p.trimScratch()
	p.check("draw the frame")
	return p.err
}

// paint runs the frame's passes, and leaves the picture in window.
func (p *Painter) paint(window framebuffer) {
	list := p.list
	last := lastToReadPicture(list.Passes)
	if last < 0 && !list.Fixed {
		p.runPasses(list.Passes, window)
		return
	}

	picture := p.borrow(RGBA8, list.Pixels)
	defer p.giveBack(picture)
	picture.opaque = true
	if list.Fixed {
		p.runPasses(list.Passes, picture)
		p.magnify(picture, window)
		return
	}

	// The last effect that reads the picture draws its result into the window, which saves a copy.
	p.runPasses(list.Passes[:last], picture)
	p.applyEffectInto(window, &list.Passes[last], picture)
	p.runPasses(list.Passes[last+1:], window)
}

// lastToReadPicture returns the index of the last pass that needs the picture as a texture, or -1.
func lastToReadPicture(passes []batch.Pass) int {
	for i, pass := range slices.Backward(passes) {
		if pass.Kind == batch.EffectPass && pass.Surface.Target == nil && pass.Effect.ReadsPixels() {
			return i
		}
	}
	return -1
}

// magnify puts a picture of fixed resolution into the window, between black bars. It uses a draw call, because a blit
// fails if the driver has made the window multisampled.
func (p *Painter) magnify(picture, window framebuffer) {
	how := copyExactly
	if p.list.Blended {
		how = copySmoothly
	}
	p.drawInto(window)
	p.clear(batch.RGBA{})
	p.copy(how, picture.part(picture.whole()), p.list.Place)
}

// runPasses runs each pass on its target, or on picture if it has none.
func (p *Painter) runPasses(passes []batch.Pass, picture framebuffer) {
	for i := range passes {
		into := picture
		if owner := passes[i].Surface.Target; owner != nil {
			into = p.target(owner).drawn
		}
		p.runPass(&passes[i], into)
	}
}

// runPass runs a pass, whose surface is held by into.
func (p *Painter) runPass(pass *batch.Pass, into framebuffer) {
	p.drawInto(into)
	switch pass.Kind {
	case batch.ClearPass:
		p.clear(pass.Surface.Background)
	case batch.QuadPass:
		for i := range pass.Runs {
			p.drawRun(&pass.Runs[i], pass.Surface)
		}
	case batch.LightPass:
		p.light(pass, into)
	case batch.EffectPass:
		p.applyEffect(pass.Effect, into, pass.Area)
	case batch.PublishPass:
		p.publish(pass.Surface.Target)
	}
}

// fail records err, unless it is nil or the frame has failed already.
func (p *Painter) fail(err error) {
	if p.err == nil {
		p.err = err
	}
}

// check records any failure of the device, and says what the painter was doing.
func (p *Painter) check(operation string) {
	if err := p.device.Err(); err != nil {
		p.fail(fmt.Errorf("%s: %w", operation, err))
	}
}
