package replay

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/internal/archive"
)

// packer compresses snapshots for a replay's keyframe records, and reuses its compressor. The zero value is ready to use.
type packer struct{ deflater *flate.Writer }

// pack returns a keyframe's content: the length of the encoded snapshot, and then its bytes, deflated.
func (p *packer) pack(s *engine.Snapshot) ([]byte, error) {
	data, err := s.Encode()
	if err != nil {
		return nil, err
	}

	packed := bytes.NewBuffer(binary.LittleEndian.AppendUint32(nil, uint32(len(data))))
	if p.deflater == nil {
		p.deflater, _ = flate.NewWriter(nil, flate.BestSpeed) // the level is valid
	}
	p.deflater.Reset(packed)
	_, err = p.deflater.Write(data)
	err = errors.Join(err, p.deflater.Close())
	if err == nil && packed.Len() > keyframeRecord.limit() {
		err = fmt.Errorf("a keyframe of %d bytes is over the limit of %d", packed.Len(), keyframeRecord.limit())
	}
	return packed.Bytes(), err
}

// unpack undoes packer.pack. It allocates only as it inflates, so a false length cannot make it allocate much.
func unpack(content []byte) ([]byte, error) {
	if len(content) < 4 {
		return nil, damaged("a keyframe is empty")
	}
	size := int64(binary.LittleEndian.Uint32(content))
	if size > archive.MaxBytes {
		return nil, damaged("a keyframe has %d bytes, over the limit of %d", size, archive.MaxBytes)
	}
	data, err := io.ReadAll(io.LimitReader(flate.NewReader(bytes.NewReader(content[4:])), size))
	if err != nil {
		return nil, damaged("a keyframe: %w", err)
	}
	return data, nil
}
