package aseprite

import (
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"io"
	"io/fs"
	"math"
	"path"
	"strings"

	"github.com/tidwall/gjson"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/render"
)

// The limits of one sheet.
const (
	maxFileBytes = 16 << 20
	maxElements  = math.MaxUint16 // frames, tags, slices, and keys of a slice
	maxTagFrames = 1 << 20        // in all tags together
	maxNumber    = math.MaxUint16 // a side or a coordinate in pixels, a duration in milliseconds, a repeat count
)

// reader is the state of one call of readSheet. It walks the JSON in place, because the order of the hash layout's keys
// is that of the frames, and because it can then name the line of a mistake.
type reader struct {
	path, text string
	sheet      sheet
	frames     []frameJSON
}

// frameJSON is a frame as it is exported.
type frameJSON struct {
	Filename         string
	Frame            rectangleJSON // in the image
	Rotated          bool
	SpriteSourceSize *rectangleJSON // on the canvas
	SourceSize       *rectangleJSON // the canvas
	Duration         *uint16

	stem   string // see splitName
	number int
	region render.Region // without padding
}

type rectangleJSON struct{ X, Y, W, H int32 }

func (r rectangleJSON) corner() image.Point { return image.Pt(int(r.X), int(r.Y)) }

func (r rectangleJSON) size() image.Point { return image.Pt(int(r.W), int(r.H)) }

// readSheet reads an exported JSON file.
func readSheet(files fs.FS, name string) (*sheet, error) {
	text, err := readText(files, name)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	r := &reader{path: name, text: text}
	// gjson assumes that its text is valid.
	if syntax, broken := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(text), &struct{}{})); broken {
		return nil, r.at(int(syntax.Offset)-1, fmt.Errorf("this is not the JSON of File > Export Sprite Sheet: %w", syntax))
	}

	root := gjson.Parse(text)
	if err := r.each(root.Get("frames"), "frame", r.readFrame); err != nil {
		return nil, err
	}
	if len(r.frames) == 0 {
		return nil, fmt.Errorf("%s: it has no frames; name the JSON file of File > Export Sprite Sheet", name)
	}
	if root.Get("frames").IsObject() {
		r.restoreOrder()
	}
	for _, f := range r.frames {
		r.sheet.frames = append(r.sheet.frames, frame{region: f.region, duration: flicks(*f.Duration) * millisecond})
	}

	meta := root.Get("meta")
	if err := errors.Join(r.readImage(meta.Get("image")), r.placeFrames(meta.Get("slices")), r.readTags(meta.Get("frameTags"))); err != nil {
		return nil, err
	}
	return &r.sheet, nil
}

func readText(files fs.FS, name string) (string, error) {
	file, err := files.Open(name)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return "", pathErr.Err
	}
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }() // a failed close loses nothing, since the file was only read
	content, err := io.ReadAll(io.LimitReader(file, maxFileBytes+1))
	if err != nil {
		return "", err
	}
	if len(content) > maxFileBytes {
		return "", fmt.Errorf("the file is over the limit of %d bytes", maxFileBytes)
	}
	text, _, err := transform.String(unicode.BOMOverride(transform.Nop), string(content))
	return text, err
}

// placed is an error that has its file and line.
type placed struct{ error }

// at gives an error the file, and the line of an offset, unless it has them.
func (r *reader) at(offset int, err error) error {
	if _, done := errors.AsType[placed](err); done || err == nil {
		return err
	}
	line := 1 + strings.Count(r.text[:min(max(offset, 0), len(r.text))], "\n")
	return placed{fmt.Errorf("%s:%d: %w", r.path, line, err)}
}

// each visits the elements of an array, or the members of an object with their keys, until there is an error.
func (r *reader) each(list gjson.Result, noun string, visit func(key string, element gjson.Result) error) (err error) {
	if list.Type == gjson.Null {
		return nil
	}
	count := 0
	list.ForEach(func(key, element gjson.Result) bool {
		count++
		switch {
		case count > maxElements:
			err = fmt.Errorf("the sheet is over the limit of %d %ss", maxElements, noun)
		case !element.IsObject():
			err = fmt.Errorf("a %s must be a JSON object", noun)
		default:
			err = visit(key.Str, element)
		}
		err = r.at(element.Index, err)
		return err == nil
	})
	return err
}

