package data_test

import (
	"errors"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/engine/data"
	"github.com/colonnade-engine/colonnade/engine/data/structfile"
)

type Wave struct{ Size, Delay int }

type Tuning struct {
	Speed  int `toml:"speed" json:"speed"`
	Lives  uint8
	Waves  []Wave
	Odds   []float32
	Corner [2]int
	Prices map[string]int
	Icon   asset.Image
	Opens  time.Time
}

func (t *Tuning) Validate() error {
	for i := range t.Odds {
		if t.Odds[i] > 1 {
			return &structfile.InvalidError{Setting: &t.Odds[i], Problem: "must be at most 1"}
		}
	}
	switch {
	case t.Speed < 0:
		return &structfile.InvalidError{Setting: &t.Speed, Problem: "must not be negative"}
	case t.Lives == 13:
		return errors.New("that is unlucky")
	}
	return nil
}

func defaultTuning() Tuning {
	return Tuning{Speed: 1, Lives: 3, Waves: []Wave{{1, 9}, {2, 9}}, Prices: map[string]int{"hat": 1}}
}

// newTunedGame tallies the speed.
func newTunedGame(t testing.TB, folder, file string, o engine.Options) (*game, *Tuning) {
	g := newBareGame(t, folder, o)
	tuning := data.Resource(g.App, file, defaultTuning())
	g.addSpeedTally()
	return g, tuning
}

func (g *game) addSpeedTally() {
	g.tally = engine.Resource[Tally](g.Sim())
	g.Add(engine.Update, func(s *engine.System) func() {
		tuning := engine.ReadResource[Tuning](s)
		tally := engine.Resource[Tally](s)
		return func() {
			tally.Now = tuning.Speed
			tally.Total += tally.Now
		}
	}, engine.Named("tally"))
}

func TestAFileIsReadOverTheDefaults(t *testing.T) {
	want := Tuning{Speed: 5, Lives: 3, Waves: []Wave{{Size: 7}}, Prices: map[string]int{"hat": 1, "épée": 2}, Icon: asset.ImageAt("a.png")}
	for file, text := range map[string]string{
		"t.toml":  "speed = 5\nicon = 'a.png'\n[[waves]]\nsize = 7\n[prices]\n'épée' = 2",
		"t.json":  `{"speed": 5, "icon": "a.png", "waves": [{"size": 7}], "prices": {"épée": 2}}`,
		"w.JSON":  "\uFEFF{\r\n\"Speed\": 5, \"icon\": \"a.png\",\r\n\"waves\": [{\"size\": 7}], \"prices\": {\"épée\": 2}}\r\n",
		"w .toml": "\uFEFFSPEED = 5\r\nicon = 'a.png'\r\nwaves = [{size = 7}]\r\nprices.'épée' = 2\r\n",
	} {
		g, got := newTunedGame(t, folderWith(t, file, text), file, engine.Options{})
		if !reflect.DeepEqual(*got, want) {
			t.Errorf("%s gives %+v", file, *got)
		}
		g.run(1)
		g.wantErrors()
	}
}

func TestAnEditFillsTheResourceAfresh(t *testing.T) {
	g, tuning := newTunedGame(t, folderWith(t, "t.toml", "speed = 5\nlives = 9"), "t.toml", engine.Options{SyncTest: true})
	g.SetChecked(true)
	g.run(2)
	tuning.Prices["hat"] = 100 // this must not reach the defaults
	g.edit("t.toml", "speed = 7")
	g.run(2)
	g.wantTally(7, 24)
	if tuning.Lives != 3 || tuning.Prices["hat"] != 1 {
		t.Errorf("the tuning is %+v", *tuning)
	}
}

