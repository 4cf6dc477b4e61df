//go:build !js && !noinspector

package inspector

import (
	"fmt"
	"strings"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/core"
	"github.com/colonnade-engine/colonnade/render"
)

// This file runs a headless game's presentation for as long as a page asks for the scene's picture.

// watchedFrames is how many frames the presentation runs after the latest work on a picture. That spans the pauses between a
// page's requests. It is a count, and not a time, so that slow frames cannot use it up.
const watchedFrames = 2 * core.WatchedRate

// scene gives the inspector its pictures.
type scene struct {
	viewer     *engine.Viewer // nil if the run has a presentation of its own
	framesLeft int
	reported   bool // the viewer's failure has been printed
}

// preview returns the value of inspect.Options.Preview.
func (s *scene) preview(app *engine.App) func(request []byte) func(until time.Time) ([]byte, error) {
	begin := render.Preview(app)
	if s.viewer == nil {
		return begin
	}
	return func(request []byte) func(time.Time) ([]byte, error) {
		step := begin(request)
		return func(until time.Time) ([]byte, error) {
			s.framesLeft = watchedFrames
			s.viewer.SetWatched(true)
			if err := s.viewer.Err(); err != nil {
				reason, _, _ := strings.Cut(err.Error(), "\n") // the log has the stack
				return nil, fmt.Errorf("the game's presentation has stopped: %s", reason)
			}
			return step(until)
		}
	}
}

// stepped suspends the presentation once no page looks at it. It prints a failure only when a page does.
func (s *scene) stepped(r *core.Run) {
	if s.framesLeft == 0 {
		return
	}
	s.framesLeft--
	s.viewer.SetWatched(s.framesLeft > 0)
	if err := s.viewer.Err(); err != nil && !s.reported {
		s.reported = true
		r.Say("the inspector's scene has no picture: %v", err)
	}
}
