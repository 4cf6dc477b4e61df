package asset

import "strings"

// This file gives a [Font] its form in data files and messages, such as "sans.ttf?wght=700 | cjk.ttc?face=2". A bar or a
// question mark that belongs to a file's name has a backslash before it there.

const listSeparator = " | "

var (
	spellingToText = strings.NewReplacer(listMark, listSeparator, settingsMark, "?", "|", `\|`, "?", `\?`)
	unescapeFile   = strings.NewReplacer(`\|`, "|", `\?`, "?")
)

// String returns the path, if this process has seen it; see [Handle]. For a handle that names more than a file, it
// returns what [Font.MarshalText] does.
func (h Font) String() string {
	if h.file() == h.name {
		return h.name.String()
	}
	return spellingToText.Replace(h.name.String())
}

// MarshalText returns the form that a font has in TOML and JSON, such as "sans.ttf?wght=700 | cjk.ttc?face=2".
func (h Font) MarshalText() ([]byte, error) {
	if _, known := h.path(); !known {
		return h.name.MarshalText()
	}
	return []byte(spellingToText.Replace(h.name.String())), nil
}

// UnmarshalText undoes MarshalText. A question mark that is not followed by settings is part of the file's name.
func (h *Font) UnmarshalText(text []byte) error {
	var list Font
	for member := range strings.SplitSeq(string(text), listSeparator) {
		path, settings := cutSettings(member)
		var font Font
		if err := font.name.UnmarshalText([]byte(unescapeFile.Replace(path))); err != nil {
			return err
		}
		if len(settings) > 0 {
			font = settings.apply(font.name)
		}
		list = list.Or(font)
	}
	*h = list
	return nil
}

// cutSettings splits the text of a font that is not a list into its path and its settings.
func cutSettings(text string) (path string, settings fontSettings) {
	at := strings.LastIndexByte(text, '?')
	if at <= 0 || text[at-1] == '\\' {
		return text, nil
	}
	settings, ok := parseSettings(text[at+1:])
	if !ok {
		return text, nil
	}
	return text[:at], settings
}
