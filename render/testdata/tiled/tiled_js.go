package tiled

import (
	"context"

	"github.com/colonnade-engine/colonnade/render/testdata/host"
)

// Draw returns the picture as a PNG file. A page cannot start a program, so the test that opened the browser does.
func Draw(_ context.Context, r Request) (picture []byte, err error) {
	err = host.Call("drawWithTiled", r, &picture)
	return picture, err
}
