package launcher

import (
	"time"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/core"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/notices"
	"github.com/colonnade-engine/colonnade/render"
)

// Message is a line that the launcher is about to draw at the bottom of the window. See [OnMessage].
type Message struct {
	Kind string // one of the constants below; later versions may add more
	Text string // in English; an empty text hides the message

	Style      render.TextStyle // its alignment is ignored
	Background render.Material  // of the box behind the text; the zero value draws no box

	// The facts that Text was made from. Each constant says which of them its kind has.
	Slot             string // the name of a save
	Err              error
	Waiting          int
	Position, Length time.Duration // how far a replay has played, and its whole length
	Speed            float64       // of a replay; 1 is real time
}

// The kinds of [Message].
const (
	MessageSaved        = core.Saved        // with Slot
	MessageLoaded       = core.Loaded       // with Slot
	MessageLoadedPartly = core.LoadedPartly // with Slot; the save held data that this version of the game cannot load
	MessageSlotDeleted  = core.SlotDeleted  // with Slot
	MessageSaveFailed   = core.SaveFailed   // with Slot and Err
	MessageLoadFailed   = core.LoadFailed   // with Slot and Err
	MessageDeleteFailed = core.DeleteFailed // with Slot and Err
	MessageListFailed   = core.ListFailed   // with Err

	MessageAssetFailed     = core.AssetFailed     // with Err
	MessageKeepFailed      = core.KeepFailed      // with Err; kept settings or scores could not be read or written
	MessageRecordingFailed = core.RecordingFailed // with Err
	MessageSoundFailed     = core.SoundFailed     // with Err; the sound device could not be opened, or stopped working

	MessageJoining       = core.Joining
	MessageWaiting       = core.Waiting // with Waiting, the number of players who have yet to join
	MessageStalled       = core.Stalled // the match is held up by another player
	MessageSpectating    = core.Spectating
	MessageMatchEnded    = core.MatchEnded
	MessageNetworkNews   = core.NetworkNews   // a line of the match's log, such as who has come or gone
	MessageNetworkFailed = core.NetworkFailed // with Err; hosting or joining failed, or the match was lost

	MessageReplayPlaying = core.ReplayPlaying // with Position, Length and Speed, as are the next two
	MessageReplayPaused  = core.ReplayPaused
	MessageReplayEnded   = core.ReplayEnded
)

// OnMessage lets a game hide, restyle or translate what the launcher draws. Call it in [Game].Present.
//
// In each frame, edit is called with each message that is about to be drawn, and may change it. It runs inside
// a Draw system, so take any resources that it reads beforehand. Several functions are called in the
// order given. None of them changes what is printed on standard error.
func OnMessage(app *engine.App, edit func(*Message)) {
	if edit == nil {
		panic("launcher: OnMessage: the function is nil; pass one that changes the message")
	}
	notices.OnMessage(app, func(m *core.Message) { edit((*Message)(m)) })
}
