package core

import "github.com/colonnade-engine/colonnade/games/launcher/internal/cli"

// Absent returns what is left of a feature in a build without it: its flags, each of which takes a value and is
// refused with the reason. The names stay taken, so a game's own flags are the same in every build.
func Absent(reason error, names ...string) Feature {
	declare := func(flags *Flags) {
		for _, name := range names {
			flags.String(name, "", reason.Error())
		}
	}
	check := func(r *Run) error {
		for _, name := range names {
			if r.Given(name) {
				return cli.Usagef("-%s: %w", name, reason)
			}
		}
		return nil
	}
	return Feature{Flags: declare, Check: check}
}
