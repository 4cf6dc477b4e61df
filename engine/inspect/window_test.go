//go:build !js && !noinspector && cgo

package inspect_test

import (
	"encoding/binary"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"github.com/colonnade-engine/colonnade/engine/testdata/program"
	"github.com/colonnade-engine/colonnade/engine/testdata/xserver"
)

// purples counts the pixels that have red and blue but no green, which none of ShapeWar's own colours does.
// screen is the XWD file into which an X server draws.
func purples(screen string) (n int) {
	data := must(os.ReadFile(screen))
	start := binary.BigEndian.Uint32(data) + 12*binary.BigEndian.Uint32(data[76:]) // after the header and the colour map
	for pixel := data[start:]; len(pixel) >= 4; pixel = pixel[4:] {
		if pixel[0] > 0 && pixel[1] == 0 && pixel[2] > 0 {
			n++
		}
	}
	return n
}

func TestAnEditIsSeenInTheGamesWindowInChromium(t *testing.T) {
	const width, height = 320, 480
	path := program.WithCgo(t, "shapewar")
	home := t.TempDir()
	display := xserver.Start(t, width, height, "-fbdir", home, "-nocursor")
	env := []string{"DISPLAY=" + display, "HOME=" + home, "SDL_AUDIODRIVER=dummy"}
	b := openBrowser(t, launchWith(t, env, path, "-seed", "1", "-scale", "1", "-watch").url)

	see := func(least, most int) (shown int) {
		t.Helper()
		for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
			shown = purples(filepath.Join(home, "Xvfb_screen0"))
			if shown >= least && shown <= most {
				return shown
			}
		}
		t.Fatalf("the window has %d purple pixels, want %d to %d", shown, least, most)
		return 0
	}
	b.typeInto("#search", "Launcher"+kb.Enter)
	b.wait(`$('#matches').textContent === '1 match'`)
	b.click("#list .who")
	b.click(`[data-path="Sprite"] > .row .twist`)
	see(0, 0)

	t.Log("while the game runs")
	b.set("Sprite.Tint", "#ff00ff")
	vehicle := see(200, 3000)

	t.Log("while it is paused")
	b.pause()
	tick := b.tick()
	b.set("Position.X", "160")
	b.choose("#add-component", "Scale")
	b.set("Scale.X", "4")
	see(3*vehicle, width*height)
	b.set("Sprite.Tint", "#ffffff")
	see(0, 0)
	equal(t, "the tick", b.tick(), tick)
}
