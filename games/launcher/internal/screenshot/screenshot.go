// Package screenshot is the launcher's feature behind -screenshot and -input-script, which together photograph a menu.
package screenshot

import (
	"bytes"
	"image/png"

	"github.com/colonnade-engine/colonnade/games/launcher/internal/core"
)

type feature struct {
	file   core.Output
	player player
}

// New returns the hooks that the launcher calls: Check after it has parsed the flags, Open at the start of each
// run (the life of one app), Stepped after each frame, and Finish after the last frame of a run that has not failed.
func New() core.Feature {
	f := &feature{}
	return core.Feature{
		Flags:   f.flags,
		Check:   f.check,
		Open:    f.askForPicture,
		Attach:  f.player.attach,
		Stepped: f.player.advance,
		Finish:  f.finish,
	}
}

func (f *feature) flags(flags *core.Flags) {
	flags.Output(&f.file, "screenshot", "write the last frame to `FILE` as PNG")
	f.player.flags(flags)
}

func (f *feature) check(r *core.Run) error {
	if err := f.player.check(r); err != nil {
		return err
	}
	return f.askForPicture(r)
}

// askForPicture has the run draw even if it is headless, if either flag was given. Check calls it too,
// because -print-schedule, which must list the drawing systems, skips Open.
func (f *feature) askForPicture(r *core.Run) error {
	r.Scripted = f.player.script != nil
	r.NeedsPicture = f.file.Wanted() || r.Scripted
	r.HasOwnEnd = r.HasOwnEnd || r.Scripted
	return nil
}

// finish writes the picture even if the script was cut short, since it may show why.
func (f *feature) finish(r *core.Run) error {
	if err := f.write(r); err != nil {
		return err
	}
	return f.player.checkFinished(r)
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
