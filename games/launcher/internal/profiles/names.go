package profiles

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"io"
	"regexp"
)

// frontName matches the name of a generic function of package launcher, and captures what stands around
// its type arguments. Go spells those out, so Main's name lists every field of the game's settings,
// and Main is at the root of every stack.
//
// Other generic functions keep their names: those tell one query from another, and
// a build with profile-guided optimisation finds hot functions by them.
var frontName = regexp.MustCompile(`(?s)^([^\[]*/games/launcher\.[^\[]*)\[go\.shape\..*\]([^\]]*)$`)

// A profile is a gzipped protocol buffer: a list of fields, each of which begins with its number and its wire type.
const (
	stringTableField = 6 // each of a profile's strings is one field with this number

	wireTypeBits = 3
	wireVarint   = 0 // a number follows
	wireBytes    = 2 // a length follows, and then so many bytes
)

var errUnknownFormat = errors.New("the profile is in an unknown format")

// shortenNames returns a profile in which the launcher's generic functions are named like launcher.Main[...].
func shortenNames(profile []byte) ([]byte, error) {
	unzipper, err := gzip.NewReader(bytes.NewReader(profile))
	if err != nil {
		return nil, err
	}
	fields, err := io.ReadAll(unzipper)
	if err != nil {
		return nil, err
	}
	fields, err = shortenStrings(fields)
	if err != nil {
		return nil, err
	}

	var zipped bytes.Buffer
	zipper := gzip.NewWriter(&zipped)
	_, err = zipper.Write(fields)
	err = errors.Join(err, zipper.Close())
	return zipped.Bytes(), err
}

// shortenStrings copies a profile's fields, and changes only the names in its table of strings.
func shortenStrings(fields []byte) (shortened []byte, err error) {
	in := bytes.NewBuffer(fields)
	for in.Len() > 0 {
		tag, tagErr := binary.ReadUvarint(in)
		number, numberErr := binary.ReadUvarint(in)
		if tagErr != nil || numberErr != nil {
			return nil, errUnknownFormat
		}
		shortened = binary.AppendUvarint(shortened, tag)

		wireType := tag & (1<<wireTypeBits - 1)
		switch {
		case wireType == wireVarint:
			shortened = binary.AppendUvarint(shortened, number)
		case wireType == wireBytes && number <= uint64(in.Len()):
			value := in.Next(int(number))
			if tag>>wireTypeBits == stringTableField {
				value = frontName.ReplaceAll(value, []byte("${1}[...]${2}"))
			}
			shortened = binary.AppendUvarint(shortened, uint64(len(value)))
			shortened = append(shortened, value...)
		default:
			return nil, errUnknownFormat
		}
	}
	return shortened, nil
}
