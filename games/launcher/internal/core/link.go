package core

import (
	"flag"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/colonnade-engine/colonnade/games/launcher/internal/cli"
)

// This file turns the parameters of a web page's address into flags. Anyone can write a link, so it accepts only flags
// that change nothing that the player has stored, and that leave the page responsive.

// linkable lists the launcher's own flags that a link may give.
var linkable = []string{"checked", "json", "load", "print-config", "print-schedule", "replay", "seed", "stats", "sync-test", "ticks"}

// addLinkedFlags appends the flags of p.Link to p.Args. A parameter that names no flag is only warned of, because
// hosts and trackers add their own.
func (p *Program) addLinkedFlags() error {
	p.Args = slices.Clip(p.Args)
	for _, name := range slices.Sorted(maps.Keys(p.Link)) {
		f := p.flags.Lookup(name)
		if f == nil {
			fmt.Fprintf(p.Stderr, "%s: warning: the address has %.40q, which is no flag\n", p.Game.Name, name)
			continue
		}
		if absent := p.flags.absent[name]; absent != nil {
			return cli.Usagef("-%s: %w", name, absent)
		}
		if !slices.Contains(linkable, name) && !setsField(f, p.bound) {
			return cli.Usagef("the page's address may not give -%s, since anyone can write a link", name)
		}
		for _, value := range p.Link[name] {
			if value == "" && isBool(f) {
				value = "true"
			}
			p.Args = append(p.Args, "-"+name+"="+value)
		}
	}
	return nil
}

func isBool(f *flag.Flag) bool {
	value, ok := f.Value.(interface{ IsBoolFlag() bool })
	return ok && value.IsBoolFlag()
}

// setsField reports whether a flag is bound to a part of the settings. Such a value is validated, and is not kept. A flag
// that calls a function, or sets any other variable, could do anything.
func setsField(f *flag.Flag, settings Settings) bool {
	variable := reflect.ValueOf(f.Value) // most flags' values are pointers to their variables
	if getter, ok := f.Value.(flag.Getter); ok && variable.Kind() != reflect.Pointer {
		variable = reflect.ValueOf(getter.Get()) // that of a TextVar holds one
	}
	if variable.Kind() != reflect.Pointer {
		return false
	}
	whole := reflect.ValueOf(settings)
	offset := variable.Pointer() - whole.Pointer() // it wraps around for a lower address
	return offset < whole.Type().Elem().Size()
}
