package key

import (
	"strconv"
	"strings"
)

// This file parses the text of a key, which is a prefix for its kind and then its fields. Examples are "resource
// main.Score", "local 2 engine.Timer of steer" and "reader 1 of steer#2, of events main.Hit", where steer is a system
// and steer#2 the second system of that name.

// Parse undoes [Key.String]. Any text gives a key that prints as that text, if need be of the kind Unknown.
func Parse(text string) Key {
	// The order of the kinds puts "switch of the game" before "switch of ".
	for kind := Clock; kind < Changes; kind++ {
		rest, ok := strings.CutPrefix(text, prefixes[kind])
		if !ok {
			continue
		}
		if k := parseAs(kind, rest); k.String() == text {
			return k
		}
	}
	return Key{Type: text}
}

// parseAs reads what follows a kind's prefix. If the text is not of that kind, the result prints as some other text.
func parseAs(kind Kind, rest string) Key {
	k := Key{Kind: kind}
	switch kind {
	case Resource, State, Events, Attachment, SetSwitch:
		k.Type = rest
	case Switch, Wait, Entry, Inbox:
		k.System = ParseSystem(rest)
	case Local:
		k.Ordinal = 1
		if number, after, _ := strings.Cut(rest, " "); parseOrdinal(number) > 1 {
			k.Ordinal = parseOrdinal(number)
			rest = after
		}
		k.Type, rest = cutType(rest, " of ")
		k.System = ParseSystem(rest)
	case Reader, InboxReader:
		number, rest, _ := strings.Cut(rest, " of ")
		owner, queue, _ := strings.Cut(rest, ", of "+prefixes[k.Queue().Kind])
		k.Ordinal = parseOrdinal(number)
		k.System = ParseSystem(owner)
		if kind == Reader {
			k.Type = queue
		}
	case Removals:
		k.Type, rest = cutType(rest, " for ")
		k.System, k.Ordinal = cutOrdinal(rest)
	}
	return k
}

// ParseChanges is [Parse] for a key of the kind Changes, such as "steer 1", whose text has no prefix.
func ParseChanges(text string) Key {
	k := Key{Kind: Changes}
	k.System, k.Ordinal = cutOrdinal(text)
	if k.String() != text {
		return Key{Type: text}
	}
	return k
}

// ParseSystem undoes [System.String].
func ParseSystem(text string) System {
	if text == "" {
		return System{}
	}
	if i := strings.LastIndexByte(text, '#'); i >= 0 {
		if ordinal := parseOrdinal(text[i+1:]); ordinal > 1 {
			return System{Name: text[:i], Ordinal: ordinal}
		}
	}
	return System{Name: text, Ordinal: 1}
}

// parseOrdinal gives 0 unless the text is a number as it would be printed.
func parseOrdinal(text string) int {
	number, err := strconv.Atoi(text)
	if err != nil || strconv.Itoa(number) != text {
		return 0
	}
	return number
}

// cutOrdinal reads a system and the number after it, as in "steer 1".
func cutOrdinal(text string) (System, int) {
	space := strings.LastIndexByte(text, ' ')
	if space < 0 {
		return System{}, 0
	}
	return ParseSystem(text[:space]), parseOrdinal(text[space+1:])
}

// cutType splits the text at the separator that follows a type's name. The name may itself
// hold the separator between brackets, as "struct { of int }" does.
func cutType(text, separator string) (typeName, rest string) {
	depth := 0
	for i := 0; i < len(text); i++ {
		if depth == 0 && strings.HasPrefix(text[i:], separator) {
			return text[:i], text[i+len(separator):]
		}
		switch text[i] {
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			depth--
		case '"': // a field's tag, whose brackets need not pair
			tag, _ := strconv.QuotedPrefix(text[i:])
			i += max(len(tag)-1, 0)
		}
	}
	return text, ""
}
