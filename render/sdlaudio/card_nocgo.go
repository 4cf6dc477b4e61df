//go:build !cgo

package sdlaudio

import (
	"errors"

	"github.com/colonnade-engine/colonnade/engine/audio"
)

// soundCard stands in for the SDL audio device in a build without cgo. It never opens.
type soundCard struct{}

func (*soundCard) open(*audio.Mixer) error {
	return errors.New("sdlaudio: sound needs a cgo build; rebuild with CGO_ENABLED=1 and SDL2 installed")
}

func (*soundCard) failed() bool    { return false }
func (*soundCard) discard(float32) {}
func (*soundCard) closeDevice()    {}
func (*soundCard) close()          {}
