package settings

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/colonnade-engine/colonnade/games/launcher/internal/platform"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/platform/disk"
	"github.com/colonnade-engine/colonnade/input"
)

type wave struct {
	Size int `toml:"size"`
}

type shared struct {
	Name string `toml:"name"`
}

type sample struct {
	shared
	Players int        `toml:"players" comment:"How many play"`
	Speed   float32    `toml:"speed"`
	Cheats  bool       `toml:"cheats"`
	Lives   uint8      `toml:"lives"`
	Colour  [3]float32 `toml:"colour"`
	Hidden  int        `toml:"-"`
	Keys    struct {
		Forward []input.Key `toml:"forward"`
		Pause   input.Key   `toml:"pause"`
	} `toml:"keys"`
	Scores map[string]int `toml:"scores"`
	Waves  []wave         `toml:"waves"`
}

func defaults() sample {
	s := sample{
		shared: shared{"Ann"}, Players: 8, Speed: 0.1, Cheats: true, Lives: 3, Colour: [3]float32{1, 0.5, 0},
		Scores: map[string]int{"best": 1}, Waves: []wave{{1}, {2}, {3}},
	}
	s.Keys.Forward = []input.Key{input.KeyW, input.KeyArrowUp}
	s.Keys.Pause = input.KeyP
	return s
}

func loadText(t *testing.T, text string, into *sample) (Lines, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "game.toml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return load(path, into)
}

func load(path string, into *sample) (Lines, error) {
	raw, err := disk.Files{}.ReadSettings(path)
	if err != nil {
		return nil, err
	}
	return Decode(path, raw, into)
}

const partial = `# Zoë's settings
name = "Zoë"
Speed = 2

[keys]
forward = [
  "space", # a comment
  "MOUSE LEFT",
]

[[waves]]
size = 7

[[waves]]
size = 1_000
`

func TestPartialFileOverridesDefaultsHoweverItIsSaved(t *testing.T) {
	want := defaults()
	want.Name = "Zoë"
	want.Speed = 2
	want.Waves = []wave{{7}, {1000}}
	want.Keys.Forward = []input.Key{input.KeySpace, input.MouseLeft}

	crlf := strings.ReplaceAll(partial, "\n", "\r\n")
	utf16 := func(order unicode.Endianness, mark unicode.BOMPolicy) string {
		text, err := unicode.UTF16(order, mark).NewEncoder().String(crlf)
		if err != nil {
			t.Fatal(err)
		}
		return text
	}
	for name, text := range map[string]string{
		"plain":              partial,
		"CRLF":               crlf,
		"CR":                 strings.ReplaceAll(partial, "\n", "\r"),
		"no last newline":    strings.TrimSpace(partial),
		"byte-order mark":    "\ufeff" + crlf,
		"ANSI comments":      strings.NewReplacer("Zoë's", "Zo\xeb's", "a comment", "320\xd7480", `"Zoë"`, `"Zo\u00eb"`).Replace(crlf),
		"UTF-16LE":           utf16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16BE":           utf16(unicode.BigEndian, unicode.UseBOM),
		"UTF-16LE, unmarked": utf16(unicode.LittleEndian, unicode.IgnoreBOM),
		"UTF-16BE, unmarked": utf16(unicode.BigEndian, unicode.IgnoreBOM),
	} {
		got := defaults()
		lines, err := loadText(t, text, &got)
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v; want %+v", name, got, err, want)
		}
		if lines["speed"] != 3 || lines["keys.forward[1]"] != 8 || lines["waves[1].size"] != 15 {
			t.Errorf("%s: lines are %v", name, lines)
		}
	}
}

func TestEmptyFileChangesNothing(t *testing.T) {
	for _, text := range []string{"", "\ufeff", "\xff\xfe", "# nothing\n"} {
		got := defaults()
		if _, err := loadText(t, text, &got); err != nil || !reflect.DeepEqual(got, defaults()) {
			t.Errorf("%q: got %+v, %v", text, got, err)
		}
	}
}

func TestWrittenSettingsLoadBack(t *testing.T) {
	want := defaults()
	var text bytes.Buffer
	if err := Write(&text, &want); err != nil {
		t.Fatal(err)
	}
	for _, got := range []sample{{}, defaults()} {
		if _, err := loadText(t, text.String(), &got); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, %v from\n%s", got, err, &text)
		}
	}
}

