//go:build cgo && linux

package launcher

import (
	"testing"

	"github.com/colonnade-engine/colonnade/render/testdata/xvfb"
)

func TestTheEndOfTheWindowKeepsTheSave(t *testing.T) {
	for name, end := range map[string]func(xvfb.Window){
		"it is closed":        xvfb.Window.AskToClose,
		"it is destroyed":     xvfb.Window.Destroy,
		"the display is lost": xvfb.Window.Disconnect,
	} {
		t.Run(name, func(t *testing.T) {
			display := xvfb.Start(t, 320, 240)
			for range attempts {
				game := startKeeping(t, display)
				game.await(announced)
				end(xvfb.Find(t, display, "tiny"))
				game.wait().succeeded()
				game.check()
			}
		})
	}
}
