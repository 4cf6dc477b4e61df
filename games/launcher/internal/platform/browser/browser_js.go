package browser

import (
	"context"
	"errors"
	"net/url"
	"strings"
	"sync"
	"syscall/js"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/save"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/platform"
	"github.com/colonnade-engine/colonnade/render/webaudio"
	"github.com/colonnade-engine/colonnade/render/webgl"
)

// InPage reports whether the program runs in a web page, as opposed to under Node.
func InPage() bool { return js.Global().Get("document").Truthy() }

// Platform implements [platform.Platform] and [platform.Suspender].
type Platform struct {
	game      string // the game's name, which keeps its data apart from that of other games on the origin
	suspended func()
}

// New returns the platform for a game.
func New(game string) *Platform { return &Platform{game: game} }

// OpenWindow draws on the page's canvas.
func (p *Platform) OpenWindow(app *engine.App, o platform.WindowOptions) (platform.Window, error) {
	// Opening any save file connects to the storage. That takes several events, and a game may save for the first time
	// as the page closes, when no more will come. A failure is reported by each later attempt to save.
	_, _ = save.Open("", p.game)

	window, err := webgl.Open(app, webgl.Options{Title: o.Title, Width: o.Width, Height: o.Height, Offscreen: o.Offscreen})
	if err != nil {
		return nil, err
	}
	return canvasWindow{window}, nil
}

// canvasWindow completes a [platform.Window] with what a browser does not tell.
type canvasWindow struct{ *webgl.Window }

// RefreshRate is a guess. It does not set the pace, since requestAnimationFrame follows the display.
func (canvasWindow) RefreshRate() int { return 60 }

// SwapTime is 0, because the browser swaps the buffers after the frame, while the program waits.
func (canvasWindow) SwapTime() time.Duration { return 0 }

// InstallSound plays through Web Audio.
func (*Platform) InstallSound(app *engine.App) { webaudio.Install(app) }

// UntilClosed returns a context that is cancelled when the player leaves the page, or the page's script asks the game to end.
var UntilClosed = sync.OnceValue(func() context.Context {
	ctx, cancel := context.WithCancel(context.Background())
	listener := js.FuncOf(func(js.Value, []js.Value) any {
		cancel()
		return nil
	})
	js.Global().Call("addEventListener", "pagehide", listener)
	js.Global().Call("addEventListener", "colonnadequit", listener)
	return ctx
})

// Query returns the parameters of the page's address. It is empty while the page plays a replay that the player has chosen.
func Query() url.Values {
	if chosenFiles().Truthy() {
		return nil
	}
	// A part that cannot be read is left out. It may be meant for the host, and cannot be told from a flag.
	query, _ := url.ParseQuery(strings.TrimPrefix(js.Global().Get("location").Get("search").String(), "?"))
	return query
}

// await waits for a promise.
func await(promise js.Value) (value js.Value, err error) {
	settled := make(chan struct{})
	fulfilled := js.FuncOf(func(_ js.Value, args []js.Value) any {
		value = args[0]
		close(settled)
		return nil
	})
	defer fulfilled.Release()
	rejected := js.FuncOf(func(_ js.Value, args []js.Value) any {
		err = errors.New(js.Global().Call("String", args[0]).String())
		close(settled)
		return nil
	})
	defer rejected.Release()

	promise.Call("then", fulfilled, rejected)
	<-settled
	return value, err
}
