package ldtk

import (
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/color"
	"iter"
	"math"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/colonnade-engine/colonnade/engine/tilemap/internal/source"
	"github.com/colonnade-engine/colonnade/engine/tilemap/mapfile"
)

// JSON is read in place, and not decoded into structs. So a level that is not wanted takes no memory, each thing is
// counted against the limits before it is allocated, and each fault knows its line.

// lineBlock is the number of bytes between two entries of document.lines.
const lineBlock = 1024

// document is one JSON file.
type document struct {
	name   string
	text   string
	lines  []int  // the line on which each block of the text starts
	within string // the part that is being read, for places
	faults *source.Faults
}

// open reads a JSON file, and returns its outermost value. It returns false after a fault.
func (r *reader) open(name string) (value, bool) {
	place := mapfile.Place{File: name}
	content, err := r.budget.ReadFile(r.files, name)
	if r.faults.Add(place, err) {
		return value{}, false
	}
	content, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), content)
	if r.faults.Add(place, err) {
		return value{}, false
	}

	d := &document{name: name, text: string(content), lines: []int{1}, faults: &r.faults}
	for end := lineBlock; end <= len(d.text); end += lineBlock {
		d.lines = append(d.lines, d.lines[len(d.lines)-1]+strings.Count(d.text[end-lineBlock:end], "\n"))
	}
	if !json.Valid(content) { // gjson assumes that it is
		err := json.Unmarshal(content, &struct{}{})
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			place = d.place(max(int(syntax.Offset)-1, 0))
		}
		r.faults.Addf(place, "this is not JSON: %w", err)
		return value{}, false
	}
	return value{json: gjson.Parse(d.text), document: d}.indexed(), true
}

func (d *document) place(offset int) mapfile.Place {
	block := offset / lineBlock
	line := d.lines[block] + strings.Count(d.text[block*lineBlock:offset], "\n")
	return mapfile.Place{File: d.name, Line: line, Within: d.within}
}

// value is a part of a document. Its methods record a fault if it has the wrong type, and then return a harmless result.
type value struct {
	json     gjson.Result
	key      string // its name, or that of the array around it
	document *document
	members  map[string]gjson.Result // nil unless it is indexed
}

func (v value) place() mapfile.Place { return v.document.place(v.json.Index) }

// check records err at v, and reports whether err is nil.
func (v value) check(err error) bool { return err == nil || !v.document.faults.Add(v.place(), err) }

func (v value) failf(format string, args ...any) { v.check(fmt.Errorf(format, args...)) }

// expect records that v is not what it should be.
func (v value) expect(wanted string) {
	if v.json.Exists() {
		v.failf("%q is %.40s, but must be %s", v.key, strings.Join(strings.Fields(v.json.Raw[:min(len(v.json.Raw), 200)]), " "), wanted)
	} else {
		v.failf("%q is missing", v.key)
	}
}

// absent reports whether v is missing or null.
func (v value) absent() bool { return v.json.Type == gjson.Null }

// part returns a value that was found inside v.
func (v value) part(key string, found gjson.Result) value {
	return value{json: found, key: key, document: v.document}
}

// get returns an object's member. A missing one has the place of the object.
func (v value) get(key string) value {
	member := value{key: key, document: v.document}
	if v.members != nil {
		member.json = v.members[key]
	} else if v.json.IsObject() {
		member.json = v.json.Get(key)
	}
	if !member.json.Exists() {
		member.json.Index = v.json.Index
	}
	return member
}

// indexed returns v with an index of its members, if it is a large object. Without one, each get reads through the text.
func (v value) indexed() value {
	const large, mostMembers = 4096, 128 // these keep an index from being much larger than its text
	if len(v.json.Raw) < large || !v.json.IsObject() {
		return v
	}
	members := map[string]gjson.Result{}
	v.json.ForEach(func(key, member gjson.Result) bool {
		members[key.Str] = member
		return len(members) <= mostMembers
	})
	if len(members) <= mostMembers {
		v.members = members
	}
	return v
}

