//go:build !js && !noinspector

package inspect_test

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"testing"
	"testing/fstest"

	"golang.org/x/image/font/gofont/goregular"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/engine/inspect"
)

type (
	Icon asset.Image

	Outfit struct {
		asset.Image
		Font   asset.Font
		Sound  asset.Sound
		Shader asset.Shader
		Icon   Icon
	}

	// Ripeness has no String method, so its names are offered.
	Ripeness uint8

	// Carton is a square if Height is 0, and the zero Carton is nothing.
	Carton struct{ Width, Height float32 }

	Pile struct {
		Ripeness Ripeness
		Top      Carton
		Rest     []Carton
	}
)

// node is what the tests read of a value's description.
type node struct {
	Name, Text, Chosen, Asset string
	Menu                      []string
	Children                  []node
}

func (r *rig) describe(e archetype.Entity, title string) node {
	r.t.Helper()
	type part struct {
		Title string
		Value node
	}
	for _, p := range ask[struct{ Parts []part }](r, "entity", args{"entity": e.String()}).Parts {
		if p.Title == title {
			return p.Value
		}
	}
	r.t.Fatalf("%v has no %s", e, title)
	return node{}
}

func wardrobe(t *testing.T) (*rig, archetype.Entity) {
	var picture bytes.Buffer
	if err := png.Encode(&picture, image.NewNRGBA(image.Rect(0, 0, 1, 1))); err != nil {
		t.Fatal(err)
	}
	const wav = "RIFF\x26\x00\x00\x00WAVEfmt \x10\x00\x00\x00\x01\x00\x01\x00\x40\x1f\x00\x00\x80\x3e\x00\x00\x02\x00\x10\x00data\x02\x00\x00\x00\x00\x00"
	app := engine.New(engine.Options{})
	asset.Of(app).Mount(fstest.MapFS{"art/hat.png": {Data: picture.Bytes()}, "a.ttf": {Data: goregular.TTF}, ".git/x.png": {}})
	asset.Of(app).Mount(fstest.MapFS{"art/cap.png": {Data: picture.Bytes()}, "a.wav": {Data: []byte(wav)}, "a.glsl": {Data: []byte("x")}})
	e := app.Sim().Spawn(Outfit{})
	return newRig(t, app, inspect.Options{}), e
}

func TestAssetsShowAndTakeTheirPaths(t *testing.T) {
	r, e := wardrobe(t)
	library := asset.Of(r.app)
	equal(t, "the files", fmt.Sprint(ask[map[string][]string](r, "assets", nil)),
		"map[font:[a.ttf] image:[art/cap.png art/hat.png] shader:[a.glsl] sound:[a.wav]]")

	held := asset.ImageAt("art/cap.png")
	library.Image(held)
	for field, path := range map[string]string{"Image": ` .\art\hat.png`, "Font": "a.ttf", "Sound": "a.wav", "Shader": "a.glsl", "Icon": "art/cap.png"} {
		r.set(e, "Outfit."+field, path)
	}
	want := Outfit{asset.ImageAt("art/hat.png"), asset.FontAt("a.ttf"), asset.SoundAt("a.wav"), asset.ShaderAt("a.glsl"), Icon(held)}
	equal(t, "the outfit", valueOf[Outfit](r, e), want)
	equal(t, "an image that was only checked", library.State(want.Image), asset.Unloaded)
	equal(t, "an image that the game uses", library.State(held), asset.Ready)

	const line = "Image art/hat.png  Font a.ttf  Sound a.wav  Shader a.glsl  Icon art/cap.png"
	equal(t, "the summary", r.describe(e, "Outfit").Text, line)
	list := ask[struct{ Rows []struct{ Values []string } }](r, "entities", args{"limit": 1, "columns": []any{r.id("Outfit")}})
	equal(t, "the column", list.Rows[0].Values[0], line)

	r.set(e, "Outfit.Image", "")
	equal(t, "no image", valueOf[Outfit](r, e).Image, asset.Image{})
	r.undo()
	equal(t, "the outfit after an undo", valueOf[Outfit](r, e), want)

	made := asset.ImageAt("made in code")
	if err := library.AddImage(made, image.NewNRGBA(image.Rect(0, 0, 1, 1))); err != nil {
		t.Fatal(err)
	}
	r.set(e, "Outfit.Image", "made in code")
	equal(t, "an image without a file", valueOf[Outfit](r, e).Image, made)
}

