package launcher

import (
	"testing"
	"testing/fstest"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/engine/enginetest"
	"github.com/colonnade-engine/colonnade/input"
)

func TestNewAppIsTheAppOfARun(t *testing.T) {
	game := tinyGame()
	game.Assets = fstest.MapFS{"glow.frag": {Data: []byte("// glow")}}
	game.Setup = func(tinySettings) Setup { return Setup{TickRate: 50} }
	if period := NewApp(game, engine.Options{TickRate: 100}).Period(); period != 10*time.Millisecond {
		t.Errorf("at 100 ticks a second, one lasts %v", period)
	}

	g := enginetest.New(t, NewApp(game, engine.Options{}))
	if err := asset.Install(g.App).Load(asset.ShaderAt("glow.frag")); err != nil || g.Period() != 20*time.Millisecond {
		t.Errorf("loading gave %v, and a tick lasts %v", err, g.Period())
	}
	input.DevicesOf(g.App).Tap(game.Defaults().Keys.Quit[0])
	g.StepUntil(5, g.Done)
}
