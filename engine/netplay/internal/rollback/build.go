package rollback

import (
	"bytes"
	"compress/flate"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/netplay/internal/wire"
)

// This file makes sure that a guest starts from the host's state. It describes a newly built app, so that the host can
// compare the two, and packs the snapshot that a late guest needs.

// describe says how the app's simulation was built, for the host to compare. That is the game's settings, the names of
// its systems, and a hash of each part of its state. What only draws is left out, and may differ between peers.
func (r *runner) describe() (ready *wire.Ready, err error) {
	ready = &wire.Ready{Settings: r.Settings, Systems: r.timeline.Systems()}
	if ready.Parts, err = r.app.QuickHashes(); err != nil {
		return nil, err
	}
	data, err := wire.Marshal(ready)
	if err == nil && len(data) > wire.MaxToHost { // the longest message that a host accepts
		err = fmt.Errorf("the game's description takes %d bytes, over the limit of %d", len(data), wire.MaxToHost)
	}
	return ready, err
}

// maxState is the most bytes that a snapshot may take before it is deflated.
const maxState = 256 << 20

// pack encodes and deflates a snapshot, for a guest that joins late.
func pack(s *engine.Snapshot) ([]byte, error) {
	data, err := s.Encode()
	if err != nil {
		return nil, err
	}
	return deflate(data)
}

// deflate compresses an encoded snapshot.
func deflate(data []byte) ([]byte, error) {
	if len(data) > maxState {
		return nil, fmt.Errorf("the game's state takes %d bytes, over the limit of %d", len(data), maxState)
	}
	var packed bytes.Buffer
	w, _ := flate.NewWriter(&packed, flate.DefaultCompression) // the level is valid
	_, err := w.Write(data)
	err = errors.Join(err, w.Close())
	return packed.Bytes(), err
}

// restore puts a packed snapshot into the app, as its confirmed state.
func (r *runner) restore(packed []byte) error {
	state, err := unpack(r.app, packed)
	if err != nil {
		return err
	}
	return r.timeline.Restore(state)
}

// unpack undoes pack. It fails if some of the state cannot be loaded into this app.
func unpack(app *engine.App, packed []byte) (*engine.Snapshot, error) {
	data, err := io.ReadAll(io.LimitReader(flate.NewReader(bytes.NewReader(packed)), maxState))
	if err != nil {
		return nil, err
	}
	s := new(engine.Snapshot)
	losses, err := s.Decode(app, data)
	if err == nil && len(losses) > 0 {
		err = errors.New(strings.Join(losses, "; "))
	}
	return s, err
}
