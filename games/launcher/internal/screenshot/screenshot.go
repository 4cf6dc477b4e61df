// Package screenshot is the launcher's feature behind -screenshot.
package screenshot

import (
	"bytes"
	"image/png"

	"github.com/colonnade-engine/colonnade/games/launcher/internal/core"
)

type feature struct{ file core.Output }

// New returns the hooks that the launcher calls: Check after it has parsed the flags, Open at the start of each
// run (the life of one app), and Finish after the last frame of a run that has not failed.
func New() core.Feature {
	f := &feature{}
	return core.Feature{Flags: f.flags, Check: f.askForPicture, Open: f.askForPicture, Finish: f.write}
}

func (f *feature) flags(flags *core.Flags) {
	flags.Output(&f.file, "screenshot", "write the last frame to `FILE` as PNG")
}

// askForPicture has the run draw even if it is headless, if -screenshot was given. It is the Check hook too,
// because -print-schedule, which must list the drawing systems, skips Open.
func (f *feature) askForPicture(r *core.Run) error {
	r.NeedsPicture = f.file.Wanted()
	return nil
}

func (f *feature) write(r *core.Run) error {
	if !f.file.Wanted() {
		return nil
	}
	picture, err := r.Window.Screenshot()
	if err != nil {
		return err
	}

	// One write, so that an old picture is replaced only if the whole new one fits.
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, picture); err != nil {
		return f.file.Explain(err) // adds the flag and the path
	}
	_, err = encoded.WriteTo(&f.file)
	return f.file.Explain(err)
}