func TestMistakesNameTheLineAndWhatIsAllowed(t *testing.T) {
	for text, want := range map[string]string{
		"\nplayer = 3":                   `:2: unknown setting "player"; the top of the file allows name, players, speed, cheats, lives, colour, keys, scores, waves`,
		"hidden = 3":                     `:1: unknown setting "hidden";`,
		"\n\n[kyes]":                     `:3: unknown setting "kyes";`,
		"[keys]\nplayers = 2":            `:2: unknown setting "players"; [keys] allows forward, pause`,
		"keys = {stop = 'P'}":            `:1: unknown setting "stop"; [keys] allows forward, pause`,
		"[[waves]]\n[[waves]]\nsise = 1": `:3: unknown setting "sise"; [waves[1]] allows size`,
		"players = 'many'":               `:1: players must be a whole number, not 'many'`,
		"players = 2.5":                  `:1: players must be a whole number, not 2.5`,
		"players = 2020-01-01":           `:1: players must be a whole number, not 2020-01-01`,
		"players = [1]":                  `:1: players must be a whole number, not a list`,
		"players.x = 1":                  `:1: players must be a whole number, not a table`,
		"[players]":                      `:1: players must be a whole number, not a table`,
		"[[keys]]":                       `:1: keys must be a table, not one more [[table]]`,
		"lives = 256":                    `:1: lives must be a whole number from 0 to 255, not 256`,
		"lives = -1":                     `:1: lives must be a whole number from 0 to 255, not -1`,
		"speed = nan":                    `:1: speed must be a finite number, not nan`,
		"speed = -inf":                   `:1: speed must be a finite number, not -inf`,
		"speed = 1e39":                   `:1: speed must be a finite number, not 1e39`,
		"speed = true":                   `:1: speed must be a finite number, not true`,
		"speed = 0x10":                   `:1: speed must be a finite number, not 0x10`,
		"keys.pause = true":              `:1: keys.pause must be text in quotes, not true`,
		"keys.pause = 2020-01-01":        `:1: keys.pause must be text in quotes, not 2020-01-01`,
		"keys = 3":                       `:1: keys must be a table, not 3`,
		"[waves]":                        `:1: waves must be a list in [ ] of values, each a table, not a table`,
		"colour = [1,\n[2], 3]":          `colour[1] must be a finite number, not a list`,
		"name = 'é'\nwaves = [{size = 1},\n{size = 'x'}]":   `:3: waves[1].size must be a whole number, not 'x'`,
		"lives = 1\ncheats = \"\"\"\nyes\"\"\"":             `:2: cheats must be true or false, not """`,
		"cheats = 1":                                        `:1: cheats must be true or false, not 1`,
		"name = 5":                                          `:1: name must be text in quotes, not 5`,
		"colour = [1, 1, 1, 1]":                             `:1: colour must be a list in [ ] of 3 values, each a finite number, not a list of 4`,
		"keys.pause = 4":                                    `:1: keys.pause must be text in quotes, not 4`,
		"keys.forward = 'W'":                                `:1: keys.forward must be a list in [ ] of values, each text in quotes, not 'W'`,
		"[keys]\nforward = [\n'W',\n'Upp']":                 `:4: keys.forward[1]: no key is called "Upp"; the names are A to Z,`,
		"[scores]\nbest = 'x'":                              `:2: scores.best must be a whole number, not 'x'`,
		"players = 1\nPLAYERS = 2":                          `:2: players is already set on line 1`,
		"players = 1\nplayers = 2":                          `:2: not valid TOML:`,
		"\nspeed = 1,5":                                     ", in `speed = 1,5`",
		"\nname = Ann":                                      `:2: not valid TOML:`,
		"players =\u00a03":                                  `:1: not valid TOML: a no-break space or a curly quote must be retyped`,
		"players\u00a0= 3":                                  `:1: not valid TOML: a no-break space or a curly quote must be retyped`,
		"name = “Ann”":                                      `:1: not valid TOML: a no-break space or a curly quote must be retyped`,
		"colour = [1,\n":                                    `not valid TOML:`,
		"\nname = 'No. #1, Zo\xeb'":                         `:2: this is not UTF-8 or UTF-16 text`,
		"\nname = 'Zo\xeb'":                                 `:2: this is not UTF-8 or UTF-16 text; save the file as UTF-8`,
		"#" + strings.Repeat("x", platform.MaxSettingsSize): `game.toml: a settings file may have at most 1 MiB`,
	} {
		got := defaults()
		_, err := loadText(t, text, &got)
		mistake, ok := errors.AsType[*Error](err)
		if !ok || filepath.Base(mistake.Path) != "game.toml" || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("%.40q:\n got %v\nwant one line with %s", text, err, want)
		}
		if !reflect.DeepEqual(got, defaults()) {
			t.Errorf("%.40q: the refused file changed the settings to %+v", text, got)
		}
	}
}

