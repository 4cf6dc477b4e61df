package structfile

import (
	"bytes"
	"fmt"

	"github.com/pelletier/go-toml/v2/unstable"
)

const (
	// MaxKeys is the most keys that a TOML file should have. go-toml's decoder takes quadratic time in their number.
	MaxKeys = 10_000

	maxSize     = 1 << 20 // bytes of TOML
	maxJSONSize = 16 << 20
)

// checkKeyCount refuses a text of too many keys. Each part of a dotted key counts, in a [table]
// header too. The count stops at a syntax error, as the decoder will.
func checkKeyCount(text []byte, limit int) *Error {
	var parser unstable.Parser
	parser.Reset(bytes.ToValidUTF8(text, []byte("?")))
	count := 0
	for parser.NextExpression() {
		count += keysIn(parser.Expression())
	}
	if count > limit {
		return &Error{Message: fmt.Sprintf("it has %d keys, and a settings file may have at most %d", count, limit)}
	}
	return nil
}

func keysIn(node *unstable.Node) int {
	if node.Kind == unstable.Key {
		return 1
	}
	count := 0
	for children := node.Children(); children.Next(); {
		count += keysIn(children.Node())
	}
	return count
}
