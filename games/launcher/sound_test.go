//go:build cgo && linux

package launcher

import (
	"os"
	"testing"

	"github.com/colonnade-engine/colonnade/render/testdata/xvfb"
)

func init() { variants["muted"] = mutedGame }

// mutedGame has a sound device that fails at its first write.
func mutedGame() Game[tinySettings] {
	game := noisyGame()
	_ = os.Setenv("SDL_DISKAUDIOFILE", "/dev/full") // the test waits for the failure
	return game
}

func TestAFailingSoundDeviceIsReported(t *testing.T) {
	t.Setenv(variant, "muted")
	game := start(t, os.Args[0], xvfb.Start(t, 320, 240))
	game.awaitLine("tiny: sdlaudio: the sound device has failed")
	game.interrupt().succeeded()
}
