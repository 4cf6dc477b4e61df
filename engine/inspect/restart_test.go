//go:build !js && !noinspector

package inspect_test

import (
	"net/url"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/engine/inspect"
)

// sameURL returns the options with which another inspector serves an address that is free again.
func sameURL(address string) inspect.Options {
	u := must(url.Parse(address))
	return inspect.Options{Addr: u.Host, Token: u.Query().Get("token")}
}

func TestAnotherInspectorServesTheSameURLPaused(t *testing.T) {
	first, _ := newOrchard(t)
	equal(t, "paused at first", first.Paused(), false)
	first.time("pause")
	first.Close()

	options := sameURL(first.URL())
	options.Paused = first.Paused()
	app, _ := orchard()
	second := newRig(t, app, options)
	second.ticks(3)
	equal(t, "the URL", second.URL(), first.URL())
	equal(t, "ticks while paused", app.Ticks(), 0)
	second.time("play")
	equal(t, "paused after play", second.Paused(), false)
}

func TestAWeakTokenIsRefused(t *testing.T) {
	for token, want := range map[string]string{
		"password":                         "easy to guess",
		strings.Repeat("ab", 20):           "easy to guess",
		strings.Repeat("abcdefgh", 40):     "longer than",
		`abcdefghijklm"/>nopqrstuvwxyz012`: "only ASCII letters",
	} {
		app, _ := orchard()
		_, err := inspect.Open(app, inspect.Options{Token: token})
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), token) {
			t.Errorf("%q gave %v, want %q", token, err, want)
		}
	}
}
