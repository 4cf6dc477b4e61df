package main

import (
	"flag"
	"fmt"
	"strings"
	"testing"
)

func TestDevPassesOnTheGamesFlags(t *testing.T) {
	for line, want := range map[string]string{
		"":                               " . []",
		"-headless -seed 1":              " . [-headless -seed 1]",
		"-tags a,b -headless":            "a,b . [-headless]",
		"--tags=a ./swarm -entities 9":   "a ./swarm [-entities 9]",
		"./swarm -- -tags x":             " ./swarm [-tags x]",
		"-tags a -- -h":                  "a . [-h]",
		"-config my--game.toml -tags no": " . [-config my--game.toml -tags no]",
	} {
		var flags flag.FlagSet
		declareDev(&flags)
		err := flags.Parse(endOwnFlags(strings.Fields(line)))
		pkg, gameFlags := splitPackage(flags.Args())
		if got := fmt.Sprintf("%s %s %v", flags.Lookup("tags").Value, pkg, gameFlags); got != want || err != nil {
			t.Errorf("%q gave %q and %v, want %q", line, got, err, want)
		}
	}
}