func TestAValueThatIsNoTOMLSaysWhatIsAllowedToo(t *testing.T) {
	for text, want := range map[string]string{
		"cheats = True":                      "cheats must be true or false",
		"lives = 1\nSpeed = 0,5\nname = 'A'": "speed must be a finite number, written like 0.5",
		"lives = 'x'\ncheats = no":           "cheats must be true or false",
		"players =\n":                        "players must be a whole number",
		"[keys]\npause = Space":              "keys.pause must be text in quotes",
		"[keys]\nforward = [\n'=',\nUp,\n]":  "keys.forward must be a list in [ ] of values, each text in quotes",
		"keys.forward = ['W'\n":              "keys.forward must be a list in [ ] of values, each text in quotes",
		"[[waves]]\n[[waves]]\nsize = big":   "waves[1].size must be a whole number",

		// No value of a known setting is at fault in these.
		"lives = 1\nshields = many": "", "lives = 1\nlives = 2": "", "lives = 1\n[keys": "", "lives: 1": "",
	} {
		_, err := loadText(t, text, new(defaults()))
		if problem, advice, _ := strings.Cut(fmt.Sprint(err), "`; "); advice != want || !strings.Contains(problem, "not valid TOML") {
			t.Errorf("%q:\n got %v\nwant the advice %q", text, err, want)
		}
	}
}

// level is a string that checks itself.
type level string

func (l *level) UnmarshalText(text []byte) error {
	if string(text) != "easy" {
		return errors.New("the only level is easy")
	}
	*l = level(text)
	return nil
}

func TestDatesLoadBackAndTextIsPutToItsType(t *testing.T) {
	type record struct {
		When  time.Time
		Level level
		Bound map[input.Key]int
	}
	want := record{When: time.Date(2020, 2, 3, 4, 5, 6, 0, time.UTC), Level: "easy"}
	var text bytes.Buffer
	must(t, Write(&text, &want))
	var got record
	if _, err := Decode("f", text.Bytes(), &got); err != nil || !got.When.Equal(want.When) || got.Level != want.Level {
		t.Errorf("got %+v, %v from\n%s", got, err, &text)
	}

	for text, want := range map[string]string{
		"\nlevel = 'hard'": "f:2: Level: the only level is easy",
		"\nbound.Upp = 1":  `f:2: Bound: no key is called "Upp"`,
	} {
		if _, err := Decode("f", []byte(text), &got); !strings.HasPrefix(fmt.Sprint(err), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestMissingFile(t *testing.T) {
	if _, err := load(filepath.Join(t.TempDir(), "absent.toml"), new(sample)); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v, want a missing file", err)
	}
}

func TestNameOf(t *testing.T) {
	s := defaults()
	for want, pointer := range map[string]any{
		"name": &s.Name, "keys": &s.Keys, "keys.forward": &s.Keys.Forward, "colour[0]": &s.Colour[0],
		"waves[2].size": &s.Waves[2].Size, "": new(int),
	} {
		if got := NameOf(&s, pointer); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

// Whatever is accepted can be printed, and loads again.
func FuzzDecode(f *testing.F) {
	f.Add([]byte(partial))
	f.Add([]byte("keys = {pause = 'esc'}\nwaves = [{size = 0x10}]\ncolour = [1, 2e3, -0.0]\n[scores]\n'a.b' = 1"))
	f.Fuzz(func(t *testing.T, raw []byte) {
		s := defaults()
		if _, mistake := Decode("", raw, &s); mistake != nil {
			return
		}
		var text bytes.Buffer
		if err := Write(&text, &s); err != nil {
			t.Fatal(err)
		}
		if _, mistake := Decode("", text.Bytes(), new(sample)); mistake != nil {
			t.Fatalf("%v in\n%s", mistake, &text)
		}
	})
}
