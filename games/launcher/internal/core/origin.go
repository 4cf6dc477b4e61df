package core

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/colonnade-engine/colonnade/games/launcher/internal/settings"
)

// This file decides a run's origin: the seed, settings and tick rate from which its simulation is built. They are
// normally the player's own. With -load, -replay or -join, the run adopts those of the save, the replay or the host
// instead, and warns of the flags that it therefore ignores.

// The first line of stored settings says whether the simulation was built for a headless run.
const (
	headlessLine = "# headless\n"
	windowedLine = "# windowed\n"
)

const maxTickRate = 1000

// Origin is what the simulation is built from. It comes from the flags and the player's settings,
// unless a feature adopts that of a save, a replay or a host.
type Origin struct {
	Settings Settings
	Headless bool // the headless argument for the game's Simulate
	Seed     uint64

	// Restore, if set, puts a stored state into the app, before the app starts.
	Restore func() error

	tickRate int  // 0 means the rate that the game's Setup returns
	adopted  bool // the origin came from a save, a replay or a host
}

// Text returns the settings as saves, replays and network matches hold them.
func (o *Origin) Text() (string, error) {
	var text strings.Builder
	if o.Headless {
		text.WriteString(headlessLine)
	} else {
		text.WriteString(windowedLine)
	}
	err := settings.Write(&text, o.Settings)
	return text.String(), err
}

// findOrigin starts r.Origin from the player's own settings and flags, and then lets each feature's Origin hook,
// such as that of -load, change it.
func (r *Run) findOrigin() error {
	r.Origin = Origin{Settings: r.Settings, Headless: r.Headless, Seed: r.Seed.Value}
	if !r.Seed.Given {
		r.Origin.Seed = freshSeed()
	}
	return r.each(func(f Feature) Hook { return f.Origin })
}

// freshSeed returns a random seed that is short enough to type, and exact in JSON readers that use float64.
func freshSeed() uint64 { return rand.Uint64N(1e9) }

// Adopt takes the origin from a save, a replay or a host. text is the settings that were stored there by [Origin.Text].
// Text in any other form is ignored, and the player's settings stay in force.
func (r *Run) Adopt(text string, seed uint64, tickRate int) error {
	if tickRate < 1 || tickRate > maxTickRate {
		return fmt.Errorf("the file is damaged: its tick rate is %d", tickRate)
	}
	r.Origin.Seed = seed
	r.Origin.tickRate = tickRate
	r.Origin.adopted = true

	headless := strings.HasPrefix(text, headlessLine)
	if !headless && !strings.HasPrefix(text, windowedLine) {
		return nil
	}
	stored, err := r.decodeStored(text)
	if err != nil {
		return err
	}
	r.Origin.Settings = stored
	r.Origin.Headless = headless
	return nil
}

// decodeStored reads settings that an older version of the game may have written.
func (r *Run) decodeStored(text string) (Settings, error) {
	stored := r.Game.Defaults()
	err := toml.NewDecoder(strings.NewReader(text)).DisallowUnknownFields().Decode(stored)
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		for _, each := range unknown.Errors {
			r.Warn("not loaded: the setting %s: the game no longer has it", strings.Join(each.Key(), "."))
		}
	} else if err != nil {
		return nil, fmt.Errorf("its settings are damaged, or no longer fit the game: %w", err)
	}

	err = r.Game.Validate(stored)
	if invalid, ok := errors.AsType[*InvalidError](err); ok {
		name := cmp.Or(settings.NameOf(stored, invalid.Setting), "one")
		return nil, fmt.Errorf("the game refuses its settings: %s %w", name, invalid)
	}
	if err != nil {
		return nil, fmt.Errorf("the game refuses its settings: %w", err)
	}
	return stored, nil
}

// WarnOfIgnoredFlags warns about -config and the game's own flags, if they ask for settings that differ from the
// adopted ones. reason begins the warning, and says where the adopted settings came from.
func (r *Run) WarnOfIgnoredFlags(reason string) {
	if names := r.ignoredFlags(); len(names) > 0 {
		r.Warn("%s, so the simulation ignores %s", reason, strings.Join(names, " and "))
	}
}

// ignoredFlags returns the names of the given flags whose values the adopted settings override.
func (r *Run) ignoredFlags() (names []string) {
	var own, adopted strings.Builder
	err := errors.Join(settings.Write(&own, r.Settings), settings.Write(&adopted, r.Origin.Settings))
	differ := err == nil && own.String() != adopted.String()
	if differ && r.configPath != "" {
		names = append(names, "-config")
	}

	// Bind a second set of the game's flags to the adopted settings, to see each flag's value there.
	bound := r.Game.Defaults()
	adoptedFlags := flag.NewFlagSet("", flag.ContinueOnError)
	r.Game.Flags(adoptedFlags, bound)
	assign(bound, r.Origin.Settings)

	r.flags.Visit(func(given *flag.Flag) {
		f := adoptedFlags.Lookup(given.Name)
		if f == nil {
			return // the flag is the launcher's
		}
		// A flag.Func has no value to compare, so it is named if the settings differ at all.
		value := f.Value.String()
		if value != given.Value.String() || value == "" && differ {
			names = append(names, "-"+given.Name)
		}
	})
	return names
}

// WarnOfLosses prints a warning for each loss: data in a save or a replay that this version of the game cannot load.
func (r *Run) WarnOfLosses(losses []string) {
	for _, loss := range losses {
		r.Warn("not loaded: %s", loss)
	}
}