// decode fills a struct from a JSON object.
func decode(object gjson.Result, into any) error {
	err := json.Unmarshal([]byte(object.Raw), into)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%q cannot be this %.40s", mismatch.Field, mismatch.Value)
	}
	return err
}

func (r *reader) readFrame(key string, element gjson.Result) error {
	f := frameJSON{Filename: key}
	if err := decode(element, &f); err != nil {
		return err
	}
	whole := &rectangleJSON{W: f.Frame.W, H: f.Frame.H}
	if f.SpriteSourceSize == nil {
		f.SpriteSourceSize = whole
	}
	if f.SourceSize == nil {
		f.SourceSize = whole
	}
	for _, box := range []*rectangleJSON{&f.Frame, f.SpriteSourceSize, f.SourceSize} {
		if min(box.W, box.H) < 1 || max(int(box.X)+int(box.W), int(box.Y)+int(box.H)) > maxNumber {
			return fmt.Errorf("frame %q has the rectangle %+v, which is empty or reaches beyond %d", f.Filename, *box, maxNumber)
		}
	}

	// Inner padding is part of the rectangle in the image, and not of the one on the canvas.
	size := f.SpriteSourceSize.size()
	padding := f.Frame.size().Sub(size)
	corner := f.Frame.corner().Add(padding.Div(2))
	switch {
	case f.Rotated:
		return fmt.Errorf("frame %q is rotated, which Aseprite never does; pack the sheet without rotation", f.Filename)
	case min(f.Frame.X, f.Frame.Y) < 0 || min(padding.X, padding.Y) < 0:
		return fmt.Errorf("frame %q has %v pixels, which do not fit in %+v of the image", f.Filename, size, f.Frame)
	case f.Duration == nil || *f.Duration == 0:
		return fmt.Errorf("frame %q has no duration", f.Filename)
	}
	f.stem, f.number = splitName(f.Filename)
	f.region = render.Region{X: uint16(corner.X), Y: uint16(corner.Y), W: uint16(size.X), H: uint16(size.Y)}
	r.frames = append(r.frames, f)
	return nil
}

// readImage finds the sheet's picture. Aseprite writes only its name, and old versions its whole path on the artist's machine.
func (r *reader) readImage(written gjson.Result) error {
	name := strings.ReplaceAll(written.Str, `\`, "/")
	if path.IsAbs(name) || strings.Contains(name, ":") {
		name = path.Base(name)
	}
	resolved := path.Join(path.Dir(r.path), name)
	if name == "" {
		resolved = pictureBeside(r.path)
	}
	if !fs.ValidPath(resolved) {
		return r.at(written.Index, fmt.Errorf("the image %q is not in the assets; export it beside the JSON file", written.Str))
	}
	r.sheet.image = asset.ImageAt(resolved)
	return nil
}

// pictureBeside returns the path of the PNG file that has a sheet's name.
func pictureBeside(sheet string) string { return strings.TrimSuffix(sheet, path.Ext(sheet)) + ".png" }

// placeFrames puts each frame on its canvas, about the pivot of the first slice that has one, or else about the middle.
func (r *reader) placeFrames(slices gjson.Result) error {
	pivots := map[int]image.Point{} // by the frame from which each holds
	var pivot image.Point
	err := r.each(slices, "slice", func(_ string, slice gjson.Result) error {
		if len(pivots) > 0 {
			return nil
		}
		return r.each(slice.Get("keys"), "key", func(_ string, element gjson.Result) error {
			var key struct {
				Frame  int
				Bounds rectangleJSON
				Pivot  *rectangleJSON // from the corner of the bounds
			}
			if err := decode(element, &key); err != nil || key.Pivot == nil {
				return err
			}
			pivots[key.Frame] = key.Bounds.corner().Add(key.Pivot.corner())
			if len(pivots) == 1 { // it also serves the frames before it
				pivot = pivots[key.Frame]
			}
			return nil
		})
	})

	for i, f := range r.frames {
		if next, changes := pivots[i]; changes {
			pivot = next
		}
		halves := pivot.Mul(2)
		if len(pivots) == 0 {
			halves = f.SourceSize.size()
		}
		part := image.Rectangle{Max: f.SpriteSourceSize.size()}.Add(f.SpriteSourceSize.corner())
		r.sheet.frames[i].place(part, f.SourceSize.size(), halves)
	}
	return err
}
