package profiles

import (
	"fmt"
	"image"
	"io"
	"time"

	"github.com/colonnade-engine/colonnade/games/launcher/internal/platform"
)

// measuredWindow is a window that counts its frames' draw calls and times, for -stats.
type measuredWindow struct {
	platform.Window
	shown frameStats

	screenshots     int
	screenshotCalls int           // of the latest
	screenshotTime  time.Duration // of the latest
}

// frameStats describes the frames that a window has shown.
type frameStats struct {
	frames                  int
	calls, submit, swapping series // the times are in milliseconds
}

// series sums up one figure over all frames.
type series struct{ sum, most float64 }

func (s *series) add(v float64) {
	s.sum += v
	s.most = max(s.most, v)
}

func milliseconds(d time.Duration) float64 { return 1e3 * d.Seconds() }

// add counts a frame. swapping is the part of its time that went on swapping the window's buffers.
func (s *frameStats) add(calls int, presenting, swapping time.Duration) {
	s.frames++
	s.calls.add(float64(calls))
	s.submit.add(milliseconds(presenting - swapping))
	s.swapping.add(milliseconds(swapping))
}

func (s *frameStats) write(w io.Writer) {
	frames := float64(s.frames)
	fmt.Fprintf(w, "%9s %9s\n", "mean", "max")
	fmt.Fprintf(w, "%9.1f %9.0f  draw calls\n", s.calls.sum/frames, s.calls.most)
	fmt.Fprintf(w, "%9.2f %9.2f  ms submitting to the graphics driver\n", s.submit.sum/frames, s.submit.most)
	fmt.Fprintf(w, "%9.2f %9.2f  ms waiting for the driver and the display\n", s.swapping.sum/frames, s.swapping.most)
}

// Present leaves out the frames of a minimised window, which shows nothing.
func (w *measuredWindow) Present() error {
	start := time.Now()
	err := w.Window.Present()
	if err == nil && !w.Minimized() {
		w.shown.add(w.DrawCalls(), time.Since(start), w.SwapTime())
	}
	return err
}

func (w *measuredWindow) Screenshot() (*image.NRGBA, error) {
	start := time.Now()
	picture, err := w.Window.Screenshot()
	if err == nil {
		w.screenshots++
		w.screenshotCalls = w.DrawCalls()
		w.screenshotTime = time.Since(start)
	}
	return picture, err
}
