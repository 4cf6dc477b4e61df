package asset_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/storage/testdata/allocs"
)

func TestAFontsChoicesAreSpelledInItsPath(t *testing.T) {
	a := asset.FontAt("./fonts/a.ttc")
	b := asset.FontAt("what?.ttf")
	for want, got := range map[string]asset.Font{
		"fonts/a.ttc":                                a.Face(2).Face(0).Or(asset.Font{}),
		"fonts/a.ttc?lang=zh-hant":                   a.Language("ja").Language("zh_Hant"),
		`a \| b.ttf\?abcd=1`:                         asset.FontAt("a | b.ttf?abcd=1"),
		"fonts/a.ttc?face=2&wdth=87.5&wght=700":      a.Axis("wght", 300).Face(2).Axis("wdth", 87.5).Axis("wght", 700),
		`fonts/a.ttc | what\?.ttf | fonts/a.ttc`:     asset.Font{}.Or(a, b.Or(a)),
		`fonts/a.ttc?slnt=-10 | what\?.ttf?slnt=-10`: a.Or(b).Axis("slnt", -10),
	} {
		var stored asset.Font
		text, _ := got.MarshalText()
		if err := stored.UnmarshalText([]byte(want)); err != nil || string(text) != want || got != stored {
			t.Errorf("got %q, want %q: %v", text, want, err)
		}
	}
	for text, want := range map[string]asset.Font{
		"":          {},
		"what?.ttf": b,
		`./what?.ttf | .\fonts\a.ttc?wght=7e2&face=0`: b.Or(a.Axis("wght", 700)),
	} {
		var got asset.Font
		if err := got.UnmarshalText([]byte(text)); err != nil || got != want {
			t.Errorf("%q is read as %q: %v", text, got, err)
		}
	}
	if got := a.Face(1).Or(b).List(); !slices.Equal(got, []asset.Font{a.Face(1), b}) || (asset.Font{}).List() != nil {
		t.Errorf("the list is %v", got)
	}
}

func TestAFileIsNeverTakenForAListOrASetting(t *testing.T) {
	for _, path := range []string{"Sans | Mono.ttf", "mono.ttf?hash=1"} {
		r := newRig(t, fstest.MapFS{path: {Data: gomono.TTF}})
		font := asset.FontAt(path)
		if err := r.Load(font, font.Language("ja").Or(font)); err != nil || font.String() != path || len(font.List()) != 1 {
			t.Errorf("%q is %q: %v", path, font.List(), err)
		}
	}
}

func TestAMistakenChoiceOfFontPanics(t *testing.T) {
	a := asset.FontAt("a.ttf")
	for want, mistake := range map[string]func(){
		"negative":      func() { a.Face(-1) },
		"is a list":     func() { a.Or(a).Face(1) },
		`"weight"`:      func() { a.Axis("weight", 1) },
		"at NaN":        func() { a.Axis("wght", float32(math.NaN())) },
		"no language":   func() { a.Language("a&b") },
		"the zero Font": func() { asset.Font{}.Axis("wght", 700) },
	} {
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("got %s, want %s", got, want)
				}
			}()
			mistake()
		}()
	}
}

func TestAListOfFontsLoadsAndReleasesAllItsFiles(t *testing.T) {
	r := newRig(t, fstest.MapFS{"a.ttf": {Data: goregular.TTF}, "b?.ttf": {Data: gomono.TTF}})
	a := asset.FontAt("a.ttf")
	b := asset.FontAt("b?.ttf")
	list := a.Or(b).Axis("wght", 700)
	if r.Font(list) != r.Font(a) || r.State(list) != asset.Unloaded {
		t.Errorf("with its first file loaded, the list is %v", r.State(list))
	}
	if err := r.Load(list); err != nil || r.State(b) != asset.Ready || r.State(list) != asset.Ready {
		t.Errorf("the list is %v: %v", r.State(list), err)
	}
	handle := asset.Handle(list)
	if n := allocs.PerRun(5, func() { r.State(handle) }); n != 0 {
		t.Errorf("State allocates %v times", n)
	}
	r.Release(list)
	if r.State(a) != asset.Unloaded || r.State(b) != asset.Unloaded {
		t.Error("a file is still loaded")
	}
	if err := r.Load(a.Or(asset.FontAt("c.ttf"))); !strings.Contains(fmt.Sprint(err), `font "c.ttf"`) {
		t.Errorf("a missing member gives %v", err)
	}
}
