//go:build cgo && unix

package gobuild

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// binding compiles only with the quick flags. It uses each kind of C name, so cgo must still tell them apart.
const binding = `package binding

/*
#cgo pkg-config: sdl2
#if !defined(SDL_DISABLE_IMMINTRIN_H) || !defined(__cgo_undefined__2)
#error the quick flags are missing
#endif
#include <SDL_version.h>
#define ALIAS unsigned long
#define HALF (1.0 / 2)
#define WORD "a" "b"
enum { seven = 7 };
int counter;
*/
import "C"

const _, _, _ = C.seven, C.HALF, C.WORD

func _(version C.SDL_version, _ C.ALIAS) {
	C.SDL_GetVersion(&version)
	C.counter++
}
`

const usersPackage = `package mine

/*
#cgo pkg-config: sdl2
#ifdef SDL_DISABLE_IMMINTRIN_H
#error the quick flags have reached a package that may need intrinsics
#endif
*/
import "C"
`

func TestAPlainBuildSharesWhatTheQuickFlagsCompiled(t *testing.T) {
	folder := module(t, map[string]string{
		"veandco/go-sdl2@v1/sdl/sdl.go": binding,
		"veandco/go-sdl2@v1/go.mod":     "module example.com/bindings\n\ngo 1.26\n",
		"go-gl/gl/v3.3-core/gl/gl.go":   binding,
		"mine/mine.go":                  usersPackage,
		"go.mod": "module example.com/game\n\ngo 1.26\n\nrequire example.com/bindings v0.0.0\n\n" +
			"replace example.com/bindings => ./veandco/go-sdl2@v1\n",
	})
	temporary := filepath.Join(t.TempDir(), "it's temporary")
	write(t, temporary, "other", "")
	t.Setenv("TMPDIR", temporary)
	t.Setenv("GOTMPDIR", "")
	t.Setenv("PKG_CONFIG", "")

	builder := Builder{Dir: folder}
	if err := builder.Prepare(t.Context(), "./...", "example.com/bindings/sdl"); err != nil {
		t.Fatal(err)
	}
	plain := exec.CommandContext(t.Context(), "go", "build", "./...", "example.com/bindings/sdl")
	plain.Dir = folder
	if out, err := plain.CombinedOutput(); err != nil {
		t.Errorf("a plain build compiled them again: %s", out)
	}
	if left, _ := os.ReadDir(temporary); len(left) != 1 {
		t.Errorf("the temporary folder holds %v", left)
	}
}

func TestTheUsersOwnPkgConfigIsKept(t *testing.T) {
	folder := module(t, map[string]string{
		"veandco/go-sdl2/sdl/sdl.go": "package sdl\n\n// #cgo pkg-config: only-mine\n// int answer = ANSWER;\nimport \"C\"\n",
		"answer":                     "#!/bin/sh\n[ $1 = --libs ] || echo -DANSWER=42\n",
	})
	t.Setenv("PKG_CONFIG", `"`+filepath.Join(folder, "answer")+`"`)
	builder := Builder{Dir: folder}
	if err := builder.Prepare(t.Context(), "./..."); err != nil {
		t.Error(err)
	}
}
