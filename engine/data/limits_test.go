package data_test

import (
	"bytes"
	"fmt"
	"image/color"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/data"
	"github.com/colonnade-engine/colonnade/engine/data/structfile"
)

type (
	Element uint8
	Moves   uint16
	Colour  struct{ R, G, B, A uint8 } // as render.Color is

	Breed struct {
		Health, Speed float32 `colonnade:"limits=0.1,1000"`
		Element       Element
		Moves         Moves
		Tint          Colour
		Drops         []int8              `colonnade:"limits=-1,9"`
		Resists       map[Element]float64 `colonnade:"limits=0,1"`
	}
	Bestiary struct {
		Night int `colonnade:"limits=1,1e5"`
		Hero  struct {
			Start engine.Vec2 `colonnade:"limits=-5,5"`
			Lives *uint       `colonnade:"limits=1,3"`
		}
		Breeds [2]Breed `toml:"breed" json:"breed"`
		Bosses map[string]*Breed
		Order  []Element
	}
)

func (e Element) String() string { return [...]string{"Plain", "Fire", "BlackIce"}[e] }

func (m Moves) String() string {
	if name, ok := map[Moves]string{1: "walk", 2: "swim", 1024: "fly"}[m]; ok {
		return name
	}
	return fmt.Sprintf("Moves(%d)", uint16(m))
}

func (b *Bestiary) Validate() error {
	if 100/b.Night > 50 { // it relies on the limits
		return &structfile.InvalidError{Setting: &b.Night, Problem: "must be longer"}
	}
	return nil
}

const (
	breedTOML    = "[[breed]]\nhealth = 0.1\nspeed = 1000\n"
	bestiaryTOML = "night = 9\n" + breedTOML + breedTOML // 7 lines
	breedJSON    = `{"health": 0.1, "speed": 1000}`
)

// bestiaryJSON has more members for the second breed, on line 4.
func bestiaryJSON(more string) string {
	return "{\"night\": 9, \"breed\": [\n" + breedJSON + ",\n{\"health\": 1, \"speed\": 1\n" + more + "}]}"
}

func TestNamesAndColoursAreRead(t *testing.T) {
	want := Bestiary{Night: 9, Order: []Element{2, 1, 0}, Breeds: [2]Breed{
		{Health: 1, Speed: 2, Element: 2, Moves: 1025, Tint: Colour{255, 136, 0, 255}, Resists: map[Element]float64{1: 0.5, 2: 1}},
		{Health: 1, Speed: 2, Tint: Colour{1, 2, 3, 4}},
	}, Bosses: map[string]*Breed{"é": {Health: 1, Speed: 1, Tint: Colour{B: 1}}}}
	for file, text := range map[string]string{
		"t.toml": `night = 9
			order = ["black ice", 1, 'plain']
			bosses."é" = {tint = "#00000000", health = 1, speed = 1}
			[[breed]]
			health = 1
			speed = 2
			element = "black_ice" # "fire"
			moves = "walk, fly"
			tint = "#FF8800"
			resists = {"fire" = 0.5, 2 = 1}
			[[breed]]
			health = 1
			speed = 2
			tint = {r = 1, g = 2, b = 3, a = 4}`,
		"t.json": `{"night": 9, "order": ["black ice" , 1, "pl\u0061in"], "bosses": {"é": {"tint": "#00000000", "health": 1, "speed": 1}}, "breed": [
			{"health": 1, "speed": 2, "element" : "black_ice", "moves": "walk, fly", "tint": "#FF8800", "resists": { "fire" : 0.5, "2": 1}},
			{"health": 1, "speed": 2, "tint": "#01020304"}]}`,
	} {
		g := newBareGame(t, folderWith(t, file, text), engine.Options{})
		got := data.Resource[Bestiary](g.App, file)
		g.wantErrors()
		g.run(1)
		if !reflect.DeepEqual(*got, want) {
			t.Errorf("%s gives %+v", file, *got)
		}
	}
}

