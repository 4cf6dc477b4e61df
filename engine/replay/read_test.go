package replay

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/internal/archive"
	"github.com/colonnade-engine/colonnade/engine/internal/codec"
	"github.com/colonnade-engine/colonnade/engine/internal/fingerprint"
)

// split takes a sound file apart.
func split(data []byte) (records []record) {
	c := (&Replay{source: bytes.NewReader(data), end: int64(len(data))}).cursorAt(mark{offset: int64(len(magic) + 1)})
	for c.offset < c.end {
		k := check(c.next())
		records = append(records, record{kind: k, content: slices.Clone(c.content)})
	}
	return records
}

// join makes a file whose checksums are right, whatever is in it.
func join(records []record) []byte {
	data := append([]byte(magic), version)
	for i, r := range records {
		data = appendRecord(data, i, r.kind, r.content)
	}
	return data
}

func encode(h Header) []byte { return encodeFrom(fingerprint.Here(), h) }

func encodeFrom(recorder fingerprint.Fingerprint, h Header) []byte {
	var w codec.Wire
	codeHeader(&w, version, &h, &recorder)
	return w.Data
}

// sealed adds a snapshot's checksum.
func sealed(snapshot []byte) []byte {
	return binary.LittleEndian.AppendUint32(slices.Clone(snapshot), archive.Checksum(0, snapshot))
}

// packed is a keyframe's content, in one block that is not compressed.
func packed(snapshot []byte) []byte {
	n := uint16(len(snapshot))
	content := append(binary.LittleEndian.AppendUint32(nil, uint32(n)), 1)
	content = binary.LittleEndian.AppendUint16(binary.LittleEndian.AppendUint16(content, n), ^n)
	return append(content, snapshot[:n]...)
}

// refusal is the error from opening a file, or from starting to play it, which must change nothing.
func refusal(t *testing.T, data []byte) error {
	t.Helper()
	r, err := open(data)
	if err == nil {
		app := newFarm(engine.Options{})
		app.Sim().Spawn(sheep{Name: "Dolly"})
		before := check(app.Hash())
		if _, err = r.Play(app); err != nil {
			equal(t, "the hash after a refusal", check(app.Hash()), before)
		}
	}
	return err
}

func TestAFileCutAtAnyBytePlaysUpToWhereItEnds(t *testing.T) {
	s := recorded(t, 24, map[int]int{13: 2})
	records := split(s.data)
	var ends []int // of each record
	for n := range records {
		ends = append(ends, len(join(records[:n+1])))
	}
	whole, ticks := 0, 0 // records, and ticks among them, before the cut
	for size := 1; size < len(s.data); size++ {
		boundary := size == ends[whole]
		if boundary {
			if records[whole].kind == inputRecord {
				ticks++
			}
			whole++
		}
		r, err := open(s.data[:size])
		if whole < 2 {
			mentions(t, err, "truncated")
			continue
		}
		must(t, err)
		equal(t, fmt.Sprint("the length and the cut at ", size), fmt.Sprint(r.Length, r.CutOff), fmt.Sprint(ticks, true))
		equal(t, "the end of what is played", r.end, int64(ends[whole-1]))
		if size > int(r.end)+1 {
			continue // the same records have been played
		}
		app := newFarm(engine.Options{})
		p := check(r.Play(app))
		if boundary {
			must(t, finish(app, p))
		} else {
			must(t, p.Seek(ticks))
		}
		if ticks != 13 { // where the cut may fall before the jump
			equal(t, "the hash", check(app.Hash()), s.hashes[ticks])
		}
	}
}

func TestZerosInPlaceOfTheLastWritesCountAsACut(t *testing.T) {
	data := recorded(t, 24, nil).data
	for size := len(join(split(data)[:2])); size < len(data)-headBytes; size += 7 {
		r := check(open(append(data[:size:size], make([]byte, 4096)...)))
		cut := check(open(data[:size]))
		// The zeros may happen to complete a record.
		equal(t, fmt.Sprint("it is cut at ", size), r.CutOff && r.Length-cut.Length >= 0 && r.Length-cut.Length <= 1, true)
	}
}

func TestAnyChangedByteIsRefused(t *testing.T) {
	whole := recorded(t, 24, map[int]int{13: 2}).data
	random := rand.New(rand.NewPCG(5, 6))
	for i := range whole {
		data := slices.Clone(whole)
		data[i] ^= byte(1 + random.IntN(255))
		switch _, err := open(data); {
		case i < len(magic):
			mentions(t, err, "not a Colonnade replay")
		case i == len(magic):
			mentions(t, err, "its format is")
		default:
			mentions(t, err, "the replay is damaged")
		}
	}
}