func TestAMistakeNamesItsLineAndTheOldValuesStay(t *testing.T) {
	for file, mistakes := range map[string]map[string]string{
		"t.toml": {
			"lives = 1\nsped = 2":         `t.toml:2: unknown setting "sped"; the top of the file allows speed, Lives`,
			"lives = 1\n\nspeed = -2":     "t.toml:3: speed must not be negative; keeping the last good version",
			"speed = 2\nodds = [\n0,\n2]": "t.toml:4: Odds[1] must be at most 1",
			"speed = 2\nlives = 13":       "t.toml: that is unlucky",
			"\nspeed = ":                  "t.toml:2: not valid TOML",
		},
		"t.json": {
			"{\"lives\": 1,\n\"sped\": 2}":        `t.json:2: unknown setting "sped"`,
			"{\"waves\": [{},\n{\"sise\": 2}]}":   `t.json:2: unknown setting "sise"; [Waves[1]] allows Size, Delay`,
			"{\n\n\"speed\": -2}":                 "t.json:3: speed must not be negative",
			"{\n\"odds\": [0, 2]}":                "t.json:2: Odds[1] must be at most 1",
			"{\n\"lives\": 300}":                  "t.json:2: Lives must be a whole number from 0 to 255, not 300",
			"{\"odds\": [0,\n\"a\"]}":             `t.json:2: Odds[1] must be a finite number, not "a"`,
			"{\"odds\": [1e99]}":                  "t.json:1: Odds[0] must be a finite number",
			"{\"corner\": [1]}":                   "t.json:1: Corner must be a list in [ ] of 2 values",
			"{\"speed\": 1,\n\"SPEED\": 2}":       "t.json:2: speed is already set on line 1",
			"{\"prices\": {\"a\": 1,\n\"a\": 2}}": "t.json:2: Prices.a is already set on line 1",
			"{\"prices\":\n[]}":                   "t.json:2: Prices must be an object, not []",
			"{\n\"opens\": \"noon\"}":             "t.json:2: Opens: parsing time",
			"{\"speed\": 2,\n}":                   "t.json:2: not valid JSON",
			"{}\n\n{}":                            "t.json:3: not valid JSON",
			"{\n\"icon\": \"\xe9.png\"}":          "t.json:2: this is not UTF-8",
			"[]":                                  "t.json:1: the file must be an object",
			"":                                    "t.json:1: not valid JSON",
			strings.Repeat("[", 1<<20):            "t.json:1: not valid JSON",
			"{}" + strings.Repeat(" ", 16<<20):    "at most 16 MiB",
		},
	} {
		good := map[string]string{"t.toml": "speed = 5", "t.json": `{"speed": 5}`}[file]
		for text, want := range mistakes {
			g, _ := newTunedGame(t, folderWith(t, file, good), file, engine.Options{})
			g.edit(file, text)
			g.run(2)
			g.wantErrors(want)
			g.wantTally(5, 10)
		}
	}
}

func TestAGameStartsOnItsDefaultsWithoutAGoodFile(t *testing.T) {
	g := newBareGame(t, folderWith(t, "t.toml", "speed = 4\nlives = -1"), engine.Options{})
	engine.Resource[Tuning](g.Sim()).Speed = 2
	data.Resource[Tuning](g.App, "t.toml")
	g.addSpeedTally()
	g.run(2)
	g.wantErrors("t.toml:2: Lives must be")
	g.edit("t.toml", "speed = 4")
	g.run(1)
	g.wantTally(4, 8)
}

func TestMisuseOfResource(t *testing.T) {
	g, _ := newTunedGame(t, t.TempDir(), "t.toml", engine.Options{})
	wantPanic(t, "a type of its own", func() { data.Resource[Tuning](g.App, "u.toml") })
	wantPanic(t, "use a .toml or a .json file", func() { data.Resource[Wave](g.App, "t.yaml") })
	wantPanic(t, "at most one", func() { data.Resource(g.App, "t.toml", Wave{}, Wave{}) })
	wantPanic(t, "plain data", func() { data.Resource[struct{ F func() }](g.App, "t.toml") })
}

func FuzzJSON(f *testing.F) {
	f.Add([]byte(`{"speed": 5, "icon": "a.png", "waves": [{"size": 7}, null], "corner": [1, 2], "prices": {"a.b": 2}}`))
	f.Fuzz(func(t *testing.T, raw []byte) {
		err := structfile.Data("json", "t.json", raw, new(defaultTuning()))
		if mistake, ok := errors.AsType[*structfile.Error](err); err != nil && (!ok || mistake.Line == 0) {
			t.Errorf("the error has no line: %v", err)
		}
	})
}

func TestAMistakeSaysThatTheOldValuesStayThoughTheyAreTheDefaults(t *testing.T) {
	g, _ := newTunedGame(t, folderWith(t, "t.toml", ""), "t.toml", engine.Options{})
	g.edit("t.toml", "speed = -1")
	g.wantErrors("must not be negative; keeping the last good version")
}
