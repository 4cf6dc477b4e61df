package dist

import (
	"errors"
	"fmt"
	"os/exec"
	"runtime"
	"slices"
	"strings"
)

// The systems that a game can be packed for.
const (
	linux   = "linux"
	windows = "windows"
	web     = "web"
)

// noFusing keeps the compiler from fusing a multiplication and an addition into one instruction, as it does for arm64.
// A fused result is rounded once and not twice, so the game's hashes would not be those of the other targets.
const noFusing = "-gcflags=all=-d=fmahash=qn"

// mingw is the GNU name of 64-bit Windows, which begins the names of the tools that build for it.
const mingw = "x86_64-w64-mingw32"

// target is a kind of machine that games are built for.
type target struct {
	system       string
	goos, goarch string
	compiler     string // for C; empty if the target has no cgo
	suffix       string // of a program
	needs        string // what the player's computer must have, for README.txt
	extension    string // of an archive
	pack         packer
}

// DefaultSystems returns all the systems that this machine can build for.
func DefaultSystems() []string {
	if runtime.GOOS == "linux" {
		return []string{linux, windows, web}
	}
	return []string{windows, web}
}

// targetsOf returns the target of each system, once.
func targetsOf(systems []string) (targets []target, err error) {
	if len(systems) == 0 {
		return nil, errors.New("name a system to build for: linux, windows or web")
	}
	for i, system := range systems {
		if slices.Contains(systems[:i], system) {
			continue
		}
		t, err := targetOf(system, runtime.GOOS, runtime.GOARCH)
		if err != nil {
			return nil, err
		}
		targets = append(targets, t)
	}
	return targets, nil
}

// targetOf returns what a system means on the machine that builds. Linux is built for that machine's own processor,
// since SDL needs the headers of the target's libraries.
func targetOf(system, hostOS, hostArch string) (target, error) {
	switch system {
	case linux:
		if hostOS != "linux" || hostArch != "amd64" && hostArch != "arm64" {
			return target{}, fmt.Errorf("a Linux archive is built on Linux, on amd64 or arm64, and this is %s/%s; use a container or WSL", hostOS, hostArch)
		}
		return target{
			system: system, goos: "linux", goarch: hostArch, compiler: "gcc",
			needs: "X11 or Wayland, and OpenGL 3.3", extension: ".tar.gz", pack: packTarGzip,
		}, nil
	case windows:
		return target{
			system: system, goos: "windows", goarch: "amd64", compiler: mingw + "-gcc", suffix: ".exe",
			needs: "Windows 10 or later, and OpenGL 3.3", extension: ".zip", pack: packZip,
		}, nil
	case web:
		return target{system: system, goos: "js", goarch: "wasm", extension: ".zip", pack: packZip}, nil
	}
	return target{}, fmt.Errorf("cannot build for %q; the systems are linux, windows and web", system)
}

// env returns the variables for the go command. They choose the oldest processors, which also never fuse on amd64.
func (t target) env() []string {
	env := []string{"GOOS=" + t.goos, "GOARCH=" + t.goarch, "GOAMD64=v1", "GOARM64=v8.0"}
	if t.compiler == "" {
		return append(env, "CGO_ENABLED=0")
	}
	return append(env, "CGO_ENABLED=1", "CC="+t.compiler)
}

// buildFlags returns the flags of go build, for a program that opens a window or for one that does not.
func (t target) buildFlags(tags string, windowed bool) []string {
	linker := []string{"-s", "-w"} // no symbols, and no debugging information
	if t.goos == "windows" {
		linker = append(linker, "-extldflags=-static") // or the program may need DLLs of SDL and mingw-w64
		if windowed {
			linker = append(linker, "-H=windowsgui") // or a click opens a console too
		}
	}

	// -trimpath also makes the launcher read the embedded assets, and never their source folder.
	// Stamping the commit would fail in a repository that git does not trust, as in a container.
	flags := []string{"-trimpath", "-buildvcs=false", "-ldflags=" + strings.Join(linker, " ")}
	if tags != "" {
		flags = append(flags, "-tags="+tags)
	}
	if t.goarch == "arm64" {
		flags = append(flags, noFusing)
	}
	return flags
}

// checkCompiler fails, saying what to install, if the target's C compiler is missing.
func (t target) checkCompiler() error {
	if _, err := exec.LookPath(t.compiler); err == nil {
		return nil
	}
	packages := "apt-get install gcc libc6-dev, dnf install gcc, or pacman -S gcc"
	if t.goos == "windows" {
		packages = "apt-get install gcc-mingw-w64-x86-64-win32, dnf install mingw64-gcc, pacman -S mingw-w64-gcc, or brew install mingw-w64"
	}
	return fmt.Errorf("the C compiler %s is not on the PATH; install it (%s), or leave %s out of -systems", t.compiler, packages, t.system)
}
