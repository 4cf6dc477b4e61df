package main

import (
	"fmt"
	"runtime"
	"slices"

	"github.com/colonnade-engine/colonnade/games/launcher"
	"github.com/colonnade-engine/colonnade/input"
)

// Keys is the key bindings. Any key in a binding's list triggers it. The cheats move the player between seats' vehicles
// (collectors), kill those or the prizes (bounties), and print the physics bodies.
type Keys struct {
	Forward    []input.Key `toml:"forward"`
	Left       []input.Key `toml:"left"`
	Right      []input.Key `toml:"right"`
	Pause      []input.Key `toml:"pause"`
	Quit       []input.Key `toml:"quit" comment:"Only when paused or over"`
	Menu1      []input.Key `toml:"menu_1" comment:"A menu's choices, from the top"`
	Menu2      []input.Key `toml:"menu_2"`
	Menu3      []input.Key `toml:"menu_3"`
	Fullscreen []input.Key `toml:"fullscreen"`
	Debug      []input.Key `toml:"debug"`
	QuickSave  []input.Key `toml:"quick_save"`
	QuickLoad  []input.Key `toml:"quick_load"`

	TakeControl    []input.Key `toml:"take_control" comment:"The cheats"`
	ReleaseControl []input.Key `toml:"release_control"`
	NextPlayer     []input.Key `toml:"next_player"`
	PreviousPlayer []input.Key `toml:"previous_player"`
	KillCollectors []input.Key `toml:"kill_collectors"`
	KillBounties   []input.Key `toml:"kill_bounties"`
	ListBodies     []input.Key `toml:"list_bodies"`
}

// avoidBrowserKeys moves the cheats off the keys with which a browser reloads the page and fills the screen. The defaults
// themselves stay, so that they are the same on every target.
func (k *Keys) avoidBrowserKeys() {
	if runtime.GOOS != "js" {
		return
	}
	if slices.Equal(k.TakeControl, []input.Key{input.KeyF5}) {
		k.TakeControl = []input.Key{input.KeyT}
	}
	if slices.Equal(k.ListBodies, []input.Key{input.KeyF11}) {
		k.ListBodies = []input.Key{input.KeyL}
	}
}

func defaultKeys() Keys {
	return Keys{
		Forward:    []input.Key{input.KeyW, input.KeyArrowUp, input.GamepadA, input.GamepadRightTrigger},
		Left:       []input.Key{input.KeyA, input.KeyArrowLeft, input.GamepadLeft, input.LeftStickLeft},
		Right:      []input.Key{input.KeyD, input.KeyArrowRight, input.GamepadRight, input.LeftStickRight},
		Pause:      []input.Key{input.KeyP, input.GamepadStart},
		Quit:       []input.Key{input.KeyEscape, input.KeyQ},
		Menu1:      []input.Key{input.Key1, input.KeyPad1},
		Menu2:      []input.Key{input.Key2, input.KeyPad2},
		Menu3:      []input.Key{input.Key3, input.KeyPad3},
		Fullscreen: []input.Key{input.KeyF1},
		Debug:      []input.Key{input.KeyF2},
		QuickSave:  []input.Key{input.KeyF3},
		QuickLoad:  []input.Key{input.KeyF4},

		TakeControl:    []input.Key{input.KeyF5},
		ReleaseControl: []input.Key{input.KeyF6},
		NextPlayer:     []input.Key{input.KeyF7},
		PreviousPlayer: []input.Key{input.KeyF8},
		KillCollectors: []input.Key{input.KeyF9},
		KillBounties:   []input.Key{input.KeyF10},
		ListBodies:     []input.Key{input.KeyF11},
	}
}

// validate refuses a key that is in two bindings. The error names the binding that does not have the key by
// default.
func (k *Keys) validate() error {
	standard := defaultKeys()
	usual := standard.bindings()
	bindings := k.bindings()
	for i, this := range bindings {
		for _, key := range *this.keys {
			if slices.Contains(*usual[i].keys, key) { // this binding has the key by default, so any clash is the other's fault
				continue
			}
			for j, other := range bindings {
				if j != i && slices.Contains(*other.keys, key) {
					return launcher.Invalid(this.keys, fmt.Sprintf("without %v while keys.%s has it", key, other.name))
				}
			}
		}
	}
	return nil
}

// binding is one field of Keys, with its name in the settings file and its label in the menu.
type binding struct {
	name, label string
	keys        *[]input.Key
}

func (k *Keys) bindings() []binding {
	return []binding{
		{"forward", "Forward", &k.Forward},
		{"left", "Turn left", &k.Left},
		{"right", "Turn right", &k.Right},
		{"pause", "Pause", &k.Pause},
		{"quit", "Quit", &k.Quit},
		{"menu_1", "First choice", &k.Menu1},
		{"menu_2", "Second choice", &k.Menu2},
		{"menu_3", "Third choice", &k.Menu3},
		{"fullscreen", "Fullscreen", &k.Fullscreen},
		{"debug", "Show sensors", &k.Debug},
		{"quick_save", "Quick save", &k.QuickSave},
		{"quick_load", "Quick load", &k.QuickLoad},
		{"take_control", "Take over", &k.TakeControl},
		{"release_control", "Hand back", &k.ReleaseControl},
		{"next_player", "Next seat", &k.NextPlayer},
		{"previous_player", "Previous seat", &k.PreviousPlayer},
		{"kill_collectors", "Kill collectors", &k.KillCollectors},
		{"kill_bounties", "Kill bounties", &k.KillBounties},
		{"list_bodies", "List bodies", &k.ListBodies},
	}
}

// actions returns the keys of the simulation's actions.
func (k *Keys) actions() input.Map {
	return input.Map{Forward: k.Forward, TurnLeft: k.Left, TurnRight: k.Right}
}
