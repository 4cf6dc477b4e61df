package launcher

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"reflect"

	"github.com/colonnade-engine/colonnade/games/launcher/internal/settings"
)

// Invalid returns an error for [Game].Validate that blames one setting. The
// pointer must lead into the settings that Validate was given, and rule completes
// "must be", as in "less than the stash".
func Invalid[T any](setting *T, rule string) error {
	return &invalidError{setting, fmt.Sprintf("must be %s, not %v", rule, *setting)}
}

// InRange returns nil if the setting is from least to most, and otherwise an error as [Invalid] does.
func InRange[T cmp.Ordered](setting *T, least, most T) error {
	if *setting >= least && *setting <= most {
		return nil
	}
	return Invalid(setting, fmt.Sprintf("from %v to %v", least, most))
}

type invalidError struct {
	setting any // a pointer
	problem string
}

func (e *invalidError) Error() string { return e.problem }

func (g *Game[S]) defaults() (s S) {
	if g.Defaults != nil {
		s = g.Defaults()
	}
	return s
}

// configFile is the file that -config names. It is read only once, since it may be a pipe.
type configFile struct {
	path     string // empty if there is none
	contents []byte
}

func readConfig(path string) (configFile, error) {
	if path == "" {
		return configFile{}, nil
	}
	contents, err := settings.Read(path)
	if err != nil {
		return configFile{}, fmt.Errorf("-config: cannot read %s: %w", path, cause(err))
	}
	return configFile{path, contents}, nil
}

// configure fills *s, to which the game's flags are bound: from base,
// then the file, then the flags. It validates after each of the last two, so as
// to know which is at fault.
func (g *Game[S]) configure(s *S, base S, file configFile, flags *flag.FlagSet, args []string) error {
	*s = base
	if file.path != "" {
		if err := g.loadFile(s, file); err != nil {
			return err
		}
	}
	if err := parse(flags, args); err != nil {
		return err
	}
	invalid, err := g.validate(s)
	switch {
	case invalid != nil:
		return usagef("%s %w", cmp.Or(flagOf(flags, invalid.setting), settings.NameOf(s, invalid.setting), "a setting"), invalid)
	case err != nil:
		return usageError{err}
	}
	return nil
}

func (g *Game[S]) loadFile(s *S, file configFile) error {
	lines, err := settings.Decode(file.path, file.contents, s)
	if err != nil {
		return usageError{err}
	}
	return g.validateFile(s, file.path, lines)
}

// validateFile blames a line of the file that s was read from.
func (g *Game[S]) validateFile(s *S, path string, lines settings.Lines) error {
	invalid, err := g.validate(s)
	switch {
	case invalid != nil:
		name := cmp.Or(settings.NameOf(s, invalid.setting), "a setting")
		return usageError{&settings.Error{Path: path, Line: lines[name], Message: name + " " + invalid.problem}}
	case err != nil:
		return usagef("%s: %w", path, err)
	}
	return nil
}

// validate returns the game's objection, and the first setting that it blames, if any.
func (g *Game[S]) validate(s *S) (*invalidError, error) {
	if g.Validate == nil {
		return nil, nil
	}
	err := g.Validate(s)
	invalid, _ := errors.AsType[*invalidError](err)
	return invalid, err
}

// flagOf names the flag that was given for a setting. The values of package
// flag's own kinds are pointers to their variables.
func flagOf(flags *flag.FlagSet, setting any) (name string) {
	flags.Visit(func(f *flag.Flag) {
		v := reflect.ValueOf(f.Value)
		if v.Kind() == reflect.Pointer && v.UnsafePointer() == reflect.ValueOf(setting).UnsafePointer() {
			name = "-" + f.Name
		}
	})
	return name
}
