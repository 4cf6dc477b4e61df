package launcher

import (
	"bytes"
	"cmp"
	"errors"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/colonnade-engine/colonnade/engine/replay"
	"github.com/colonnade-engine/colonnade/engine/save"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/settings"
)

// The first line of stored settings says how the simulation was built.
const (
	headlessLine = "# headless\n"
	windowedLine = "# windowed\n"
)

// origin is what the simulation is built from: the flags and settings, or a save or a replay.
type origin[S any] struct {
	settings S
	headless bool
	seed     uint64
	tickRate int // 0 to ask the game

	from   *save.File
	slot   string
	file   *os.File // of the replay
	replay *replay.Replay
}

// text is the settings as saves and replays keep them.
func (o *origin[S]) text() (string, error) {
	text := bytes.NewBufferString(windowedLine)
	if o.headless {
		text = bytes.NewBufferString(headlessLine)
	}
	err := settings.Write(text, &o.settings)
	return text.String(), err
}

func (o *origin[S]) close() {
	if o.file != nil {
		_ = o.file.Close() // it was only read
	}
}

func (s *session[S]) findOrigin() error {
	s.origin = origin[S]{settings: s.settings, headless: s.headless, seed: s.seed.value}
	switch {
	case s.load != "":
		return inFlag("load", s.openSave())
	case s.replay != "":
		return inFlag("replay", s.openReplay())
	case s.network.invitation != nil:
		return s.acceptInvitation()
	case !s.seed.given:
		s.origin.seed = freshSeed()
	}
	s.origin.headless = s.headless && s.host == "" // a headless peer plays its own seat
	return nil
}

func inFlag(name string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("-%s: %w", name, err)
}

func (s *session[S]) openSave() (err error) {
	if _, err := os.Stat(s.load); err != nil {
		return fmt.Errorf("cannot read %s: %w", s.load, cause(err))
	}
	if s.origin.from, err = save.Open(s.load, s.game.Name); err != nil {
		return err
	}
	slots, err := s.origin.from.Slots()
	if err != nil {
		return err
	}
	i := slices.IndexFunc(slots, func(slot save.Slot) bool { return s.slot == "" || slot.Name == s.slot })
	if i < 0 {
		return noSuchSlot(s.load, s.slot, slots)
	}
	s.origin.slot = slots[i].Name
	if err := s.adopt(slots[i].Settings, slots[i].Seed, slots[i].TickRate); err != nil {
		return fmt.Errorf("cannot load %s: %w", s.load, err)
	}
	return nil
}

func noSuchSlot(path, name string, slots []save.Slot) error {
	if len(slots) == 0 {
		return fmt.Errorf("%s is empty: it holds no save", path)
	}
	var names []string
	for _, slot := range slots[:min(len(slots), 10)] {
		names = append(names, slot.Name)
	}
	return fmt.Errorf("%s has no slot %q; its latest are %q", path, name, names)
}

func (s *session[S]) openReplay() (err error) {
	o := &s.origin
	info, err := os.Stat(s.replay)
	if err == nil && !info.Mode().IsRegular() {
		err = errors.New("it is not an ordinary file")
	}
	if err == nil {
		o.file, err = os.Open(s.replay)
	}
	if err == nil {
		o.replay, err = replay.Open(o.file, info.Size())
	}
	if err == nil && o.replay.Game != s.game.Name {
		err = fmt.Errorf("it belongs to the game %q, not %q", o.replay.Game, s.game.Name)
	}
	if err == nil {
		err = s.adopt(o.replay.Settings, o.replay.Seed, o.replay.TickRate)
	}
	if err != nil {
		return fmt.Errorf("cannot play %s: %w", s.replay, cause(err))
	}
	if warning := o.replay.Foreign(); warning != "" {
		s.say("warning: %s", warning)
	}
	if o.replay.CutOff {
		s.say("warning: %s is truncated, as when a recording is cut off; playing the %d ticks that it has", s.replay, o.replay.Length)
	}
	return nil
}

