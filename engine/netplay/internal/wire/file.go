package wire

import (
	"github.com/colonnade-engine/colonnade/engine/internal/codec"
	"github.com/colonnade-engine/colonnade/engine/internal/datafile"
)

// This file has the messages that carry data files. Only a game that reads such files sends them, and its systems would
// not match those of a peer from before these messages. So they took no new Version.

// MaxFilePiece is the most bytes of a file that one message holds.
const MaxFilePiece = 64 << 10

type (
	// File is a piece of a version of a data file, from the host.
	File datafile.Piece

	// FileAck is a guest's answer to each File. After a version's last piece, it says that the guest has parsed it.
	FileAck struct{}
)

func (*File) kind() byte    { return fileKind }
func (*FileAck) kind() byte { return fileAckKind }

func (m *File) code(w *codec.Wire) {
	w.Name(&m.Format)
	w.Name(&m.Path)
	w.Fixed64((*uint64)(&m.Version))
	w.Number(&m.Offset, datafile.MaxPacked, "an offset in a file")
	w.Number(&m.Size, datafile.MaxPacked, "the size of a file")
	codeText(w, &m.Data, MaxFilePiece, "a piece of a file")
}

func (*FileAck) code(*codec.Wire) {}
