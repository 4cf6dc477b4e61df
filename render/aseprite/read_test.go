package aseprite

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/render"
)

const heroPath = "art/héro 1.json"

// export is a sheet for a test. Frame i is 8 × 8 pixels, and lies at x = 8i.
type export struct {
	durations []int
	names     []string // by default "hero 0.aseprite" and so on
	array     bool
	meta      string // members, after that of the image
}

func (e export) String() string {
	var frames []string
	for i, duration := range e.durations {
		name := fmt.Sprintf("hero %d.aseprite", i)
		if e.names != nil {
			name = e.names[i]
		}
		opening := fmt.Sprintf(`%q: {`, name)
		if e.array {
			opening = fmt.Sprintf(`{ "filename": %q,`, name)
		}
		frames = append(frames, fmt.Sprintf(`%s "frame": { "x": %d, "y": 0, "w": 8, "h": 8 }, "rotated": false, "trimmed": false, `+
			`"spriteSourceSize": { "x": 0, "y": 0, "w": 8, "h": 8 }, "sourceSize": { "w": 8, "h": 8 }, "duration": %d }`, opening, 8*i, duration))
	}
	list := "{\n" + strings.Join(frames, ",\n") + "\n}"
	if e.array {
		list = "[\n" + strings.Join(frames, ",\n") + "\n]"
	}
	return `{ "frames": ` + list + `, "meta": { "image": "hero.png"` + e.meta + " } }"
}

func tags(list ...string) string { return `, "frameTags": [` + strings.Join(list, ",\n") + "]" }

func tag(name string, from, to int, direction string, repeats int) string {
	text := fmt.Sprintf(`{ "name": %q, "from": %d, "to": %d, "direction": %q`, name, from, to, direction)
	if repeats > 0 {
		text += fmt.Sprintf(`, "repeat": "%d"`, repeats)
	}
	return text + `, "color": "#000000ff" }`
}

var hero = export{
	durations: []int{100, 50, 150, 100, 100, 100, 100, 100, 100, 100, 100, 100},
	meta:      tags(tag("run", 0, 2, "forward", 0), tag("hit", 9, 11, "forward", 1)),
}

func parse(text string) (*sheet, error) {
	return readSheet(fstest.MapFS{heroPath: {Data: []byte(text)}}, heroPath)
}

func mustParse(t *testing.T, text string) *sheet {
	t.Helper()
	s, err := parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s is\n%+v, want\n%+v", what, got, want)
	}
}

func TestAllFormsGiveOneSheet(t *testing.T) {
	want := mustParse(t, hero.String())
	equal(t, "frame 10, whose name sorts before frame 2's", want.frames[10].region, render.Region{X: 80, W: 8, H: 8})
	equal(t, "the image", want.image, asset.ImageAt("art/hero.png"))

	array := hero
	array.array = true
	sameNames := hero
	sameNames.names = make([]string, 12)
	lines := strings.Split(hero.String(), "\n")
	lines[2], lines[11] = lines[11], lines[2]
	for form, text := range map[string]string{
		"array":       array.String(),
		"other order": strings.Join(lines, "\n"),
		"same names":  sameNames.String(),
		"Windows":     "\uFEFF" + strings.ReplaceAll(hero.String(), "\n", "\r\n"),
		"an old path": strings.Replace(hero.String(), "hero.png", `C:\\Users\\Zoë\\hero.png`, 1),
		"dots":        strings.Replace(hero.String(), "hero.png", `../art/hero.png`, 1),
	} {
		equal(t, form, mustParse(t, text), want)
	}
	equal(t, "an unnamed image", mustParse(t, strings.Replace(hero.String(), "hero.png", "", 1)).image, asset.ImageAt("art/héro 1.png"))
}

func TestSplitTags(t *testing.T) {
	s := mustParse(t, export{
		durations: []int{1, 1, 1, 1},
		names:     []string{"hero #hit 0.ase", "hero #hit 1.ase", "hero #hit 2.ase", "hero #hit 7.ase"},
		meta:      tags(tag("hit", 4, 6, "forward", 0), tag("hit 7", 5, 5, "forward", 0)),
	}.String())
	equal(t, "the last frame of hit", s.clip("hit").steps[2].frame, 2)
	equal(t, "the frame of hit 7", s.clip("hit 7").steps[0].frame, 3)
}

