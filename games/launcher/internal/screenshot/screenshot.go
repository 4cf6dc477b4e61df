// Package screenshot is the launcher's feature behind -screenshot.
package screenshot

import (
	"bytes"
	"image/png"

	"github.com/colonnade-engine/colonnade/games/launcher/internal/core"
)

type feature struct{ file core.Output }

// New returns the feature.
func New() core.Feature {
	f := &feature{}
	return core.Feature{Flags: f.flags, Check: f.askForPicture, Open: f.askForPicture, Finish: f.write}
}

func (f *feature) flags(flags *core.Flags) {
	flags.Output(&f.file, "screenshot", "write the last frame to `FILE` as PNG")
}

// askForPicture has the run draw even if it is headless. It is the Check hook too, because -print-schedule skips Open.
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
		return f.file.Explain(err)
	}
	_, err = encoded.WriteTo(&f.file)
	return f.file.Explain(err)
}
