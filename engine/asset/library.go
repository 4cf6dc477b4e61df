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

// This file is the library's public interface. A handle, such as an [Image], names an asset by its path, and an
// entry is the library's record of one asset. A hold is a counted reference: Load and Preload add one, and
// Release drops one. To report an error is to pass it to [Library.Report].
//
// An entry is fromCode if an Add method, not a file, gave its content. loadNow reads an entry's file at once,
// loadLater reads it in the background, and cancel discards the background reads that are under way.

// Library holds an app's assets. Get it from [Install] or [LibraryOf].
type Library struct {
	images  store[*image.NRGBA]
	fonts   store[*sfnt.Font]
	sounds  store[*Clip]
	shaders store[string]
	entries []*entry // the assets of all four stores
	version uint64   // raised by each change to an asset, which takes the new number as its own version

	files       *files // the mounted file systems
	onError     func(error)
	workers     workers // the goroutines that read files in the background
	done, total int     // see Progress
	watch       watch   // the state of hot reloading
}

func newLibrary() *Library {
	return &Library{
		images:  newStore[*image.NRGBA](&imageKind),
		fonts:   newStore[*sfnt.Font](&fontKind),
		sounds:  newStore[*Clip](&soundKind),
		shaders: newStore[string](&shaderKind),
		files:   &files{},
	}
}

// Image looks an image up, and loads it at once if it is [Unloaded]. Its pixels have straight
// alpha, start at (0, 0) and have no gaps between rows. The placeholder is 16 by 16 pixels of
// magenta and black squares.
func (l *Library) Image(h Image) *Asset[*image.NRGBA] { return lookUp(l, &l.images, h.name) }

// Font is [Library.Image] for a font. The placeholder is Go Regular. Glyphs are parsed when
// they are used, so a damaged one gives its error then.
//
// The asset is that of the handle's file, or of the first file of a list. Its value is the file's first face. Where
// package sfnt cannot read a file that the renderer can, such as a CFF2 font, the value is the placeholder.
func (l *Library) Font(h Font) *Asset[*sfnt.Font] { return lookUp(l, &l.fonts, h.file()) }

// Sound is [Library.Image] for a sound. The placeholder has no samples. The sound is decoded whole, however long it
// is, and is never streamed afterwards. To learn about music, use [Library.Track].
func (l *Library) Sound(h Sound) *Asset[*Clip] {
	a := getOrAdd(l, &l.sounds, h.name)
	if a.kind != &wholeSoundKind {
		l.stopStreaming(a)
	}
	if a.state == Unloaded {
		return lookUp(l, &l.sounds, h.name)
	}
	return a
}

// Shader is [Library.Image] for a shader's text, which is UTF-8 with LF line ends and no
// byte-order mark. A [Failed] one is "", and the renderer supplies the placeholder.
func (l *Library) Shader(h Shader) *Asset[string] { return lookUp(l, &l.shaders, h.name) }

// State returns a handle's state without loading it. A list of fonts has the state of its first file that is
// not [Ready], if there is one.
func (l *Library) State(h Handle) State { return h.stateIn(l) }

// Version changes whenever any asset's Version does.
func (l *Library) Version() uint64 { return l.version }

// Mount adds a file system, whose files hide those of the same path in earlier ones. It must
// be safe for concurrent reads. Assets that are already loaded are read again.
func (l *Library) Mount(fsys fs.FS) {
	if fsys == nil {
		panic("asset: Mount nil: there is no file system; pass an embed.FS or an os.DirFS")
	}
	root, err := fs.Stat(fsys, ".")
	changeable := err != nil || !root.ModTime().IsZero() // a folder that is missing may yet be made
	l.files = &files{mounts: append(slices.Clone(l.files.mounts), fsys), changeable: changeable || l.files.changeable}
	for _, e := range l.entries {
		switch {
		case e.state == Loading:
			l.loadLater(e)
		case e.state != Unloaded && !e.fromCode:
			l.Report(l.loadNow(e))
		}
	}
}

// Files returns the mounted file systems as one, in which a path opens the file that a look-up would load. A folder
// lists only its latest mount. Any goroutine may use the result, and a later [Library.Mount] does not change it.
func (l *Library) Files() fs.FS { return l.files }

