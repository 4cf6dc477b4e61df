package asset

// This file defines the handles, which the manual calls asset references. Each embeds a name, which identifies
// a file by the hash of its path. A [Library] turns a handle into the loaded asset.

// Image names a PNG, JPEG, GIF, BMP or WebP file.
type Image struct{ name }

// Font names a TrueType or OpenType file. With [Font.Face], [Font.Axis], [Font.Language] and [Font.Or] it can also name a
// face of a collection, a variation, a language's forms or a list of fonts. To load, reload or release such a handle does so to
// all its files.
type Font struct{ name }

// Sound names a WAV, Ogg Vorbis, MP3 or FLAC file.
type Sound struct{ name }

// Shader names a file of shader text.
type Shader struct{ name }

// ImageAt returns the handle for a path in the library's file systems. It reads nothing, so it may be called
// anywhere, even in the simulation. Spellings of one path, such as "a/b.png", "./a/b.png" and `a\b.png`, give
// one handle, and "" gives the zero handle. Paths are case-sensitive.
func ImageAt(path string) Image { return Image{nameOf(path)} }

// FontAt is [ImageAt] for a font. The path is always one file's, whatever characters it has.
func FontAt(path string) Font { return Font{nameOf(path)} }

// SoundAt is [ImageAt] for a sound.
func SoundAt(path string) Sound { return Sound{nameOf(path)} }

// ShaderAt is [ImageAt] for a shader.
func ShaderAt(path string) Shader { return Shader{nameOf(path)} }

// Handle is an [Image], a [Font], a [Sound] or a [Shader].
type Handle interface {
	// IsZero reports whether the handle names nothing.
	IsZero() bool

	// String returns the path. For a handle from another process whose path has not
	// been seen in this one, it gives a number and the start of the file's name.
	String() string

	// in returns the library's record of the handle's asset. It adds the record if need be, but loads nothing.
	in(*Library) *entry

	// stateIn does the work of [Library.State], which is thus small enough to be inlined, and so does not allocate.
	stateIn(*Library) State
}

func (h Image) in(l *Library) *entry  { return &getOrAdd(l, &l.images, h.name).entry }
func (h Font) in(l *Library) *entry   { return &getOrAdd(l, &l.fonts, h.file()).entry }
func (h Sound) in(l *Library) *entry  { return &getOrAdd(l, &l.sounds, h.name).entry }
func (h Shader) in(l *Library) *entry { return &getOrAdd(l, &l.shaders, h.name).entry }

func (h Image) stateIn(l *Library) State  { return h.in(l).state }
func (h Sound) stateIn(l *Library) State  { return h.in(l).state }
func (h Shader) stateIn(l *Library) State { return h.in(l).state }

func (h Font) stateIn(l *Library) State {
	for member := range h.members() {
		if state := member.in(l).state; state != Ready {
			return state
		}
	}
	return Ready
}
