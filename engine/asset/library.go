package asset

import (
	"errors"
	"fmt"
	"image"
	"io/fs"
	"os"
	"slices"

	"golang.org/x/image/font/sfnt"

	"github.com/colonnade-engine/colonnade/engine/asset/internal/decode"
)

// Library holds an app's assets. Get it from [Install] or [LibraryOf].
type Library struct {
	images  shelf[*image.NRGBA]
	fonts   shelf[*sfnt.Font]
	sounds  shelf[*Clip]
	shaders shelf[string]
	entries []*entry
	version uint64

	files       *files
	onError     func(error)
	workers     workers
	done, total int
	watch       watch
}

func newLibrary() *Library {
	return &Library{
		images: newShelf[*image.NRGBA](&imageKind), fonts: newShelf[*sfnt.Font](&fontKind),
		sounds: newShelf[*Clip](&soundKind), shaders: newShelf[string](&shaderKind),
		files: &files{},
	}
}

// Image looks an image up, and loads it at once if it is [Unloaded]. Its pixels have straight
// alpha, start at (0, 0) and have no gaps between rows. The placeholder is 16 by 16 pixels of
// magenta and black squares.
func (l *Library) Image(h Image) *Asset[*image.NRGBA] { return l.images.lookUp(l, h.name) }

// Font is [Library.Image] for a font. The placeholder is Go Regular. Glyphs are parsed when
// they are used, so a damaged one gives its error then.
func (l *Library) Font(h Font) *Asset[*sfnt.Font] { return l.fonts.lookUp(l, h.name) }

// Sound is [Library.Image] for a sound. The placeholder has no samples.
func (l *Library) Sound(h Sound) *Asset[*Clip] { return l.sounds.lookUp(l, h.name) }

// Shader is [Library.Image] for a shader's text, which is UTF-8 with LF line ends and no
// byte-order mark. A [Failed] one is "", and the renderer supplies the placeholder.
func (l *Library) Shader(h Shader) *Asset[string] { return l.shaders.lookUp(l, h.name) }

// State returns a handle's state without loading it.
func (l *Library) State(h Handle) State { return h.in(l).state }

// Version changes whenever any asset's Version does.
func (l *Library) Version() uint64 { return l.version }

// Mount adds a file system, whose files hide those of the same path in earlier ones. It must
// be safe for concurrent reads. Assets that are already loaded are read again.
func (l *Library) Mount(fsys fs.FS) {
	if fsys == nil {
		panic("asset: Mount nil: there is no file system; pass an embed.FS or an os.DirFS")
	}
	l.files = &files{mounts: append(slices.Clone(l.files.mounts), fsys)}
	for _, e := range l.entries {
		switch {
		case e.state == Loading:
			l.loadLater(e)
		case e.state != Unloaded && !e.made:
			l.Report(l.loadNow(e))
		}
	}
}

// Load loads assets at once, and takes one hold on each, even if it fails. It returns the
// errors of those that are [Failed], and does not report them as well.
func (l *Library) Load(handles ...Handle) (err error) {
	for e := range l.each(handles) {
		e.holds++
		if e.state == Unloaded || e.state == Loading {
			_ = l.loadNow(e) // kept in e.err
		}
		if e.state == Failed {
			err = errors.Join(err, e.err)
		}
	}
	return err
}

// Preload is [Library.Load] in the background, which starts with the app's first frame.
// Errors are reported.
func (l *Library) Preload(handles ...Handle) {
	if l.done == l.total {
		l.done = 0
		l.total = 0
	}
	for e := range l.each(handles) {
		e.holds++
		if e.state == Unloaded {
			e.awaited = true
			l.total++
			l.change(e, Loading, nil)
			l.loadLater(e)
		}
	}
}

// Progress counts the assets that [Library.Preload] has had to load since it was last idle,
// and those of them that have arrived, failed or been released. It is idle when they are equal.
func (l *Library) Progress() (done, total int) { return l.done, l.total }

// Release drops one hold on each asset, and unloads those that have none left. That includes
// any that only a look-up loaded.
func (l *Library) Release(handles ...Handle) {
	for e := range l.each(handles) {
		e.holds = max(e.holds-1, 0)
		if e.holds == 0 && e.state != Unloaded {
			e.cancel()
			e.err = nil
			e.made = false
			e.source = source{}
			l.change(e, Unloaded, nil)
		}
	}
}

// Reload reads loaded assets' files again at once, and returns their errors. An asset keeps
// its last good version, and its Version if the file is the same.
func (l *Library) Reload(handles ...Handle) (err error) {
	for e := range l.each(handles) {
		if e.state != Unloaded && !e.made {
			_ = l.loadNow(e) // kept in e.err
			err = errors.Join(err, e.err)
		}
	}
	return err
}

// AddImage makes a copy of m the content of a handle, in place of any file or earlier
// content. The first call takes a hold; once that is released, the content is gone.
func (l *Library) AddImage(h Image, m image.Image) error {
	pixels, err := decode.CopyImage(m)
	return l.add(h, pixels, err)
}

// AddSound is [Library.AddImage] for a sound.
func (l *Library) AddSound(h Sound, c Clip) error {
	pcm, err := decode.CopySound(decode.PCM(c))
	return l.add(h, (*Clip)(pcm), err)
}

// AddShader is [Library.AddImage] for a shader.
func (l *Library) AddShader(h Shader, text string) error {
	if len(text) > MaxShaderFile {
		return l.add(h, nil, tooLarge(MaxShaderFile))
	}
	text, err := decode.Text([]byte(text))
	return l.add(h, text, err)
}

func (l *Library) add(h Handle, value any, err error) error {
	if h.IsZero() {
		panic(fmt.Sprintf("asset: add %T: the handle is zero; make one from a path that no file has", h))
	}
	e := h.in(l)
	if err != nil {
		return e.explain(err)
	}
	if !e.made {
		e.holds++
	}
	e.cancel()
	e.err = nil
	e.made = true
	l.change(e, Ready, value)
	return nil
}

// OnError sets where errors are reported. Without it they go to standard error.
func (l *Library) OnError(report func(error)) { l.onError = report }

// Report reports an error, unless it is nil. It is for those that only an asset's user can
// find, such as a shader that does not compile.
func (l *Library) Report(err error) {
	switch {
	case err == nil:
	case l.onError != nil:
		l.onError(err)
	default:
		fmt.Fprintln(os.Stderr, err)
	}
}

func (l *Library) each(handles []Handle) func(func(*entry) bool) {
	return func(yield func(*entry) bool) {
		for _, h := range handles {
			if h != nil && !h.IsZero() && !yield(h.in(l)) {
				return
			}
		}
	}
}

func (l *Library) change(e *entry, state State, value any) {
	l.version++
	e.state = state
	e.version = l.version
	e.assign(value)
	if e.awaited && state != Loading {
		e.awaited = false
		l.done++
	}
}