// adopt builds the simulation as a file's was. Settings that the launcher did not write are left alone.
func (s *session[S]) adopt(text string, seed uint64, tickRate int) error {
	o := &s.origin
	o.seed, o.tickRate = seed, tickRate
	if tickRate < 1 || tickRate > 1000 {
		return fmt.Errorf("the file is damaged: its tick rate is %d", tickRate)
	}
	if !strings.HasPrefix(text, headlessLine) && !strings.HasPrefix(text, windowedLine) {
		return nil
	}
	stored := s.game.defaults()
	err := toml.NewDecoder(strings.NewReader(text)).DisallowUnknownFields().Decode(&stored)
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		for _, each := range unknown.Errors {
			s.say("warning: not loaded: the setting %s: the game no longer has it", strings.Join(each.Key(), "."))
		}
		err = nil
	}
	if err != nil {
		return fmt.Errorf("its settings are damaged, or no longer fit the game: %w", err)
	}
	if invalid, err := s.game.validate(&stored); invalid != nil {
		return fmt.Errorf("the game refuses its settings: %s %w", cmp.Or(settings.NameOf(&stored, invalid.setting), "one"), invalid)
	} else if err != nil {
		return fmt.Errorf("the game refuses its settings: %w", err)
	}
	o.settings, o.headless = stored, strings.HasPrefix(text, headlessLine)
	return nil
}

// overruled lists the game's flags, and -config, where they ask for other settings than the origin's.
func (s *session[S]) overruled() (names []string) {
	var own, stored strings.Builder
	if settings.Write(&own, &s.settings) == nil && settings.Write(&stored, &s.origin.settings) == nil &&
		s.config != "" && own.String() != stored.String() {
		names = append(names, "-config")
	}
	if s.game.Flags == nil {
		return names
	}
	bound := s.game.defaults()
	theirs := flag.NewFlagSet("", flag.ContinueOnError)
	s.game.Flags(theirs, &bound)
	bound = s.origin.settings
	s.flags.Visit(func(given *flag.Flag) {
		// A flag.Func has no value to compare.
		if f := theirs.Lookup(given.Name); f != nil && (f.Value.String() != given.Value.String() ||
			f.Value.String() == "" && own.String() != stored.String()) {
			names = append(names, "-"+given.Name)
		}
	})
	return names
}

// warnOfLoad says why a loaded game may end at once, or never.
func (s *session[S]) warnOfLoad() {
	switch {
	case s.app.Done():
		s.say("warning: the saved game had ended")
	case s.ticks.given && s.app.Ticks() > s.ticks.value:
		s.say("warning: the save is at tick %d, which is past -ticks", s.app.Ticks())
	case s.headless && !s.origin.headless:
		s.say("warning: the save was made in a window, and nobody takes its players' seats")
	}
}

// resume puts the origin's state into the app, if it has any.
func (s *session[S]) resume() (err error) {
	var losses []string
	switch o := &s.origin; {
	case o.from != nil:
		if losses, err = o.from.Load(s.app, o.slot); err != nil {
			return inFlag("load", err)
		}
	case o.replay != nil:
		if s.playback.Player, err = o.replay.Play(s.app); err != nil {
			return inFlag("replay", fmt.Errorf("cannot play %s: %w", s.replay, err))
		}
		losses = s.playback.Losses
		s.playback.losses = len(s.playback.Losses)
		s.playback.last = o.replay.Length
	default:
		return nil
	}
	if names := s.overruled(); len(names) > 0 {
		s.say("warning: %s brings its own settings, so the simulation ignores %s", s.load+s.replay, strings.Join(names, " and "))
	}
	s.reportLosses(losses)
	return nil
}

func (s *session[S]) reportLosses(losses []string) {
	for _, loss := range losses {
		s.say("warning: not loaded: %s", loss)
	}
}
