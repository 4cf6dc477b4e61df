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

// The kinds, each with an example of its text and what it names. In the examples, steer is a system. A switch is a flag
// that turns systems on and off.
const (
	Unknown     Kind = iota // any other text, which is kept in Type
	Clock                   // "clock": the world's time
	Functions               // "functions of the systems": the Go function names by which a load recognises the systems
	Resource                // "resource main.Score": the world's one value of a type
	State                   // "state main.Screen": the data of a state machine
	Events                  // "events main.Hit": the queue of events of a type
	Attachment              // "attachment physics": state that a plug-in keeps outside the world, and copies in and out
	GameSwitch              // "switch of the game"
	PauseSwitch             // "switch of the pause"
	SetSwitch               // "switch of the set ai": that of a named group of systems
	Switch                  // "switch of steer": that of one system
	Wait                    // "wait of steer": the time since a system that runs at intervals last ran
	Entry                   // "entry of steer": whether the system is active, so that its enter and exit hooks run once per change
	Inbox                   // "inbox of steer": the queue of entities that are sent to this system alone
	Local                   // "local engine.Timer of steer", "local 2 engine.Timer of steer": a system's private value
	Reader                  // "reader 1 of steer, of events main.Hit": how far the system has read a queue of events
	InboxReader             // "reader 1 of steer, of inbox of steer": how far the system has read its inbox
	Removals                // "removals of main.Coin for steer 1": the entities that have lost a component, kept for the system to read

	// Changes is "steer 1": how far a system's query with a Changed or Added term has seen a component's changes.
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
