package decode

import (
	"errors"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Text decodes a shader's source, which is UTF-8, or UTF-16 with a byte-order mark. The result is UTF-8 with LF
// line ends and no mark. Bytes of other encodings, which a shader can have only in comments, become U+FFFD.
func Text(data []byte) (string, error) {
	text, _, err := transform.String(unicode.BOMOverride(unicode.UTF8.NewDecoder()), string(data))
	switch {
	case err != nil:
		return "", err
	case strings.ContainsRune(text, 0): // a sign of a binary file
		return "", unsupported(data, "text")
	case strings.TrimSpace(text) == "":
		return "", errors.New("it has no text")
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.ToValidUTF8(text, "\uFFFD")), nil
}
