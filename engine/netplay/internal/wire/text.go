package wire

import (
	"strings"
	"unicode"
)

// Plain makes text safe for a [Bye] message and for a terminal: one line, short, and free of escape sequences.
func Plain(text string) string {
	text = strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) {
			return ' '
		}
		return r
	}, text)
	const more = "…"
	if len(text) > MaxReason {
		text = strings.ToValidUTF8(text[:MaxReason-len(more)], "") + more
	}
	return text
}

// Farewell is the error of a connection that the other side has closed. It holds the other side's reason, passed through [Plain].
type Farewell string

func (f Farewell) Error() string { return string(f) }

// Expired is the error of a connection that the other side has dropped, because it received nothing from this side.
type Expired string

func (e Expired) Error() string { return string(e) }
