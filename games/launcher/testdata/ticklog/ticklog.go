// Package ticklog is a toy feature, which shows all that a new one needs. With -ticklog FILE,
// it writes the number of entities after each step.
package ticklog

import (
	"bufio"
	"fmt"

	"github.com/colonnade-engine/colonnade/games/launcher/internal/core"
)

type feature struct {
	file  core.Output
	lines *bufio.Writer // nil without the flag
}

// New returns the feature.
func New() core.Feature {
	f := &feature{}
	return core.Feature{Flags: f.flags, Start: f.start, Stepped: f.stepped, Summary: f.summary}
}

func (f *feature) flags(flags *core.Flags) {
	flags.Output(&f.file, "ticklog", "write the number of entities after each tick to `FILE`")
}

func (f *feature) start(r *core.Run) error {
	f.lines = nil
	if f.file.Wanted() {
		f.lines = bufio.NewWriter(&f.file)
		r.Defer(func() error { return f.file.Explain(f.lines.Flush()) })
	}
	return nil
}

func (f *feature) stepped(r *core.Run) {
	if f.lines != nil {
		fmt.Fprintln(f.lines, r.App.Ticks(), r.App.Sim().Len())
	}
}

func (f *feature) summary(*core.Run) (key string, value any) {
	if f.lines == nil {
		return "", nil
	}
	return "ticklog", f.file.Path
}
