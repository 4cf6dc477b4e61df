// Package settings reads and writes the TOML files that hold a game's settings. Package structfile does the reading,
// and says where and why a file is wrong.
package settings

import (
	"io"

	"github.com/pelletier/go-toml/v2"

	"github.com/colonnade-engine/colonnade/engine/data/structfile"
)

type (
	// Error is a mistake in the contents of a settings file.
	Error = structfile.Error
	// Lines gives the line on which a file set each setting, by its dotted name, such as match.time.
	Lines = structfile.Lines
)

// Decode stores the values that a file gives in *into, and leaves the rest as they are.
// Into is a pointer to a struct, and the path is only for messages.
func Decode(path string, raw []byte, into any) (Lines, error) {
	return structfile.TOML(path, raw, into, structfile.MaxKeys)
}

// NameOf returns the dotted name of the setting in *settings that pointer points at, or "" if there is none.
func NameOf(settings, pointer any) string { return structfile.NameOf("toml", settings, pointer) }

// Write prints settings as a file that [Decode] reads back.
func Write(w io.Writer, settings any) error {
	return toml.NewEncoder(w).Encode(settings)
}
