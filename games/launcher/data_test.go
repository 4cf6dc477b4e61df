package launcher

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/engine/data"
)

type tuning struct{ Speed int }

func (t *tuning) Validate() error { return InRange(&t.Speed, 1, 9) }

// tunedGame reads tiny.toml from the folder of path. Its result is the speed, and it is over when that is 9.
func tunedGame(path string) Game[tinySettings] {
	speed := func(app *engine.App) int { return engine.ReadResource[tuning](app.Sim()).Speed }
	game := gameTunedBy(os.DirFS(filepath.Dir(path)), "tiny.toml")
	game.Over = func(app *engine.App) bool { return speed(app) == 9 }
	game.Result = func(app *engine.App) any { return speed(app) }
	return game
}

func gameTunedBy(assets fs.FS, file string) Game[tinySettings] {
	return Game[tinySettings]{Name: "tiny", Assets: assets, Simulate: func(app *engine.App, _ tinySettings, _ bool) {
		start := data.Resource(app, file, tuning{Speed: 1})
		app.Sim().Spawn(engine.Position{}, engine.Velocity{X: float32(start.Speed)})
	}}
}

func rewrite(t *testing.T, path, text string) {
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Error(err)
	}
}

func TestAMistakeInADataFileIsPrintedOnceInAHeadlessRun(t *testing.T) {
	o := runGame(t, tunedGame(writeFile(t, "\nspeed = 12")), "-headless", "-json", "-seed", "1", "-ticks", "20", "-sync-test", "-checked").succeeded()
	if o.stderr != "tiny: tiny.toml:2: Speed must be from 1 to 9, not 12\n" || !strings.Contains(o.stdout, `"result":1`) {
		t.Errorf("got %q and %q", o.stdout, o.stderr)
	}
}

func TestAnEditDuringAMatchIsPlayedRecordedAndOutlivesASave(t *testing.T) {
	t.Parallel()
	path := writeFile(t, "speed = 2")
	recording := filepath.Join(t.TempDir(), "match.replay")
	saved := filepath.Join(t.TempDir(), "match.db")
	game := tunedGame(path)
	simulate := game.Simulate
	game.Simulate = func(app *engine.App, s tinySettings, headless bool) {
		simulate(app, s, headless)
		edited := false
		app.Add(engine.Sample, func(s *engine.System) func() {
			return func() {
				if s.Ticks() > 0 && !edited {
					edited = true
					rewrite(t, path, "speed = 9")
				}
			}
		})
	}
	code, host := hosting(t, game, "-save", saved)
	guest := joining(t, tunedGame(writeFile(t, "speed = 2\r\n")), code, "-record", recording)
	want := host().online()
	if got := guest().online(); got.Hash != want.Hash {
		t.Fatalf("the guest ends with %+v, and the host with %+v", got, want)
	}

	rewrite(t, path, "speed = 5")
	if got := runGame(t, tunedGame(path), "-headless", "-json", "-replay", recording).online(); got.Hash != want.Hash {
		t.Errorf("the replay ends with %+v, and the match with %+v", got, want)
	}
	loaded := runGame(t, tunedGame(path), "-headless", "-json", "-load", saved, "-ticks", strconv.FormatUint(want.Ticks+1, 10))
	if !strings.Contains(loaded.succeeded().stdout, `"result":5`) {
		t.Errorf("after a load, the summary is %s", loaded.stdout)
	}
}

//go:embed testdata/assets
var embedded embed.FS

func TestATestReadsEmbeddedAssetsFromTheirSource(t *testing.T) {
	assets, _ := fs.Sub(embedded, "testdata/assets")
	app := NewApp(gameTunedBy(assets, "tuning.toml"), engine.Options{})
	info, err := fs.Stat(asset.Of(app).Files(), "tuning.toml")
	if err != nil || info.ModTime().IsZero() || engine.ReadResource[tuning](app.Sim()).Speed != 3 {
		t.Errorf("the file is %v, with the error %v", info, err)
	}
}

func TestAssetsHideWhatSimulateMountsAndPresentHidesThem(t *testing.T) {
	holding := func(text string, paths ...string) fs.FS {
		files := fstest.MapFS{}
		for _, path := range paths {
			files[path] = &fstest.MapFile{Data: []byte(text)}
		}
		return files
	}
	app := NewApp(Game[tinySettings]{
		Name:   "tiny",
		Assets: holding("Assets", "b", "c"),
		Simulate: func(app *engine.App, _ tinySettings, _ bool) {
			asset.Install(app).Mount(holding("Simulate", "a", "b", "c"))
			asset.Install(app).Shader(asset.ShaderAt("b")) // it is loaded before it is hidden
		},
		Present: func(app *engine.App) { asset.Install(app).Mount(holding("Present", "c")) },
	}, engine.Options{})
	for path, want := range map[string]string{"a": "Simulate", "b": "Assets", "c": "Present"} {
		if got := asset.Install(app).Shader(asset.ShaderAt(path)).Value(); got != want {
			t.Errorf("%s is from %s, want %s", path, got, want)
		}
	}
}

func TestAssetsHideWhatSimulateMountsInAHeadlessRunToo(t *testing.T) {
	game := tunedGame(writeFile(t, "speed = 2"))
	simulate := game.Simulate
	game.Simulate = func(app *engine.App, s tinySettings, headless bool) {
		asset.Of(app).Mount(fstest.MapFS{"tiny.toml": {Data: []byte("speed = 3")}})
		simulate(app, s, headless)
	}
	if o := runGame(t, game, "-headless", "-json", "-ticks", "1").succeeded(); !strings.Contains(o.stdout, `"result":2`) {
		t.Errorf("the summary is %s", o.stdout)
	}
}

func TestAFileThatAReleaseWouldLackFailsWithThatReason(t *testing.T) {
	library := asset.Install(NewApp(gameTunedBy(embedded, "testdata/assets/tuning.toml"), engine.Options{}))
	_, asData := fs.ReadFile(library.Files(), "launcher.go")
	for _, err := range []error{asData, library.Load(asset.ShaderAt("launcher.go"))} {
		if !errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), "go:embed leaves it out") {
			t.Errorf("the error is %v", err)
		}
	}
	if err := library.Load(asset.ShaderAt("gone.frag")); fmt.Sprint(err) != `asset: shader "gone.frag": file does not exist` {
		t.Errorf("the error is %v", err)
	}
}