func TestEachMistakeIsNamedAndTheLastGoodVersionStays(t *testing.T) {
	const leftOut = ", not 0; the file leaves it out, so add "
	for file, mistakes := range map[string]map[string]string{
		"t.toml": {
			"night = 0":                              ":1: Night must be from 1 to 100000, not 0; keeping",
			"night = 1\n" + breedTOML + breedTOML:    ":1: Night must be longer; keeping",
			bestiaryTOML + "drops = [9,\n-2]":        ":9: breed[1].Drops[1] must be from -1 to 9, not -2; keeping",
			bestiaryTOML + "resists.FIRE = 2":        ":8: breed[1].Resists.Fire must be from 0 to 1, not 2; keeping",
			bestiaryTOML + "[hero]\nlives = 4":       ":9: Hero.Lives must be from 1 to 3, not 4; keeping",
			bestiaryTOML + "[hero]\nstart.y = 6":     ":9: Hero.Start.Y must be from -5 to 5, not 6; keeping",
			bestiaryTOML + "[bosses.b]\n[bosses.a]":  ":9: Bosses.a.Health must be from 0.1 to 1000" + leftOut + "Health to Bosses.a, which begins on this line",
			"night = 9\n" + breedTOML + "[[breed]]":  ":5: breed[1].Health must be from 0.1 to 1000" + leftOut + "Health to breed[1], which",
			"":                                       ": Night must be from 1 to 100000" + leftOut + "Night at the top of the file",
			"night = 9":                              ": breed[0].Health must be from 0.1 to 1000" + leftOut + "the list breed at the top of the file",
			"night = 9\n" + breedTOML:                ":2: the number of [[breed]] tables must be exactly 2, not 1",
			bestiaryTOML + breedTOML:                 ":8: the number of [[breed]] tables must be exactly 2, and this is one more",
			"breed = [{}]":                           ":1: breed must be a list in [ ] of 2 values, each a table, not a list of 1",
			"Breed = [{}, {}]\n" + breedTOML:         ":2: breed is already set on line 1",
			bestiaryTOML + "[[BREED]]":               ":8: the number of [[breed]] tables must be exactly 2, and this is one more",
			bestiaryTOML + "element = 'mud'":         ":8: breed[1].Element must be a name in quotes (Plain, Fire, BlackIce), not 'mud'",
			bestiaryTOML + "element = ''":            ":8: breed[1].Element must be a name",
			bestiaryTOML + "element = fire":          "; breed[1].Element must be a name in quotes",
			bestiaryTOML + "element = '''\nfire'''":  ":8: breed[1].Element must be a name",
			bestiaryTOML + "moves = 'walk,dig'":      "(walk, swim, fly), not",
			bestiaryTOML + "resists.mud = 1":         `:8: unknown key "mud"; [breed[1].Resists] allows Plain, Fire, BlackIce`,
			bestiaryTOML + "resists = {1=0, fire=0}": ":8: breed[1].Resists.Fire is already set",
			bestiaryTOML + "tint = '#f80'":           `:8: breed[1].Tint must be a colour in quotes, as "#rrggbb" or "#rrggbbaa", not '#f80'`,
			bestiaryTOML + "tint = #ff8800":          "; breed[1].Tint must be a colour in quotes",
			"order = ['fire', 300]":                  ":1: Order[1] must be a name in quotes (Plain, Fire, BlackIce), not 300",
		},
		"t.json": {
			bestiaryJSON(`,"drops": [10]`):           ":4: breed[1].Drops[0] must be from -1 to 9, not 10; keeping",
			bestiaryJSON(`,"resists": {"fire": -1}`): ":4: breed[1].Resists.Fire must be from 0 to 1, not -1; keeping",
			bestiaryJSON(`,"resists": {"mud": 1}`):   `:4: unknown key "mud"`,
			bestiaryJSON(`,"element": "mud"`):        `:4: breed[1].Element must be a name in quotes (Plain, Fire, BlackIce), not "mud"`,
			bestiaryJSON(`,"tint": "ff8800"`):        ":4: breed[1].Tint must be a colour",
			bestiaryJSON(`}, {`):                     ":4: breed must be a list in [ ] of 2 values, each an object, not a list of 3",
			`{"breed": null}`:                        ":1: breed must be a list in [ ] of 2 values, each an object, not null",
			`{"breed": [{}]}`:                        ":1: breed must be a list in [ ] of 2 values, each an object, not a list of 1",
			"{\"night\": 9, \"breed\": [\n{}, {}]}":  ":2: breed[0].Health must be from 0.1 to 1000" + leftOut + "Health to breed[0], which",
			`{"night": 9, "bosses": {"a.b": {}}, "breed": [` + breedJSON + "," + breedJSON + "]}": `add Health to Bosses."a.b", which`,
		},
	} {
		good := map[string]string{"t.toml": bestiaryTOML, "t.json": bestiaryJSON("")}[file]
		g := newBareGame(t, folderWith(t, file, good), engine.Options{})
		got := data.Resource[Bestiary](g.App, file)
		before := *got
		for text, want := range mistakes {
			g.edit(file, text)
			g.run(1)
			if len(g.errors) != 1 || !strings.Contains(g.errors[0], want) || !reflect.DeepEqual(*got, before) {
				t.Errorf("%q gives %q and %+v, want %q", text, g.errors, *got, want)
			}
			g.errors = nil
		}
	}
}

