//go:build !cgo

package sdlaudio_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render/sdlaudio"
)

func TestWithoutCgoTheGameRunsSilently(t *testing.T) {
	app := engine.New(engine.Options{})
	device := sdlaudio.Install(app)
	if err := app.Frame(app.Period()); err != nil || !strings.Contains(fmt.Sprint(device.Err()), "cgo") {
		t.Errorf("the frame gave %v, and the device %v", err, device.Err())
	}
	if err := app.Close(); err != nil {
		t.Error(err)
	}
}
