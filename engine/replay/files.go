package replay

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/internal/datafile"
)

// This file keeps copies of the simulation's data files in a replay, so that it plays whatever becomes of them. Each
// version that the simulation uses is cut into pieces, which are added to the commands of the recorded input. The player
// collects them all before it begins, since a keyframe needs its versions at once, and a seek skips ticks.

const (
	pieceRoom     = 768 << 10 // a tick's input is filled with pieces up to this size, which is well under its limit
	pieceOverhead = 2 << 10   // the most that a piece takes besides its data
)

// fileWriter is the recorder's queue of versions.
type fileWriter struct {
	store   *datafile.Store // nil if the game reads no data files
	usage   datafile.Usage
	waiting []datafile.Transfer
	offset  int // how much of the first has been written
}

// nextPieces returns the pieces to add to a tick's input, which takes size bytes without them.
func (w *fileWriter) nextPieces(inputs []engine.Input, size int) (pieces []any) {
	if w.store == nil {
		return nil
	}
	w.waiting = w.usage.AppendNew(w.waiting, w.store, inputs)
	for room := pieceRoom - size; len(w.waiting) > 0 && room > pieceOverhead; {
		piece := w.waiting[0].Piece(w.offset, room-pieceOverhead)
		pieces = append(pieces, piece)
		room -= pieceOverhead + len(piece.Data)
		w.offset += len(piece.Data)
		if w.offset == piece.Size {
			w.waiting = slices.Delete(w.waiting, 0, 1)
			w.offset = 0
		}
	}
	return pieces
}

// withCommands returns a copy of inputs with more commands in seat 0.
func withCommands(inputs []engine.Input, commands []any) []engine.Input {
	extended := make([]engine.Input, max(len(inputs), 1))
	copy(extended, inputs)
	extended[0].Commands = slices.Concat(extended[0].Commands, commands)
	return extended
}

// withoutPieces removes from inputs what the recorded tick did not have.
func withoutPieces(inputs []engine.Input) []engine.Input {
	if len(inputs) > 0 {
		inputs[0].Commands = slices.DeleteFunc(inputs[0].Commands, func(command any) bool {
			_, isPiece := command.(datafile.Piece)
			return isPiece
		})
	}
	return inputs
}

// readFiles gives the app every version that the replay holds.
func (p *Player) readFiles() error {
	if p.files == nil {
		return nil
	}
	typeName := fmt.Appendf(nil, "%T", datafile.Piece{}) // an input names the types of its commands
	for c := p.replay.cursorAt(p.replay.keyframes[0].mark); c.offset < c.end; {
		k, err := c.next()
		if err != nil {
			return err
		}
		if k != inputRecord || !bytes.Contains(c.content, typeName) {
			continue
		}
		// Neither error matters until playing comes to that tick, or needs that version. Each is reported then.
		inputs, _ := p.app.DecodeInputs(c.content)
		for _, in := range inputs {
			for _, command := range in.Commands {
				if piece, ok := command.(datafile.Piece); ok {
					_ = p.files.AddRecorded(piece)
				}
			}
		}
	}
	return nil
}

// missingFile returns an error if the latest tick needed a version that neither the replay nor the assets have.
func (p *Player) missingFile() error {
	if p.files == nil {
		return nil
	}
	if err := p.files.Missing("the recording's, of which the replay has no copy"); err != nil {
		return fmt.Errorf("tick %d of the replay: %w", p.app.Ticks(), err)
	}
	return nil
}
