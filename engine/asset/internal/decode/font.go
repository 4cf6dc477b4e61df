package decode

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"
	"golang.org/x/image/font/sfnt"

	"github.com/colonnade-engine/colonnade/engine/asset/internal/fontfix"
)

// FontFile is a TrueType or OpenType font, or a collection of them. It is not safe for concurrent use.
type FontFile struct {
	// SFNT is the first face as package sfnt reads it, or nil if that package cannot.
	SFNT *sfnt.Font

	loaders []*opentype.Loader // one for each face
	faces   []fontfix.Font     // zero until parsed
}

// Font parses a font file and its first face. It takes data over: it may change it, and the caller must not.
func Font(data []byte) (*FontFile, error) {
	directories := []int64{0} // the offset of each face's table directory
	switch {
	case hasMagic(data, 0, "ttcf"):
		directories = collectionDirectories(data)
	case !hasMagic(data, 0, "\x00\x01\x00\x00") && !hasMagic(data, 0, "OTTO") && !hasMagic(data, 0, "true"):
		return nil, unsupported(data, "a TrueType or OpenType font")
	}
	if len(directories) == 0 {
		return nil, fmt.Errorf("the collection is cut short, or does not have from 1 to %d faces", maxFaces)
	}
	for _, directory := range directories {
		if err := prepareTables(data, directory); err != nil {
			return nil, err
		}
	}

	loaders, err := opentype.NewLoaders(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	f := &FontFile{loaders: loaders, faces: make([]fontfix.Font, len(loaders))}
	if f.faces[0], err = parseFace(loaders[0]); err != nil {
		return nil, err
	}
	if all, err := sfnt.ParseCollection(data); err == nil {
		f.SFNT, _ = all.Font(0)
	}
	return f, nil
}

// Face returns a new face with some axes set. If the face lacks one of the axes, or has lost a table or a glyph,
// it is returned with an error.
func (f *FontFile) Face(index float32, axes map[string]float32) (*font.Face, error) {
	if !(index >= 0 && index < float32(len(f.faces))) || index != float32(int(index)) {
		return nil, fmt.Errorf("it has no face %v; its faces are 0 to %d", index, len(f.faces)-1)
	}
	i := int(index)
	if f.faces[i].Font == nil {
		parsed, err := parseFace(f.loaders[i])
		if err != nil {
			return nil, fmt.Errorf("face %d: %w", i, err)
		}
		f.faces[i] = parsed
	}
	face := font.NewFace(f.faces[i].Font)
	err := errors.Join(f.faces[i].Lost, lostTables(face.Font, f.loaders[i]))
	if len(axes) > 0 {
		err = errors.Join(err, setAxes(face, f.loaders[i], axes))
	}
	return face, err
}

// lostTables returns an error if go-text has passed over a table that shaping needs.
func lostTables(f *font.Font, loader *opentype.Loader) (err error) {
	lost := func(tag, what string) {
		const emptySize = 16 // a table of this size holds only its header and empty lists
		if raw, _ := loader.RawTable(opentype.MustNewTag(tag)); len(raw) > emptySize {
			err = errors.Join(err, fmt.Errorf("its %s table cannot be read, so text is drawn without its %s", tag, what))
		}
	}
	if f.GSUB.Lookups == nil {
		lost("GSUB", "ligatures and joined forms")
	}
	if f.GPOS.Lookups == nil {
		lost("GPOS", "kerning and placing of marks")
	}
	if f.Kern == nil && f.GPOS.Lookups == nil {
		lost("kern", "kerning")
	}
	return err
}

// setAxes sets those of the axes that a face has, and returns an error if it lacks any.
func setAxes(face *font.Face, loader *opentype.Loader, axes map[string]float32) (err error) {
	defer recoverDamage(&err)
	raw, _ := loader.RawTable(opentype.MustNewTag("fvar"))
	fvar, _, _ := tables.ParseFvar(raw) // a font without the table has no axes
	var known []string
	for _, axis := range fvar.Axis {
		known = append(known, axis.Tag.String())
	}
	var variations []font.Variation
	for _, tag := range slices.Sorted(maps.Keys(axes)) {
		if slices.Contains(known, tag) {
			variations = append(variations, font.Variation{Tag: opentype.MustNewTag(tag), Value: axes[tag]})
		} else {
			err = fmt.Errorf("it has no axis %q; its axes are %q", tag, known)
		}
	}
	face.SetVariations(variations)
	return err
}

// recoverDamage is deferred around calls into go-text, which trusts some of a font's offsets and so may panic.
func recoverDamage(err *error) {
	if p := recover(); p != nil {
		*err = fmt.Errorf("the font is damaged: %v", p)
	}
}

// parseFace parses one face. go-text passes over any damaged table but the most basic, so this checks that what
// is left can be drawn.
func parseFace(loader *opentype.Loader) (f fontfix.Font, err error) {
	defer recoverDamage(&err)
	f, err = fontfix.Parse(loader)
	if err != nil {
		return f, fmt.Errorf("the font is damaged: %w", err)
	}
	face := font.NewFace(f.Font)
	if _, ok := face.FontHExtents(); !ok {
		return f, errors.New("the font is damaged: its metrics cannot be read")
	}
	const tried = 16 // glyphs; a font may have a few that are damaged
	for id := range font.GID(tried) {
		if _, ok := face.GlyphDataOutline(id); ok {
			return f, nil
		}
	}
	if len(f.BitmapSizes()) == 0 {
		return f, errors.New("the font is damaged: its glyphs cannot be read")
	}
	return f, nil
}

// The limits on a font file's directories. Real files stay far below them.
const (
	maxFaces  = 1024
	maxTables = 256
)

// collectionDirectories returns the offsets of a collection's table directories, or nil if its header is bad.
func collectionDirectories(data []byte) (directories []int64) {
	const headerSize = 12 // the number of faces is at byte 8, and their offsets follow
	if len(data) < headerSize {
		return nil
	}
	count := int64(binary.BigEndian.Uint32(data[8:]))
	if count > maxFaces || headerSize+4*count > int64(len(data)) {
		return nil
	}
	for i := range count {
		directories = append(directories, int64(binary.BigEndian.Uint32(data[headerSize+4*i:])))
	}
	return directories
}

// prepareTables checks that every table of a face lies within data. That finds half-written files, and keeps
// go-text from allocating whatever length a table claims.
func prepareTables(data []byte, directory int64) error {
	const headerSize, recordSize = 12, 16
	cutShort := errors.New("the font is cut short")
	size := int64(len(data))
	be := binary.BigEndian
	if directory+headerSize > size {
		return cutShort
	}
	// The header has the number of tables at byte 4. A table's record has its offset at byte 8 and its length at
	// byte 12.
	count := int64(be.Uint16(data[directory+4:]))
	if count > maxTables || hasMagic(data[directory:], 0, "wOFF") {
		return errors.New("the font is damaged: its list of tables cannot be read")
	}
	for i := range count {
		at := directory + headerSize + i*recordSize
		if at+recordSize > size {
			return cutShort
		}
		start := int64(be.Uint32(data[at+8:]))
		end := start + int64(be.Uint32(data[at+12:]))
		if end > size {
			return cutShort
		}
		if string(data[at:at+4]) == "OS/2" {
			preferHheaMetrics(data[start:end])
		}
	}
	return nil
}

// preferHheaMetrics clears USE_TYPO_METRICS in an OS/2 table. Text is placed by the hhea table's ascent and descent,
// as FreeType and package sfnt place it, and go-text gives those only if the flag is clear.
func preferHheaMetrics(os2 []byte) {
	const flagByte, flag = 63, 1 << 7 // the low byte of fsSelection
	if len(os2) > flagByte && os2[flagByte]&flag != 0 {
		os2[flagByte] &^= flag
	}
}
