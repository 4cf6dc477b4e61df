package core

import (
	"fmt"
	"time"

	"github.com/colonnade-engine/colonnade/render"
)

// Message is a line that the launcher draws over the game. It has the fields of launcher.Message, which describes
// them in full. A game may reword or restyle a message, so the facts behind the text come with it.
type Message struct {
	Kind string // one of the constants below
	Text string

	Style      render.TextStyle
	Background render.Material

	Slot             string        // the name of the save that the message is about
	Err              error         // the cause of a failure
	Waiting          int           // how many players a network match still waits for
	Position, Length time.Duration // of a replay
	Speed            float64       // of a replay; 1 is real time
}

// The kinds of message that a game can tell apart. Package launcher describes them.
const (
	Saved        = "saved"
	Loaded       = "loaded"
	LoadedPartly = "loaded partly"
	SlotDeleted  = "slot deleted"
	SaveFailed   = "save failed"
	LoadFailed   = "load failed"
	DeleteFailed = "delete failed"
	ListFailed   = "list failed"

	AssetFailed     = "asset failed"
	KeepFailed      = "keep failed" // the file of the player's settings or scores could not be read or written
	RecordingFailed = "recording failed"
	SoundFailed     = "sound failed"

	Joining       = "joining"
	Waiting       = "waiting"
	Stalled       = "stalled" // the match is waiting for another player's input
	Spectating    = "spectating"
	MatchEnded    = "match ended"
	NetworkNews   = "network news"
	NetworkFailed = "network failed"

	ReplayPlaying = "replay playing"
	ReplayPaused  = "replay paused"
	ReplayEnded   = "replay ended"
)

// Notice is a message that is shown for a while. A run has one at a time, so each replaces the last.
type Notice struct {
	Message
	Seconds float32 // how much longer it is shown
}

// How long notices are shown, in seconds.
const (
	announcementTime = 2
	complaintTime    = 8
)

// Say prints a line on standard error, after the game's name.
func (r *Run) Say(format string, args ...any) {
	fmt.Fprintf(r.Log, "%s: %s\n", r.Game.Name, fmt.Sprintf(format, args...))
}

// Warn is [Run.Say] for a warning.
func (r *Run) Warn(format string, args ...any) { r.Say("warning: %s", fmt.Sprintf(format, args...)) }

// Announce shows a message briefly in the window.
func (r *Run) Announce(m Message) { r.Notice = Notice{Message: m, Seconds: announcementTime} }

// Complain reports m.Err, a failure that the game survives, on standard error and in the window.
func (r *Run) Complain(m Message) {
	m.Text = m.Err.Error()
	r.Say("%s", m.Text)
	r.Notice = Notice{Message: m, Seconds: complaintTime}
}
