package core

import (
	"maps"
	"slices"

	"github.com/colonnade-engine/colonnade/games/launcher/internal/cli"
)

// Absent declares flags of a feature that this build leaves out. Giving one is refused with the reason. The names stay
// taken, so a game's own flags are the same in every build.
func (f *Flags) Absent(reason error, names ...string) {
	for _, name := range names {
		f.String(name, "", reason.Error())
		f.absent[name] = reason
	}
}

// AbsentBool is [Flags.Absent] for a flag that takes no value.
func (f *Flags) AbsentBool(reason error, name string) {
	f.Bool(name, false, reason.Error())
	f.absent[name] = reason
}

func (p *Program) refuseAbsentFlags() error {
	for _, name := range slices.Sorted(maps.Keys(p.flags.absent)) {
		if p.Given(name) {
			return cli.Usagef("-%s: %w", name, p.flags.absent[name])
		}
	}
	return nil
}