func TestAPivotMoves(t *testing.T) {
	const key = `{ "frame": %d, "bounds": { "x": 2, "y": 0, "w": 4, "h": 8 }, "pivot": { "x": %d, "y": 8 } }`
	s := mustParse(t, export{durations: []int{1, 1, 1, 1}, meta: fmt.Sprintf(`, "slices": [{ "keys": [`+key+", "+key+"] }]", 1, 0, 2, 4)}.String())
	for i, x := range []float32{-0.25, -0.25, 0.25, 0.25} {
		equal(t, fmt.Sprint("the anchor of frame ", i), s.frames[i].anchor, engine.Vec2{X: x, Y: -0.5})
	}
}

func TestMistakes(t *testing.T) {
	edited := func(old, replacement string) string { return strings.Replace(hero.String(), old, replacement, 1) }
	var many []string
	for i := range 300 {
		many = append(many, tag(fmt.Sprint(i), 0, 4095, "forward", 0))
	}
	long := strings.ReplaceAll(export{durations: make([]int, 4096), meta: tags(many...)}.String(), `"duration": 0`, `"duration": 1`)

	for _, c := range [][2]string{
		{"", `:1: this is not the JSON`},
		{edited(`"duration": 50 }`, `"duration": 50 }}`), `this is not the JSON`},
		{"[]", `: it has no frames`},
		{`{"frames": [1]}`, `:1: a frame must be a JSON object`},
		{edited(`"duration": 50`, `"duration": 0`), `:3: frame "hero 1.aseprite" has no duration`},
		{edited(`"duration": 50`, `"duration": -1`), `:3: "Duration" cannot be this number -1`},
		{edited(`"x": 8`, `"x": 65530`), `:3: frame "hero 1.aseprite" has the rectangle`},
		{edited(`"x": 8`, `"x": -8`), `:3: frame "hero 1.aseprite" has (8,8) pixels, which do not fit`},
		{edited(`"rotated": false`, `"rotated": true`), `:2: frame "hero 0.aseprite" is rotated`},
		{edited(`hero.png`, `../../hero.png`), `:14: the image "../../hero.png" is not in the assets`},
		{edited(`"to": 11`, `"to": 12`), `:15: tag "hit" has the frames 9 to 12, but the sheet has 0 to 11`},
		{edited(`"hit"`, `"run"`), `:15: the tag's name "run"`},
		{edited(`"forward"`, `"sideways"`), `:14: tag "run" has the direction "sideways"`},
		{edited(`"repeat": "1"`, `"repeat": "-1"`), `:15: tag "hit" repeats -1 times`},
		{edited(`hero 11.`, `hero 12.`), `:14: the frame before "hero 12.aseprite" was left out`},
		{long, `the tags are over the limit`},
		{strings.Repeat(" ", maxFileBytes+1), `: the file is over the limit`},
	} {
		s, err := parse(c[0])
		if s != nil || err == nil || !strings.HasPrefix(err.Error(), heroPath) || !strings.Contains(err.Error(), c[1]) {
			t.Errorf("got the error %v, want %s", err, c[1])
		}
	}
}

func FuzzSheet(f *testing.F) {
	const slice = `, "slices": [{ "name": "feet", "keys": [{ "frame": 1, "bounds": { "x": 1, "y": 2, "w": 3, "h": 4 }, "pivot": { "x": 1, "y": 1 } }] }]`
	f.Add(hero.String())
	f.Add(export{durations: []int{1, 2, 3}, array: true, meta: tags(tag("a", 0, 2, "pingpong_reverse", 3)) + slice}.String())
	f.Add(export{durations: []int{1}, names: []string{"a #b.ase"}, meta: tags(tag("b", 3, 3, "pingpong", 0))}.String())
	f.Fuzz(func(t *testing.T, text string) {
		s, err := parse(text)
		if (s == nil) == (err == nil) {
			t.Fatalf("got the sheet %v and the error %v", s, err)
		}
		if s == nil {
			return
		}
		for i := range s.clips {
			a := Animation{Once: true}
			var sprite render.Sprite
			for _, passing := range []flicks{0, millisecond, second, longest, 0} {
				s.show(s.clips[i].play(&a, passing).frame, &a, &sprite)
			}
			if !a.Done() || sprite.Region.W == 0 {
				t.Fatalf("%q has not ended, or shows nothing", s.clips[i].name)
			}
		}
	})
}
