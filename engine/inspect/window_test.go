//go:build !js && !noinspector && cgo

package inspect_test

import (
	"image"
	"image/color"
	"image/png"
	"maps"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"github.com/colonnade-engine/colonnade/engine/testdata/program"
	"github.com/colonnade-engine/colonnade/render/testdata/xvfb"
)

// colours counts a picture's opaque pixels by their colour.
func colours(picture image.Image) map[color.NRGBA]int {
	counts := map[color.NRGBA]int{}
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			if c := color.NRGBAModel.Convert(picture.At(x, y)).(color.NRGBA); c.A == 255 {
				counts[c]++
			}
		}
	}
	return counts
}

func TestAnEditIsSeenInTheGamesWindowInChromium(t *testing.T) {
	const width, height = 320, 480
	path := program.WithCgo(t, "shapewar")
	display := xvfb.Start(t, width, height)
	env := []string{"DISPLAY=" + display, "HOME=" + t.TempDir(), "SDL_AUDIODRIVER=dummy"}
	b := openBrowser(t, launchWith(t, env, path, "-seed", "1", "-scale", "1", "-watch").url)
	window := xvfb.Find(t, display, "ShapeWar")

	// The size of the player's vehicle is told by how much of its main colour the window shows.
	file := must(os.Open("../../games/shapewar/assets/launcher.png"))
	defer func() { _ = file.Close() }()
	sprite := colours(must(png.Decode(file)))
	paint := slices.MaxFunc(slices.Collect(maps.Keys(sprite)), func(a, b color.NRGBA) int { return sprite[a] - sprite[b] })
	seeWidth := func(scale int) {
		t.Helper()
		shown := 0
		for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
			shown = colours(window.Picture(width, height))[paint]
			if shown == scale*sprite[paint] {
				return
			}
		}
		t.Fatalf("the window has %d pixels of %v, want %d times %d", shown, paint, scale, sprite[paint])
	}
	seeWidth(1)

	t.Log("while the game runs")
	b.typeInto("#search", "Launcher"+kb.Enter)
	b.wait(`$('#matches').textContent === '1 match'`)
	b.click("#list .who")
	b.choose("#add-component", "Scale")
	b.set("Scale.X", "2")
	seeWidth(2)

	t.Log("while it is paused")
	b.pause()
	tick := b.tick()
	b.set("Position.X", "160")
	b.set("Scale.X", "4")
	seeWidth(4)
	b.click("#undo")
	seeWidth(2)
	equal(t, "the tick", b.tick(), tick)
}
