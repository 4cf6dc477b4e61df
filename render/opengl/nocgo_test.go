//go:build !cgo

package opengl

import (
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render"
)

func TestOpenSaysThatItNeedsCgo(t *testing.T) {
	app := engine.New(engine.Options{})
	render.Install(app)
	if _, err := Open(app, Options{Offscreen: true}); err == nil || !strings.Contains(err.Error(), "needs a cgo build") {
		t.Errorf("got %v", err)
	}
}
