package key

import "testing"

var (
	steer  = System{"steer", 1}
	second = System{"(*AI).think", 2}
	wordy  = System{"king of the hill, of all things for 2", 1}
)

// stored has the text of each kind. Files hold these texts, so none may change.
var stored = map[string]Key{
	"clock":                                       {Kind: Clock},
	"functions of the systems":                    {Kind: Functions},
	"resource main.Score":                         {Kind: Resource, Type: "main.Score"},
	"state main.Screen":                           {Kind: State, Type: "main.Screen"},
	"events []main.Hit":                           {Kind: Events, Type: "[]main.Hit"},
	"attachment the physics":                      {Kind: Attachment, Type: "the physics"},
	"switch of the game":                          {Kind: GameSwitch},
	"switch of the pause":                         {Kind: PauseSwitch},
	"switch of the set ai":                        {Kind: SetSwitch, Type: "ai"},
	"switch of the game's end":                    {Kind: Switch, System: System{"the game's end", 1}},
	"switch of (*AI).think#2":                     {Kind: Switch, System: second},
	"wait of steer":                               {Kind: Wait, System: steer},
	"entry of room#1":                             {Kind: Entry, System: System{"room#1", 1}},
	"inbox of steer":                              {Kind: Inbox, System: steer},
	"local int of steer":                          {Local, steer, "int", 1},
	"local 2 int of (*AI).think#2":                {Local, second, "int", 2},
	`local struct { of int "} of " } of steer`:    {Local, steer, `struct { of int "} of " }`, 1},
	"local int of " + wordy.Name:                  {Local, wordy, "int", 1},
	"reader 3 of steer, of events main.Hit":       {Reader, steer, "main.Hit", 3},
	"reader 1 of " + wordy.Name + ", of events T": {Reader, wordy, "T", 1},
	"reader 1 of steer, of inbox of steer":        {InboxReader, steer, "", 1},
	"removals of main.Coin for steer 2":           {Removals, steer, "main.Coin", 2},
	"removals of T for " + wordy.Name + " 1":      {Removals, wordy, "T", 1},
	"removals of main.Coin for  1":                {Removals, System{}, "main.Coin", 1},
	"clockwork":                                   {Type: "clockwork"},
	"reader one of steer":                         {Type: "reader one of steer"},
	"":                                            {},
}

func TestKeysPrintAndParseAsTheyAreStored(t *testing.T) {
	for text, k := range stored {
		if k.String() != text || Parse(text) != k {
			t.Errorf("%#v prints as %q, and %q parses as %#v", k, k, text, Parse(text))
		}
	}
	if got := ParseChanges("(*AI).think#2 3"); got != (Key{Changes, second, "", 3}) {
		t.Errorf("got %#v", got)
	}
}

func FuzzAnyTextSurvivesParsing(f *testing.F) {
	for text := range stored {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if Parse(text).String() != text || ParseChanges(text).String() != text || ParseSystem(text).String() != text {
			t.Errorf("%q came back changed", text)
		}
	})
}
