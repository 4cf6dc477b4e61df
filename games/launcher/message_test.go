//go:build cgo && linux

package launcher

import (
	"bytes"
	"errors"
	"image/color"
	"image/png"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/save"
	"github.com/colonnade-engine/colonnade/render"
	"github.com/colonnade-engine/colonnade/render/testdata/xvfb"
)

// editing is a game in a wider window, whose messages go through edit.
func editing(game Game[tinySettings], edit func(*engine.App, *Message)) Game[tinySettings] {
	present := game.Present
	game.Setup = func(tinySettings) Setup { return Setup{Width: 300, Height: 200} }
	game.Present = func(app *engine.App) {
		present(app)
		OnMessage(app, func(m *Message) { edit(app, m) })
	}
	return game
}

// pixelsOf counts a picture's pixels by colour.
func pixelsOf(t *testing.T, path string) map[color.NRGBA]int {
	t.Helper()
	picture, err := png.Decode(bytes.NewReader([]byte(contents(t, path))))
	if err != nil {
		t.Fatal(err)
	}
	counts := map[color.NRGBA]int{}
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			counts[color.NRGBAModel.Convert(picture.At(x, y)).(color.NRGBA)]++
		}
	}
	return counts
}

func useDisplay(t *testing.T) {
	t.Setenv("DISPLAY", xvfb.Start(t, 320, 240))
	t.Setenv("SDL_VIDEODRIVER", "x11")
	t.Setenv("SDL_AUDIODRIVER", "dummy")
}

func TestAGameHidesRestylesAndTranslatesANotice(t *testing.T) {
	newPlayer(t)
	useDisplay(t)
	shot := func(edit func(*Message)) map[color.NRGBA]int {
		path := scratch(t, "shot.png")
		game := editing(sendingAt(tinyGame(), 0, Load{Slot: "menu"}), func(app *engine.App, m *Message) {
			if m.Kind != MessageLoadFailed || m.Slot != "menu" || !errors.Is(m.Err, save.ErrNoSlot) || m.Text != m.Err.Error() {
				t.Errorf("got %+v", m)
			}
			edit(m)
			app.Quit()
		})
		run := runGame(t, game, "-checked", "-screenshot", path).succeeded()
		mustMatch(t, run.stderr, `nothing has been saved as "menu"`)
		return pixelsOf(t, path)
	}
	blue := color.NRGBA{B: 255, A: 255}
	inBlue := func(text string) func(*Message) {
		return func(m *Message) {
			m.Text = text
			m.Background = render.Material{Fill: render.Hex(0x0000ff)}
		}
	}

	usual := shot(func(*Message) {})
	hidden := shot(inBlue(""))
	short := shot(inBlue("Leer"))
	long := shot(inBlue("Dieser Platz ist leer"))
	large := shot(func(m *Message) {
		m.Style = render.TextStyle{Size: 60, Color: render.Hex(0x0000ff)}
		m.Text = "Leer"
		m.Background = render.Material{}
	})
	white := color.NRGBA{R: 255, G: 255, B: 255, A: 255}
	if len(usual) <= len(hidden) || hidden[blue] != 0 || short[blue] < 300 || long[blue] < 2*short[blue] || large[blue] < 300 || large[white] != 0 {
		t.Errorf("%d colours as usual and %d when hidden; blue pixels: %d hidden, %d short, %d long, %d large, with %d white",
			len(usual), len(hidden), hidden[blue], short[blue], long[blue], large[blue], large[white])
	}
}

func TestStatusLinesComeWithTheirFacts(t *testing.T) {
	newPlayer(t)
	useDisplay(t)
	awaiting := func(kind string, args ...string) (got Message) {
		game := editing(addingGame(), func(app *engine.App, m *Message) {
			if m.Kind == kind {
				got = *m
				app.Quit()
			}
		})
		runGame(t, game, args...).succeeded()
		return got
	}

	if m := awaiting(MessageWaiting, "-host", "127.0.0.1:0", "-peers", "3"); m.Waiting != 3 || m.Text != "Waiting for 3 more" {
		t.Errorf("the lobby shows %+v", m)
	}

	recording := scratch(t, "replay")
	headless(t, addingGame(), "-ticks 30 -record %", recording).succeeded()
	m := awaiting(MessageReplayEnded, "-replay", recording)
	if m.Position != m.Length || m.Length.Round(time.Millisecond) != time.Second/2 || m.Speed != 1 {
		t.Errorf("the replay's bar shows %+v", m)
	}
}
