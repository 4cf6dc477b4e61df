package core

import (
	"errors"
	"flag"
	"io"
	"net/netip"
	"net/url"
	"strings"
	"testing"
)

type linkSettings struct {
	Players int
	Nested  struct {
		Watch   bool
		Address netip.Addr
	}
}

func TestALinkGivesOnlyFlagsThatAreHarmless(t *testing.T) {
	game := &Game{
		Name:     "game",
		Defaults: func() Settings { return new(linkSettings) },
		Flags: func(flags *flag.FlagSet, settings Settings) {
			s := settings.(*linkSettings)
			flags.IntVar(&s.Players, "players", 0, "")
			flags.BoolVar(&s.Nested.Watch, "watch", false, "")
			flags.TextVar(&s.Nested.Address, "address", netip.Addr{}, "")
			flags.Int("global", 0, "")
			flags.Func("action", "", func(string) error { return nil })
		},
	}
	absent := Feature{Flags: func(flags *Flags) { flags.Absent(errors.New("it is left out"), "host") }}

	for query, want := range map[string]string{
		"watch&players=3&v=12&seed=7&json": "-json=true -players=3 -seed=7 -watch=true",
		"address=::1&watch=false":          "-address=::1 -watch=false",
		"players=1+-headless":              "-players=1 -headless", // one argument
		"-headless&headless%3D1":           "",
		"headless":                         "may not give -headless",
		"config=a.toml":                    "may not give -config",
		"global=1":                         "may not give -global",
		"action=1":                         "may not give -action",
		"host=:1":                          "-host: it is left out",
	} {
		link, err := url.ParseQuery(query)
		if err != nil {
			t.Fatal(err)
		}
		p := &Program{Game: game, Features: []Feature{absent}, Stderr: io.Discard, Link: link}
		p.declareFlags()
		err = p.addLinkedFlags()
		refused := err != nil && want != "" && strings.Contains(err.Error(), want)
		accepted := err == nil && strings.Join(p.Args, " ") == want && len(p.Args) <= len(link)
		if !refused && !accepted {
			t.Errorf("?%s gives %q and %v, want %q", query, p.Args, err, want)
		}
	}
}
