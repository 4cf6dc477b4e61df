package launcher

import (
	"cmp"
	"fmt"

	"github.com/colonnade-engine/colonnade/games/launcher/internal/core"
)

// Invalid returns an error for [Game].Validate that blames one setting. The
// pointer must lead into the settings that Validate was given, and rule completes
// "must be", as in "less than the stash". It serves the Validate method of a data file's resource too.
func Invalid[T any](setting *T, rule string) error {
	return &core.InvalidError{Setting: setting, Problem: fmt.Sprintf("must be %s, not %v", rule, *setting)}
}

// InRange returns nil if the setting is from least to most, and otherwise an error as [Invalid] does. It is for limits
// that are computed. Constant ones go in the field's tag, as in `colonnade:"limits=1,4"`.
func InRange[T cmp.Ordered](setting *T, least, most T) error {
	if *setting >= least && *setting <= most {
		return nil
	}
	return Invalid(setting, fmt.Sprintf("from %v to %v", least, most))
}
