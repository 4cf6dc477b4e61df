package web

import (
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"strings"
)

const (
	// tokenCharacters need no escaping in a URL, nor in the page's markup, into which the token is written.
	tokenCharacters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_"

	minTokenLength  = 26 // that of [rand.Text], which holds 128 random bits
	maxTokenLength  = 256
	minTokenVariety = 8 // different characters
)

// ParseToken returns text if it can serve as a token, or a new random token if text is empty. No error quotes the secret.
func ParseToken(text string) (string, error) {
	variety := len(slices.Compact(slices.Sorted(slices.Values([]byte(text)))))
	switch {
	case text == "":
		return rand.Text(), nil
	case strings.Trim(text, tokenCharacters) != "":
		return "", errors.New("the inspector's token may hold only ASCII letters, digits, - and _")
	case len(text) > maxTokenLength:
		return "", fmt.Errorf("the inspector's token is longer than %d characters", maxTokenLength)
	case len(text) < minTokenLength || variety < minTokenVariety:
		return "", fmt.Errorf("the inspector's token is easy to guess: it needs %d characters, %d of them different; use crypto/rand.Text",
			minTokenLength, minTokenVariety)
	}
	return text, nil
}