// Otherwise a damaged length could pass for a file that was cut off.
func TestTheShortChecksumNoticesAnyChangedByte(t *testing.T) {
	for i := range 5 * 256 {
		var head [5]byte
		head[i/256] = byte(i)
		if byte(i) != 0 && uint16(checksum(9, head[:])) == uint16(checksum(9, make([]byte, 5))) {
			t.Errorf("%v has the checksum of zeros", head)
		}
	}
}

func TestEachKindOfBadFileIsNamed(t *testing.T) {
	whole := recorded(t, 12, nil).data
	r := split(whole)
	header := r[0]
	start := r[1]
	end := record{kind: endRecord}
	snapshot := check(unpack(start.content))
	future := slices.Clone(snapshot[:len(snapshot)-4])
	future[bytes.IndexByte(future, '\n')+1] = 200
	jump := func(content []byte) record { return record{kind: jumpRecord, content: content} }
	huge := append(slices.Clone(join(r[:2])), byte(inputRecord), 0, 0, 0, 1)
	huge = binary.LittleEndian.AppendUint16(huge, uint16(checksum(2, huge[len(huge)-5:])))
	file := func(records ...record) []byte { return join(records) }

	for want, data := range map[string][]byte{
		"the file is empty":                    nil,
		"not a Colonnade replay":               []byte("SQLite format 3\x00 and so on"),
		"replay is from a newer version":       append([]byte(magic), version+1),
		"snapshot is from a newer version":     file(header, jump(packed(sealed(future)))),
		"4 bytes follow its end":               append(slices.Clone(whole), "more"...),
		"the checksum of record 2":             slices.Delete(slices.Clone(whole), len(join(r[:2])), len(join(r[:3]))),
		"record 0 is out of place":             file(start),
		"record 1 is out of place":             file(header, end),
		"record 2 is out of place":             file(header, start, record{kind: hashRecord}),
		"record 3 is out of place":             file(header, start, start, record{kind: inputRecord}),
		"the tick rate is 0":                   file(record{kind: headerRecord, content: encode(Header{})}, start),
		"does not fit its names":               file(header, start, r[2], record{kind: hashRecord, content: make([]byte, 8)}),
		"16777216 bytes, over the limit":       huge,
		"4294967295 bytes, over the limit":     file(header, jump([]byte{255, 255, 255, 255})),
		"a keyframe is empty":                  file(header, start, jump(nil)),
		flate.CorruptInputError(1).Error():     file(header, jump([]byte{9, 0, 0, 0, 255})),
		"the snapshot is damaged or truncated": file(header, jump(packed(snapshot[:len(snapshot)-1]))),
	} {
		mentions(t, refusal(t, data), want)
	}
}

// FuzzPlay makes a file of its arguments, with every checksum right. Each byte of kinds adds a record.
func FuzzPlay(f *testing.F) {
	contents := map[kind][]byte{}
	for _, r := range split(recorded(f, 10, nil).data) {
		if len(r.content) > len(contents[r.kind]) {
			contents[r.kind] = r.content
		}
	}
	snapshot := check(unpack(contents[keyframeRecord]))
	for _, kinds := range []string{"\x01\x02\x04\x04\x07", "\x01\x02\x04\x84\x03\x04\x02\x04\x05\x06"} {
		f.Add([]byte(kinds), contents[headerRecord], snapshot[:len(snapshot)-4], contents[inputRecord], contents[namesRecord], contents[hashRecord])
	}
	f.Fuzz(func(t *testing.T, kinds, header, snapshot, input, names, hash []byte) {
		keyframe := packed(sealed(snapshot))
		contents := [8][]byte{nil, header, keyframe, keyframe, input, names, hash, nil}
		var records []record
		for _, k := range kinds[:min(len(kinds), 32)] {
			records = append(records, record{kind: kind(k % 8)})
			if k < 128 {
				records[len(records)-1].content = contents[k%8]
			}
		}
		data := join(records)
		if refusal(t, data) != nil {
			return
		}
		app, p := watch(data)
		_, _ = finish(app, p), p.Seek(len(kinds)/3) // either may refuse, but not crash
		must(t, app.Sim().Validate())
	})
}