func TestAnArrayOfTheFileReplacesTheDefaultOne(t *testing.T) {
	type army struct{ Plan struct{ Waves [1]Wave } }
	for _, text := range []string{"[[plan.waves]]\nsize = 5", "plan.waves = [{size = 5}]"} {
		var got army
		got.Plan.Waves[0].Delay = 9
		must(t, structfile.Data("toml", "t.toml", []byte(text), &got))
		if got.Plan.Waves[0] != (Wave{Size: 5}) {
			t.Errorf("%q gives %+v", text, got)
		}
	}
}

func TestASettingsFileIsReadAsItAlwaysWas(t *testing.T) {
	var settings struct {
		Waves [2]Wave
		Tint  color.NRGBA
	}
	_, err := structfile.TOML("s.toml", []byte("tint = {r = 7}\n[[waves]]\nsize = 5"), &settings, structfile.MaxKeys)
	if err != nil || settings.Waves[0].Size != 5 || settings.Tint.R != 7 {
		t.Errorf("got %+v and %v", settings, err)
	}
}

func TestTablesOfOneListMayDifferInLetterCase(t *testing.T) {
	type squad struct {
		Lead  Wave
		Waves []Wave
	}
	type army struct{ Plan struct{ Squads [2]squad } }
	const text = `[[plan.squads]]
		[[Plan.Squads.waves]]
		size = 1
		[[plan.squads.WAVES]]
		size = 2
		[["PLAN" . 'Squads']]
		[plan.SQUADS.lead]
		size = 3
		[[plan.squads.Waves]]
		size = 4`
	var want, settings, tuning army
	want.Plan.Squads = [2]squad{{Waves: []Wave{{Size: 1}, {Size: 2}}}, {Lead: Wave{Size: 3}, Waves: []Wave{{Size: 4}}}}

	_, err := structfile.TOML("s.toml", []byte(text), &settings, structfile.MaxKeys)
	must(t, err)
	must(t, structfile.Data("toml", "t.toml", []byte(text), &tuning))
	if !reflect.DeepEqual(settings, want) || !reflect.DeepEqual(tuning, want) {
		t.Errorf("the settings are %+v, and the data %+v", settings, tuning)
	}

	err = structfile.Data("toml", "t.toml", []byte(text+"\n[plan]\nSquads = [{}, {}]"), &tuning)
	if err == nil || err.Error() != "t.toml:12: Plan.Squads is already set on line 1" {
		t.Errorf("a list that is given twice gives %v", err)
	}
}

func TestSettingsMaySplitATableBetweenLetterCases(t *testing.T) {
	var settings struct{ Squads []struct{ Lead Wave } }
	_, err := structfile.TOML("s.toml", []byte("[[squads]]\n[squads.lead]\nsize = 1\n[Squads.lead]\ndelay = 2"), &settings, structfile.MaxKeys)
	if err != nil || settings.Squads[0].Lead != (Wave{Size: 1, Delay: 2}) {
		t.Errorf("got %+v and %v", settings, err)
	}
}

type Season int

func (s Season) String() string { return [...]string{"Spring", "Summer", "Autumn", "Winter"}[s] }

func TestMistakesInAnEnumerationAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		"season = 7":                "t.toml:1: Season must be from 0 to 3, not 7",
		"season = 'summer, autumn'": "t.toml:1: Season must be a name in quotes (Spring, Summer, Autumn, Winter), not 'summer, autumn'",
	} {
		var year struct {
			Season Season `colonnade:"limits=0,3"`
		}
		if err := structfile.Data("toml", "t.toml", []byte(text), &year); err == nil || err.Error() != want {
			t.Errorf("%s gives %v", text, err)
		}
	}
}

func TestANumberAfterACycleIsNamed(t *testing.T) {
	type ring struct {
		Next *ring
		Size int `colonnade:"limits=1,9"`
	}
	r := &ring{}
	r.Next = r
	outside := structfile.OutsideLimits(r)
	if len(outside) != 1 || structfile.NameOf("toml", r, outside[0].Setting) != "Size" {
		t.Errorf("outside are %v", outside)
	}
}

// Levels has a Validate that panics on its zero value.
type Levels struct{ Sizes []int }

func (l *Levels) Validate() error {
	l.Sizes[0] = max(l.Sizes[0], 1)
	return nil
}

