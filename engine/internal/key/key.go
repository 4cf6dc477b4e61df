// Package key names the pieces of an app's state that belong to no entity: resources, events,
// and what each system keeps for itself.
//
// A [Key] is a value. Its text labels the state in hashes, saves and replays, so the text of an
// existing kind can never change. This package is the only one of the engine that prints or parses it.
package key

import (
	"fmt"
	"strconv"
)

// Kind is what sort of state a key names.
type Kind uint8

// The kinds, each with an example of its text, in which steer is a system. A switch is an on/off flag. A wait is the
// time since a system last ran, and an entry is whether its enter hooks have run. A local is a system's private value,
// and a reader is a system's position in a queue of events.
const (
	Unknown     Kind = iota // any other text, which is kept in Type
	Clock                   // clock
	Functions               // functions of the systems
	Resource                // resource main.Score
	State                   // state main.Screen
	Events                  // events main.Hit
	Attachment              // attachment physics
	GameSwitch              // switch of the game
	PauseSwitch             // switch of the pause
	SetSwitch               // switch of the set ai
	Switch                  // switch of steer
	Wait                    // wait of steer
	Entry                   // entry of steer
	Inbox                   // inbox of steer
	Local                   // local engine.Timer of steer; local 2 engine.Timer of steer
	Reader                  // reader 1 of steer, of events main.Hit
	InboxReader             // reader 1 of steer, of inbox of steer
	Removals                // removals of main.Coin for steer 1

	// Changes is the place of a Changed or Added query in a component's history: "steer 1".
	// It is stored apart from the other kinds, so only [ParseChanges] gives it.
	Changes
)

// Key names one piece of state. The fields that its kind does not use are zero.
type Key struct {
	Kind    Kind
	System  System // the owner
	Type    string // the stable name of a type, or the name of a set or an attachment
	Ordinal int    // counts from 1 among the keys that are otherwise equal
}

// Private reports whether only one system can reach the state.
func (k Key) Private() bool {
	switch k.Kind {
	case Wait, Entry, Local, Reader, InboxReader, Removals, Changes:
		return true
	default:
		return false
	}
}

// Queue returns the key of the events that a Reader or an InboxReader reads.
func (k Key) Queue() Key {
	if k.Kind == InboxReader {
		return Key{Kind: Inbox, System: k.System}
	}
	return Key{Kind: Events, Type: k.Type}
}

// String gives the text that is stored.
func (k Key) String() string {
	prefix := prefixes[k.Kind]
	switch k.Kind {
	case Switch, Wait, Entry, Inbox:
		return prefix + k.System.String()
	case Local:
		if k.Ordinal > 1 {
			prefix += strconv.Itoa(k.Ordinal) + " "
		}
		return fmt.Sprintf("%s%s of %v", prefix, k.Type, k.System)
	case Reader, InboxReader:
		return fmt.Sprintf("%s%d of %v, of %v", prefix, k.Ordinal, k.System, k.Queue())
	case Removals:
		return fmt.Sprintf("%s%s for %v %d", prefix, k.Type, k.System, k.Ordinal)
	case Changes:
		return fmt.Sprintf("%v %d", k.System, k.Ordinal)
	default:
		return prefix + k.Type
	}
}

// prefixes has the words that begin the text of each kind.
var prefixes = [Changes + 1]string{
	Clock:       "clock",
	Functions:   "functions of the systems",
	Resource:    "resource ",
	State:       "state ",
	Events:      "events ",
	Attachment:  "attachment ",
	GameSwitch:  "switch of the game",
	PauseSwitch: "switch of the pause",
	SetSwitch:   "switch of the set ",
	Switch:      "switch of ",
	Wait:        "wait of ",
	Entry:       "entry of ",
	Inbox:       "inbox of ",
	Local:       "local ",
	Reader:      "reader ",
	InboxReader: "reader ",
	Removals:    "removals of ",
}

// System is a system's identity within its world. The zero value stands for the world itself.
type System struct {
	Name    string
	Ordinal int // counts from 1 among the systems of that name, in the order of adding
}

// String gives "steer" for the first system of that name, and "steer#2" for the second.
func (s System) String() string {
	if s.Ordinal > 1 {
		return fmt.Sprintf("%s#%d", s.Name, s.Ordinal)
	}
	return s.Name
}