func TestBadAssetsAreRefused(t *testing.T) {
	r, e := wardrobe(t)
	for _, c := range [][3]string{
		{"Image", "art/shoe.png", "does not exist"},
		{"Image", "a.wav", "PNG, JPEG"},
		{"Image", "art", "folder"},
		{"Image", "../hat.png", "stay inside"},
		{"Image", "Art/HAT.png", `spelled "art/hat.png"`},
		{"Sound", "art/hat.png", "WAV"},
		{"Shader", "art/hat.png", "text"},
		{"Font", "a.glsl", `font "a.glsl"`},
		{"Font", "a.ttf?wght=700", "must be one file"},
		{"Font", "a.ttf | a.ttf", "must be one file"},
		{"Icon", "art/shoe.png", "is no image"},
	} {
		r.refused("edit", r.field(e, "Outfit."+c[0], c[1]), c[2])
	}
}

func offerCartons(app *engine.App) {
	inspect.OfferValue(app, "green", Ripeness(0))
	inspect.OfferValue(app, "ripe", Ripeness(5))
	type square struct{ Side float32 }
	inspect.OfferForm(app, "square", Carton{Width: 1},
		func(c Carton) (square, bool) { return square{c.Width}, c.Width > 0 && c.Height == 0 },
		func(c *Carton, s square) error {
			if s.Side == 13 {
				panic("unlucky")
			}
			if s.Side <= 0 {
				return errors.New("it is too small")
			}
			c.Width = s.Side
			return nil
		})
	inspect.OfferForm(app, "oblong", Carton{2, 1},
		func(c Carton) (Carton, bool) { return c, c.Height > 0 },
		func(c *Carton, edited Carton) error {
			*c = edited
			return nil
		})
}

func TestAGameOffersValuesAndForms(t *testing.T) {
	app := engine.New(engine.Options{})
	archetype.Of[Pile](app.Sim())
	e := app.Sim().Spawn()
	r := newRig(t, app, inspect.Options{})
	offerCartons(app)
	act := func(path, action, text string) args {
		request := r.field(e, path, text)
		request["action"] = action
		return request
	}

	r.edit("add", e, args{"component": r.id("Pile")})
	r.edit("field", e, act("Pile.Rest", "insert", ""))
	equal(t, "a new pile", r.describe(e, "Pile").Text, "Ripeness green  Top square {Side 1.00}  Rest [square {Side 1.00}]")

	r.set(e, "Pile.Ripeness", "ripe")
	r.set(e, "Pile.Top.Side", "3")
	r.edit("field", e, act("Pile.Rest.0", "choose", "oblong"))
	r.edit("field", e, act("Pile.Rest.0.Height", "step", "10"))
	equal(t, "the pile", fmt.Sprint(valueOf[Pile](r, e)), "{5 {3 0} [{2 11}]}")
	top := r.describe(e, "Pile").Children[1]
	equal(t, "the form", fmt.Sprint(top.Chosen, top.Menu, len(top.Children), top.Children[0].Name), "square[square oblong] 1Side")

	r.set(e, "Pile.Ripeness", "7")
	r.set(e, "Pile.Top.Height", "4") // a stored field can still be named
	equal(t, "the pile", r.describe(e, "Pile").Text, "Ripeness 7  Top oblong {Width 3.00  Height 4.00}  Rest [oblong {Width 2.00  Height 11.00}]")
	r.undo()
	r.refused("edit", r.field(e, "Pile.Top.Side", "0"), "too small")
	r.refused("edit", r.field(e, "Pile.Top.Side", "13"), "unlucky")
	r.refused("edit", act("Pile.Top", "choose", "round"), `no Carton is named "round"`)
	r.refused("edit", r.field(e, "Pile.Ripeness", "rotten"), "whole number")
}
