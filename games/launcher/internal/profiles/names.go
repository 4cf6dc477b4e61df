//go:build !js

package profiles

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"io"
	"slices"
)

// This file shortens the names of generic functions in a pprof profile, by rewriting the profile's table of strings.

// A profile is a gzipped protocol buffer: a list of fields, each of which begins with its number and its wire type.
const (
	stringTableField = 6 // each of a profile's strings is one field with this number

	wireTypeBits = 3
	wireVarint   = 0 // a number follows
	wireBytes    = 2 // a length follows, and then so many bytes
)

var errUnknownFormat = errors.New("the profile is in an unknown format")

// shortenNames returns a profile whose generic functions are named as in a stack trace, like launcher.Main[...].
// Go's profilers spell out every field of every type argument, which makes names of many hundreds of characters.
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
		number, numberErr := binary.ReadUvarint(in) // the field's value, or the length of its bytes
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
				value = withoutTypeArguments(value)
			}
			shortened = binary.AppendUvarint(shortened, uint64(len(value)))
			shortened = append(shortened, value...)
		default:
			return nil, errUnknownFormat
		}
	}
	return shortened, nil
}

// withoutTypeArguments turns a name such as Query1[go.shape.struct { X float32; Y float32 }].All into Query1[...].All.
func withoutTypeArguments(name []byte) []byte {
	start := bytes.Index(name, []byte("[go.shape."))
	if start < 0 {
		return name
	}
	depth := 0
	for i := start; i < len(name); i++ {
		switch name[i] {
		case '[':
			depth++
		case ']':
			depth--
		}
		if depth == 0 {
			return slices.Concat(name[:start], []byte("[...]"), withoutTypeArguments(name[i+1:]))
		}
	}
	return name // the brackets do not match
}
