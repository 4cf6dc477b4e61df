package asset

import (
	"fmt"
	"path"
	"strconv"
	"strings"
	"sync"
	"unicode"
)

// name is the content of an asset handle, such as an [Image]. It stands for a path, in a fixed size and with no
// pointer. Saved games contain both fields, so the way that they are computed must never change.
type name struct {
	hash uint64 // the hash of the cleaned path; 0 only in the zero name
	hint uint64 // the start of the file's name, packed by hintOf, for errors in a process that has not seen the path
}

// paths remembers the path of each hash. It is global, but it only inverts a pure function, so it carries no
// state from one app to another.
var paths = struct {
	sync.RWMutex
	byHash map[uint64]string
}{byHash: map[uint64]string{}}

// nameOf returns the name for a path, and remembers the path.
func nameOf(p string) name {
	if p == "" {
		return name{}
	}
	p = strings.TrimPrefix(path.Clean(strings.ReplaceAll(p, `\`, "/")), "/")
	return remember(p, path.Base(p))
}

// remember is nameOf for a path that is clean. Its hint comes from the name of a file.
func remember(p, file string) name {
	n := name{hash: hashOf(p), hint: hintOf(file)}
	if known, ok := n.path(); !ok {
		paths.Lock()
		paths.byHash[n.hash] = strings.Clone(p)
		paths.Unlock()
	} else if known != p {
		panic(fmt.Sprintf("asset: name %q: it has the same hash as %q; rename one", p, known))
	}
	return n
}

// hashOf returns the FNV-1a hash of a path, but never 0.
func hashOf(p string) uint64 {
	h := uint64(14695981039346656037)
	for i := range len(p) {
		h = (h ^ uint64(p[i])) * 1099511628211
	}
	return max(h, 1)
}

// A hint stores each character as a digit in base 40, and twelve such digits fit in 64 bits. Digit 0 ends a
// hint, and ? stands for any other character.
const (
	hintDigits = "\x00abcdefghijklmnopqrstuvwxyz0123456789._?"
	hintBase   = uint64(len(hintDigits))
	hintLength = 12
)

// hintOf packs the first twelve characters of a file's name into a number.
func hintOf(file string) (hint uint64) {
	place := uint64(1)
	count := 0
	for _, r := range file {
		digit := strings.IndexRune(hintDigits, unicode.ToLower(r))
		if digit <= 0 {
			digit = len(hintDigits) - 1
		}
		hint += uint64(digit) * place
		count++
		if count == hintLength {
			break
		}
		place *= hintBase
	}
	return hint
}

// path returns n's path, if this process has seen it.
func (n name) path() (string, bool) {
	paths.RLock()
	defer paths.RUnlock()
	p, ok := paths.byHash[n.hash]
	return p, ok
}

// IsZero reports whether the handle names nothing.
func (n name) IsZero() bool { return n.hash == 0 }

// String returns the path, if this process has seen it; see [Handle].
func (n name) String() string {
	if p, ok := n.path(); ok || n.IsZero() {
		return p
	}
	text := fmt.Appendf(nil, "#%016x ", n.hash)
	for hint := n.hint; hint != 0; hint /= hintBase {
		text = append(text, hintDigits[hint%hintBase])
	}
	return string(text)
}

// MarshalText returns what String does, so that a handle is its path in TOML and JSON.
func (n name) MarshalText() ([]byte, error) { return []byte(n.String()), nil }

// UnmarshalText undoes MarshalText.
func (n *name) UnmarshalText(text []byte) error {
	// A handle whose path was unknown is written as #, 16 hex digits, a space and its hint.
	number, hint, ok := strings.Cut(string(text), " ")
	if ok && len(number) == 17 && number[0] == '#' {
		if hash, err := strconv.ParseUint(number[1:], 16, 64); err == nil {
			*n = name{hash: hash, hint: hintOf(hint)}
			return nil
		}
	}
	*n = nameOf(string(text))
	return nil
}
