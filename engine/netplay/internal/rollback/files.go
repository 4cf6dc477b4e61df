package rollback

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine/internal/datafile"
	"github.com/colonnade-engine/colonnade/engine/netplay/internal/wire"
)

// This file shares the host's edits of data files, one at a time. The new version goes to each guest in pieces, beside
// the input. Once every guest that plays or watches has it, the host writes a short command into a frame (one seat's
// input for one tick), and so the edit acts in that tick on every peer. A latecomer gets the versions before its snapshot.
// So does a guest that has built its first state from a file that was edited while the host waited for players.

const (
	piecePeriod  = 20 * time.Millisecond // keeps the pieces and their answers within the links' limits on traffic
	piecesAhead  = 4                     // that may be unanswered, since input on the stream waits behind them
	noticePeriod = 2 * time.Second       // time enough for a host that shares a guest's folder to begin its edit
)

// edits is the host's record of the data files that have changed on its disk.
type edits struct {
	agreed  []datafile.Transfer // for each such file, the version that the simulation has had until next
	next    *datafile.Transfer  // the version that is being shared, or nil
	command string              // next's command, encoded, while it waits for a frame
	tick    uint64              // the tick of that frame, or 0
}

// versions returns what a guest that arrives now will need.
func (e *edits) versions() []datafile.Transfer {
	list := slices.Clone(e.agreed)
	if e.next != nil {
		list = append(list, *e.next)
	}
	return list
}

func (e *edits) indexOf(part string) int {
	return slices.IndexFunc(e.agreed, func(t datafile.Transfer) bool { return t.Part == part })
}

// explain reports whether a guest's first state differs from the host's in a file that has been edited. Such a guest
// may well have the newer file. It will get the host's state and files, so its own first state does not matter.
func (e *edits) explain(host, guest *wire.Ready) bool {
	edited := func(part string) bool { return e.indexOf(part) >= 0 }
	return slices.ContainsFunc(archetype.Differences(host.Parts, guest.Parts), edited)
}

// place writes a waiting command into a track's first frame from a tick on that has no commands. Any seat will do, so
// that a host without one can edit too.
func (e *edits) place(t *track, from uint64) {
	for tick := from; tick <= t.end() && e.command != ""; tick++ {
		if frame := &t.frames[tick-t.base]; frame.Commands == "" {
			frame.Commands = e.command
			e.command = ""
			e.tick = tick
		}
	}
}

// shareEdits sends the pieces that are due, and takes the present edit a step further.
func (h *Host) shareEdits(elapsed time.Duration) {
	if h.store == nil {
		return
	}
	h.noteEdits()
	everyoneHasIt := true
	for _, m := range h.members {
		if m.stage < ready || m.stage > playing {
			continue
		}
		if err := m.files.send(m.link, elapsed); err != nil {
			h.drop(m, err)
		}
		everyoneHasIt = everyoneHasIt && (m.stage != playing || m.files.done())
	}

	switch e := &h.edits; {
	case e.next == nil: // no edit is under way
	case e.tick == 0 && e.command == "" && everyoneHasIt:
		e.command, _ = encodeCommands(h.app, []any{e.next.Edit}) // the store has declared the type, and limits the path
	case e.tick != 0 && e.tick <= h.Confirmed():
		e.agreed[e.indexOf(e.next.Part)] = *e.next
		e.next = nil
		e.tick = 0
	}
}

// noteEdits finds the files that have changed on the disk. In a running match, it begins an edit if none is under way.
func (h *Host) noteEdits() {
	e := &h.edits
	for from, to := range h.store.Outdated {
		if e.indexOf(from.Part) < 0 {
			e.agreed = append(e.agreed, from)
			h.queueFile(from, inLobby) // these guests may get a snapshot from before the edit
		}
		if h.Playing && e.next == nil {
			e.next = new(to)
			h.queueFile(to, playing)
		}
	}
}

// queueFile has a version sent to the guests that have come no further than a stage.
func (h *Host) queueFile(version datafile.Transfer, furthest stage) {
	for _, m := range h.members {
		if m.stage <= furthest {
			m.files.waiting = append(m.files.waiting, version)
		}
	}
}

// editsFile reports whether a command is one of those that only the host may send.
func editsFile(command any) bool {
	switch command.(type) {
	case datafile.Edit, datafile.Piece:
		return true
	}
	return false
}

// fileQueue sends versions to one guest.
type fileQueue struct {
	waiting    []datafile.Transfer
	offset     int           // how much of the first has been sent
	unanswered int           // pieces
	sinceSent  time.Duration // since the latest piece
}

func (q *fileQueue) done() bool { return len(q.waiting) == 0 && q.unanswered == 0 }

// send sends a piece if one is due. It fails if the guest has stopped answering.
func (q *fileQueue) send(link Link, elapsed time.Duration) error {
	q.sinceSent += elapsed
	if q.unanswered > 0 && q.sinceSent > maxSilence {
		return fmt.Errorf("it has not taken in a data file for %v", maxSilence)
	}
	if len(q.waiting) > 0 && q.waiting[0].Size() > datafile.MaxPacked { // only a file's first version can be so large
		q.waiting = slices.Delete(q.waiting, 0, 1)
	}
	if len(q.waiting) == 0 || q.unanswered == piecesAhead || q.sinceSent < piecePeriod {
		return nil
	}

	piece := wire.File(q.waiting[0].Piece(q.offset, wire.MaxFilePiece))
	link.Send(&piece)
	q.unanswered++
	q.sinceSent = 0
	q.offset += len(piece.Data)
	if q.offset == piece.Size {
		q.waiting = slices.Delete(q.waiting, 0, 1)
		q.offset = 0
	}
	return nil
}

// takeAck notes an answer, and reports whether one was due.
func (q *fileQueue) takeAck() bool {
	if q.unanswered == 0 {
		return false
	}
	q.unanswered--
	return true
}

// takeFile adds a piece to the guest's data files.
func (g *Guest) takeFile(piece *wire.File) error {
	if err := g.store.AddReceived(datafile.Piece(*piece)); err != nil {
		return errors.New("cannot take the host's edit: " + wire.Plain(err.Error()))
	}
	g.link.Send(&wire.FileAck{})
	return nil
}

// noteIgnoredEdits has the player told, now and then, of files that differ from those in use.
func (g *Guest) noteIgnoredEdits(elapsed time.Duration) {
	g.sinceNotice += elapsed
	if g.store != nil && g.sinceNotice >= noticePeriod {
		g.sinceNotice = 0
		g.store.NoteIgnored()
	}
}
