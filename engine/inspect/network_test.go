//go:build !js && !noinspector

package inspect_test

import (
	"encoding/json"
	"errors"
	"os"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/colonnade-engine/colonnade/engine/testdata/program"
)

func TestANetworkMatchRefusesChangesInChromium(t *testing.T) {
	const reason = "it is played over the network"
	path := program.WithoutCgo(t, "bountyhunter")
	host := launch(t, path, "-seed", "1", "-players", "2", "-host", "127.0.0.1:0")
	guest := launch(t, path, "-join", host.awaitLine(t, `join code: (\S+)`))
	b := openBrowser(t, host.url)
	b.waitForTick(">", 0)
	isRefused := func() {
		t.Helper()
		b.wait(`$('#toasts', %q) && $('#state', 'Running') && ($('#toasts').replaceChildren() ?? true)`, reason)
	}

	t.Log("the page says why, and the time controls are off")
	b.wait(`$('#refusal', %q) && $('#timeline').title.includes('the peers share one clock')`, reason)
	b.wait(`['play', 'step', 'back', 'slider', 'speed', 'quit', 'undo', 'redo'].every(id => $('#' + id).disabled)`)
	b.do(chromedp.KeyEvent(" ,."))

	t.Log("a field cannot be typed in, and a control that the keyboard reaches is refused")
	b.selectEntity("stash 0")
	x := b.current("Position.X")
	y := b.current("Position.Y")
	b.wait(`$(%q).readOnly`, box("Position.X"))
	b.wait(`$('#despawn').focus() ?? true`)
	b.do(chromedp.KeyEvent(kb.Enter))
	isRefused()

	t.Log("a drag in the scene moves nothing")
	b.click("#tab-scene")
	b.wait(`$('#scene-count').textContent`)
	var from [2]float64
	point := b.fromModule("scene.js", `module.camera.zoom && JSON.stringify(module.camera.toScreen(%s, %s)
		.map((pixels, axis) => pixels + $('#scene-canvas').getBoundingClientRect()[axis ? 'y' : 'x']))`, x, y)
	if err := json.Unmarshal([]byte(point), &from); err != nil {
		t.Fatal(err)
	}
	b.drag(from[0], from[1], from[0]-60, from[1]+60)
	isRefused()
	b.click("#tab-entities")
	equal(t, "the stash's place", b.current("Position.X"), x)

	t.Log("the guest's page refuses too, and the match goes on in step")
	b.do(chromedp.Navigate(guest.url))
	b.wait(`$('#refusal', %q) && $('#play').disabled`, reason)
	b.choose("#entities .spawn", "Empty entity")
	isRefused()
	b.waitForTick(">", b.tick()+45) // the peers compare hashes every 15 ticks, and a guest that differs is dropped with an error
	for _, peer := range []*process{guest, host} {
		if err := errors.Join(peer.cmd.Process.Signal(os.Interrupt), peer.cmd.Wait()); err != nil {
			t.Error(err, peer.said())
		}
	}
}