func TestAnAppDoesNotStartWithoutAFileThatItNeeds(t *testing.T) {
	for want, install := range map[string]func(*engine.App){
		"open none.toml":                func(app *engine.App) { data.Resource[Bestiary](app, "none.toml") },
		"t.toml:2: Night must be from":  func(app *engine.App) { data.Resource[Bestiary](app, "t.toml") },
		`t.toml:2: unknown setting "ni`: func(app *engine.App) { data.Resource[Levels](app, "t.toml") },
		"allows speed":                  func(app *engine.App) { data.Resource(app, "t.toml", Tuning{Speed: -1}) },
	} {
		g := newBareGame(t, folderWith(t, "t.toml", "\nnight = -1"), engine.Options{})
		g.Add(engine.Startup, func(*engine.System) func() { panic("it was set up from the defaults") })
		install(g.App)
		g.wantErrors(want)
		for _, err := range []error{g.Start(), g.Tick()} {
			if err == nil || !strings.Contains(err.Error(), "the game needs a good") || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want %q", err, want)
			}
		}
	}
}

func TestMalformedLimitsAreRefusedAtOnce(t *testing.T) {
	type named struct {
		Name string `colonnade:"limits=1,2"`
	}
	type misspelled struct {
		Size int `colonnade:"limit=1,2"`
	}
	type capital struct {
		Size int `colonnade:"Limits=1,2"`
	}
	g := newBareGame(t, t.TempDir(), engine.Options{})
	wantPanic(t, "write limits as", func() { data.Resource[capital](g.App, "t.toml") })
	wantPanic(t, "field Name has limits, but its type string has no numbers", func() { data.Resource[map[string][]*named](g.App, "t.toml") })
	wantPanic(t, `field Size has the unknown tag "limit=1,2"; write limits as`, func() { data.Resource[misspelled](g.App, "t.toml") })
}

func TestLimitsReachEveryNumberOnce(t *testing.T) {
	type ring struct {
		Breed
		Next  *ring
		Items archetype.Buffer[int] `colonnade:"limits=1,9"`
		heat  float32               `colonnade:"limits=0,1"`
	}
	r := &ring{Breed: Breed{Health: 1}, Items: archetype.NewBuffer(1, 10), heat: float32(math.NaN())}
	r.Next = &ring{Breed: Breed{Health: 1, Speed: 1}, Next: r, Items: archetype.NewBuffer(1, 2, 3, 4, 0)}
	var names []string
	for _, invalid := range structfile.OutsideLimits(r) {
		names = append(names, structfile.NameOf("toml", r, invalid.Setting))
	}
	if got := strings.Join(names, " "); got != "Speed Next.Items[4] Items[1] heat" {
		t.Errorf("outside are %s", got)
	}
}

// stored returns the hash and the encoded state of an app whose file fills a T.
func stored[T any](t *testing.T) (engine.Hash, []byte) {
	g := newBareGame(t, folderWith(t, "t.toml", "hero.speed = 2"), engine.Options{Seed: 1})
	data.Resource[T](g.App, "t.toml")
	g.run(1)
	var snapshot engine.Snapshot
	must(t, snapshot.Take(g.App))
	encoded, err := snapshot.Encode()
	must(t, err)
	return g.hash(), encoded
}

func TestLimitsChangeNoHashAndNoSave(t *testing.T) {
	type Rules struct{ Hero struct{ Speed int } }
	plainHash, plain := stored[Rules](t)
	{
		type Rules struct { // it has the same name
			Hero struct {
				Speed int `colonnade:"limits=1,9"`
			} `colonnade:"limits=0,5"`
		}
		if hash, limited := stored[Rules](t); hash != plainHash || !bytes.Equal(limited, plain) {
			t.Errorf("the hashes are %v and %v, and the states\n%q\n%q", plainHash, hash, plain, limited)
		}
	}
}

func FuzzData(f *testing.F) {
	f.Add([]byte(bestiaryTOML + "element = 'fire'\ntint = '#010203'\n[breed.resists]\n'fire' = 1"))
	f.Add([]byte(bestiaryJSON(`,"element": "fire", "tint": "#010203", "resists": {"fire": 1}`)))
	f.Fuzz(func(t *testing.T, raw []byte) {
		for _, syntax := range []string{"toml", "json"} {
			var b Bestiary
			if structfile.Data(syntax, "t", raw, &b) == nil && b.Breeds[1].Speed < 0.1 {
				t.Errorf("%s passes with %+v", syntax, b)
			}
		}
	})
}