// Load loads assets at once, and takes one hold on each, even if it fails. It returns the
// errors of those that are [Failed], and does not report them as well.
func (l *Library) Load(handles ...Handle) (err error) {
	for e := range l.entriesOf(handles) {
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

// Preload is like [Library.Load], but loads in the background. Background loading does not start before the
// app's first frame. Errors go to [Library.Report].
func (l *Library) Preload(handles ...Handle) {
	if l.done == l.total {
		l.done = 0
		l.total = 0
	}
	for e := range l.entriesOf(handles) {
		e.holds++
		if e.state == Unloaded {
			e.preloading = true
			l.total++
			l.setState(e, Loading, nil)
			l.loadLater(e)
		}
	}
}

// Progress returns the progress of [Library.Preload], as for a loading screen. total counts the assets that
// Preload has queued since it was last idle, and done counts those that have loaded, failed or been released.
// Preloading is idle when done equals total.
func (l *Library) Progress() (done, total int) { return l.done, l.total }

// Release drops one hold on each asset, and unloads those that have no hold left. An asset that was loaded only
// by a look-up, such as [Library.Image], has no hold, so Release unloads it too.
func (l *Library) Release(handles ...Handle) {
	for e := range l.entriesOf(handles) {
		e.holds = max(e.holds-1, 0)
		if e.holds == 0 && e.state != Unloaded {
			e.cancel()
			e.err = nil
			e.fromCode = false
			e.source = fileVersion{}
			l.setState(e, Unloaded, nil)
		}
	}
}

// Reload reads loaded assets' files again at once, and returns their errors. An asset whose file is broken
// keeps its last good content, and one whose file is the same keeps its Version.
func (l *Library) Reload(handles ...Handle) (err error) {
	for e := range l.entriesOf(handles) {
		if e.state != Unloaded && !e.fromCode {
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
	if err != nil {
		return l.add(h, nil, err)
	}
	return l.add(h, trackOf((*Clip)(pcm)), nil)
}

// AddShader is [Library.AddImage] for a shader.
func (l *Library) AddShader(h Shader, text string) error {
	if len(text) > MaxShaderFile {
		return l.add(h, nil, tooLarge(MaxShaderFile))
	}
	text, err := decode.Text([]byte(text))
	return l.add(h, text, err)
}

// add makes value the content of h, unless err says that the value could not be made.
func (l *Library) add(h Handle, value any, err error) error {
	if h.IsZero() {
		panic(fmt.Sprintf("asset: add %T: the handle is zero; make one from a path that no file has", h))
	}
	e := h.in(l)
	if err != nil {
		return e.wrapError(err)
	}
	if !e.fromCode {
		e.holds++
	}
	e.cancel()
	e.err = nil
	e.fromCode = true
	l.setState(e, Ready, value)
	return nil
}

// OnError sets where errors are reported. Without it they go to standard error.
func (l *Library) OnError(report func(error)) { l.onError = report }

// Report passes an error to the function given to [Library.OnError], unless the error is nil. It is exported
// for errors that only the code that uses an asset can find, such as a shader that does not compile.
func (l *Library) Report(err error) {
	switch {
	case err == nil:
	case l.onError != nil:
		l.onError(err)
	default:
		fmt.Fprintln(os.Stderr, err)
	}
}

// entriesOf yields the entries of the handles that are neither nil nor zero. A list of fonts has one for each member.
func (l *Library) entriesOf(handles []Handle) func(func(*entry) bool) {
	return func(yield func(*entry) bool) {
		for _, h := range handles {
			if list, isFont := h.(Font); isFont {
				for member := range list.members() {
					if !member.IsZero() && !yield(member.in(l)) {
						return
					}
				}
			} else if h != nil && !h.IsZero() && !yield(h.in(l)) {
				return
			}
		}
	}
}

// setState gives an entry a state and a value, and updates the versions and the progress.
func (l *Library) setState(e *entry, state State, value any) {
	l.version++
	e.state = state
	e.version = l.version
	e.track, _ = value.(*Track)
	if e.track != nil {
		value = e.track.clip
	}
	e.assign(value)
	if e.preloading && state != Loading {
		e.preloading = false
		l.done++
	}
}
