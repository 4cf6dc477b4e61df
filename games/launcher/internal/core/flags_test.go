package core

import (
	"errors"
	"flag"
	"testing"
)

func TestAGamesFlagWinsOverOneThatTheLauncherHasGained(t *testing.T) {
	var ofGame, ofLauncher, other string
	game := &Game{
		Name:     "game",
		Defaults: func() Settings { return new(struct{}) },
		Flags: func(flags *flag.FlagSet, _ Settings) {
			flags.StringVar(&ofGame, "input-script", "", "")
			flags.Bool("left-out", false, "")
			if flags.Lookup("seed") == nil || flags.Lookup("slot") == nil {
				t.Error("the game cannot look up the reserved flags")
			}
		},
	}
	feature := Feature{Flags: func(flags *Flags) {
		flags.String("slot", "", "")
		flags.StringVar(&ofLauncher, "input-script", "", "")
		flags.StringVar(&other, "gamepad-mappings", "", "")
		flags.Absent(errors.New("it is left out"), "left-out")
	}}

	p := &Program{Game: game, Features: []Feature{feature}}
	p.declareFlags()
	if err := p.flags.Parse([]string{"-input-script=a", "-gamepad-mappings=b", "-left-out", "-seed=7"}); err != nil {
		t.Fatal(err)
	}
	if ofGame != "a" || ofLauncher != "" || other != "b" || p.Seed.Value != 7 {
		t.Errorf("the game got %q, and the launcher %q, %q and the seed %d", ofGame, ofLauncher, other, p.Seed.Value)
	}
	if p.Given("input-script") || !p.Given("gamepad-mappings") {
		t.Error("Given must report the launcher's flags, and only those")
	}
	if err := p.refuseAbsentFlags(); err != nil {
		t.Errorf("the game's own flag is refused: %v", err)
	}
}
