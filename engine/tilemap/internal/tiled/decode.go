package tiled

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/klauspost/compress/zstd"
)

// The most that one byte can stand for, by the two formats' rules. A layer that only claims to be large gets no more room.
const (
	bestDeflateRatio = 1032
	bestZstdRatio    = 32768
)

var errTooLong = errors.New("the data is longer than it should be")

// decoder undoes base64 and compression. It keeps its memory from call to call, since an infinite map has thousands of
// small chunks. The zero value is ready to use.
type decoder struct {
	text, packed, plain []byte

	zlib io.ReadCloser
	gzip gzip.Reader
	zstd *zstd.Decoder
}

// decode returns the bytes that text stands for, which last until the next call. It decompresses no more than size.
func (d *decoder) decode(text, compression string, size int) ([]byte, error) {
	d.text = slices.Grow(d.text[:0], len(text))
	for i := range len(text) {
		if text[i] > ' ' {
			d.text = append(d.text, text[i])
		}
	}
	packed, err := base64.StdEncoding.AppendDecode(d.packed[:0], d.text)
	d.packed = packed
	if err != nil {
		return nil, fmt.Errorf("bad base64: %w", err)
	}

	switch compression {
	case "":
		return packed, nil
	case "zlib":
		err = d.unzlib(packed, roomFor(packed, bestDeflateRatio, size))
	case "gzip":
		err = d.gunzip(packed, roomFor(packed, bestDeflateRatio, size))
	case "zstd":
		err = d.unzstd(packed, roomFor(packed, bestZstdRatio, size))
	default:
		return nil, fmt.Errorf("compression is %.40q, but must be zlib, gzip or zstd", compression)
	}
	if err != nil {
		return nil, fmt.Errorf("bad %s data: %w", compression, err)
	}
	return d.plain, nil
}

// roomFor returns size, or less if packed cannot stand for so many bytes.
func roomFor(packed []byte, ratio int64, size int) int {
	return int(min(int64(len(packed))*ratio, int64(size)))
}

func (d *decoder) unzlib(packed []byte, size int) (err error) {
	if resetter, ok := d.zlib.(zlib.Resetter); ok {
		err = resetter.Reset(bytes.NewReader(packed), nil)
	} else {
		d.zlib, err = zlib.NewReader(bytes.NewReader(packed))
	}
	if err != nil {
		return err
	}
	return d.drain(d.zlib, size)
}

func (d *decoder) gunzip(packed []byte, size int) error {
	if err := d.gzip.Reset(bytes.NewReader(packed)); err != nil {
		return err
	}
	return d.drain(&d.gzip, size)
}

// drain reads to the end of a stream, where its checksum is.
func (d *decoder) drain(stream io.Reader, size int) error {
	plain := bytes.NewBuffer(slices.Grow(d.plain[:0], size+1+bytes.MinRead))
	_, err := plain.ReadFrom(io.LimitReader(stream, int64(size)+1))
	d.plain = plain.Bytes()
	if len(d.plain) > size {
		return errTooLong
	}
	return err
}

func (d *decoder) unzstd(packed []byte, size int) (err error) {
	if d.zstd == nil {
		d.zstd, err = zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecodeAllCapLimit(true))
		if err != nil {
			return err
		}
	}
	d.plain, err = d.zstd.DecodeAll(packed, slices.Grow(d.plain[:0], size)[:0:size])
	if errors.Is(err, zstd.ErrDecoderSizeExceeded) {
		return errTooLong
	}
	return err
}

func (d *decoder) close() {
	if d.zstd != nil {
		d.zstd.Close()
	}
}