// elements yields the numbered elements of an array, which may be absent. It stops once a limit has been passed.
func (v value) elements() iter.Seq2[int, value] {
	return func(yield func(int, value) bool) {
		if !v.json.IsArray() {
			if !v.absent() {
				v.expect("an array")
			}
			return
		}
		i := -1
		v.json.ForEach(func(_, element gjson.Result) bool {
			i++
			return !v.document.faults.OverLimit() && yield(i, v.part(v.key, element))
		})
	}
}

// text returns a string, which is empty if v is absent. The result does not keep the document in memory.
func (v value) text() string {
	if v.json.Type != gjson.String && !v.absent() {
		v.expect("a string")
	}
	return strings.Clone(v.json.Str)
}

func (v value) boolOr(fallback bool) bool {
	if v.json.IsBool() {
		return v.json.Bool()
	}
	if !v.absent() {
		v.expect("true or false")
	}
	return fallback
}

// integer returns a whole number from least to most, or after a fault the one of those that is nearest to 0.
func (v value) integer(least, most int) int {
	number := v.json.Num
	if v.json.Type != gjson.Number || number != math.Trunc(number) || number < float64(least) || number > float64(most) {
		v.expect(fmt.Sprintf("a whole number from %d to %d", least, most))
		return min(max(0, least), most)
	}
	return int(number)
}

// uid returns the number by which LDtk refers to a definition, or -1 if v is absent.
func (v value) uid() int {
	if v.absent() {
		return -1
	}
	return v.integer(-1, math.MaxInt32)
}

// coordinate returns a whole number of pixels or cells, which is 0 if v is absent.
func (v value) coordinate() int {
	if v.absent() {
		return 0
	}
	return v.integer(-mapfile.MaxCoordinate, mapfile.MaxCoordinate)
}

// length returns a whole number of pixels, which is at least 1.
func (v value) length() int { return v.integer(1, mapfile.MaxCoordinate) }

// numberOr returns a number, which must be at most MaxCoordinate from 0.
func (v value) numberOr(fallback float64) float64 {
	if v.json.Type == gjson.Number && math.Abs(v.json.Num) <= mapfile.MaxCoordinate {
		return v.json.Num
	}
	if !v.absent() {
		v.expect(fmt.Sprintf("a number within %d of 0", mapfile.MaxCoordinate))
	}
	return fallback
}

// opacity returns a number from 0 to 1, which is 1 if v is absent.
func (v value) opacity() float32 { return float32(min(max(v.numberOr(1), 0), 1)) }

// numbers fills out from an array of the same length. It reports whether v is such an array.
func (v value) numbers(out []float64) bool {
	count := 0
	for i, element := range v.elements() {
		if i < len(out) {
			out[i] = element.numberOr(0)
		}
		count++
	}
	if count != len(out) {
		v.expect(fmt.Sprintf("%d numbers", len(out)))
	}
	return count == len(out)
}

// point returns an array of two numbers, in whole pixels.
func (v value) point() image.Point {
	var xy [2]float64
	v.numbers(xy[:])
	return image.Pt(int(math.Round(xy[0])), int(math.Round(xy[1])))
}

// pair returns two members of an object, each of which is a coordinate.
func (v value) pair(x, y string) image.Point {
	return image.Pt(v.get(x).coordinate(), v.get(y).coordinate())
}

// color returns a colour that is written as #rrggbb, or a transparent one if v is absent.
func (v value) color() color.NRGBA {
	if v.absent() {
		return color.NRGBA{}
	}
	digits, marked := strings.CutPrefix(v.json.Str, "#")
	rgb, err := strconv.ParseUint(digits, 16, 24)
	if !marked || len(digits) != 6 || err != nil {
		v.expect(`a colour such as "#40a0ff"`)
		return color.NRGBA{}
	}
	return color.NRGBA{R: uint8(rgb >> 16), G: uint8(rgb >> 8), B: uint8(rgb), A: 255}
}
