//go:build !js

package tiled

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing/fstest"
)

// Draw returns the picture as a PNG file.
func Draw(ctx context.Context, r Request) (picture []byte, err error) {
	folder, err := os.MkdirTemp("", "tiled")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(folder)) }()
	files := fstest.MapFS{}
	for path, data := range r.Files {
		files[path] = &fstest.MapFile{Data: data}
	}
	if err := os.CopyFS(folder, files); err != nil {
		return nil, err
	}

	program := "tmxrasterizer"
	if _, err := exec.LookPath(program); err != nil {
		program = "/Applications/Tiled.app/Contents/MacOS/tmxrasterizer"
	}
	out := filepath.Join(folder, "out.png")
	command := exec.CommandContext(ctx, program, append(r.Options, "--no-smoothing", filepath.Join(folder, r.Map), out)...)
	command.Env = append(os.Environ(), "QT_QPA_PLATFORM=offscreen", "QT_QPA_PLATFORMTHEME=", "LC_ALL=C.UTF-8")
	for _, name := range []string{"XDG_RUNTIME_DIR", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"} {
		command.Env = append(command.Env, name+"="+folder)
	}
	if said, err := command.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("tmxrasterizer, which is part of Tiled, fails on %s: %w\n%s", r.Map, err, said)
	}
	return os.ReadFile(out)
}
