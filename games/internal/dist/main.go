// Dist is `make dist`: it builds each game for each system that is named in its arguments, and leaves
// the archives in .dist. It runs in the clone's top folder.
package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
)

const outputFolder = ".dist"

var games = []string{"bountyhunter", "shapewar", "swarm"}

// target is a system that games are built for. All are amd64.
type target struct {
	system          string   // as GOOS names it
	env             []string // further variables for the go command
	suffix          string   // of a program
	linkerFlags     string   // -s and -w leave out the symbols and the debugging information
	needs           string   // what the player's computer must have, for README.txt
	extension       string   // of an archive
	pack            packer
	runtimeLicences []string // file patterns for the licence of the C runtime, if that is linked in
}

var targets = map[string]target{
	"linux": {
		system:      "linux",
		linkerFlags: "-s -w",
		needs:       "X11 or XWayland, and OpenGL 3.3",
		extension:   ".tar.gz",
		pack:        packTarGzip,
	},
	"windows": {
		system:      "windows",
		env:         []string{"CC=x86_64-w64-mingw32-gcc"},
		suffix:      ".exe",
		linkerFlags: "-s -w -extldflags=-static", // without -static, some builds of mingw-w64 make a program need their DLLs
		needs:       "Windows 10 or later, and OpenGL 3.3",
		extension:   ".zip",
		pack:        packZip,
		runtimeLicences: []string{
			"/usr/share/doc/mingw-w64-common/copyright", "/usr/share/licenses/mingw64-crt/COPYING*", "/usr/share/licenses/mingw-w64-crt/COPYING*",
		},
	},
}

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "colonnade:", err)
		os.Exit(1)
	}
}

// run checks all the systems, and then builds for each.
func run(systems []string) error {
	if len(systems) == 0 {
		return errors.New("name a system to build for: linux or windows")
	}
	for _, system := range systems {
		if _, ok := targets[system]; !ok {
			return fmt.Errorf("cannot build for %q; the systems are linux and windows", system)
		}
	}
	if runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
		return fmt.Errorf("archives are built on linux/amd64, and this is %s/%s", runtime.GOOS, runtime.GOARCH)
	}

	if err := os.MkdirAll(outputFolder, 0o777); err != nil {
		return err
	}
	for _, system := range systems {
		fmt.Fprintf(os.Stderr, "colonnade: building for %s, which takes several minutes the first time\n", system)
		for _, game := range games {
			path, err := targets[system].archive(game)
			if err != nil {
				return fmt.Errorf("%s for %s: %w", game, system, err)
			}
			fmt.Println(path)
		}
	}
	return nil
}

// goCommand runs go as for a release, and returns its output. The tag "static" links in the SDL that go-sdl2 carries.
func (t target) goCommand(verb string, args ...string) (string, error) {
	cmd := exec.Command("go", append([]string{verb, "-trimpath", "-tags", "static"}, args...)...)
	cmd.Env = append(os.Environ(), "CGO_ENABLED=1", "GOOS="+t.system, "GOARCH=amd64", "GOAMD64=v1")
	cmd.Env = append(cmd.Env, t.env...)
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if err != nil {
		err = fmt.Errorf("go %s: %w", verb, err)
	}
	return strings.TrimSpace(string(out)), err
}

// archive builds a game, packs it, and returns the archive's path.
func (t target) archive(game string) (string, error) {
	scratch, err := os.MkdirTemp("", "dist")
	if err != nil {
		return "", err
	}
	defer func() { _ = os.RemoveAll(scratch) }()

	program := filepath.Join(scratch, game+t.suffix)
	if _, err := t.goCommand("build", "-ldflags", t.linkerFlags, "-o", program, "./games/"+game); err != nil {
		return "", err
	}
	binary, err := os.ReadFile(program)
	if err != nil {
		return "", err
	}
	notices, err := t.notices("./games/" + game)
	if err != nil {
		return "", err
	}
	readme := fmt.Sprintf("Run %s to play; -help lists its flags. It needs %s.\nNOTICES.txt has the licences of the libraries in it.\n", game+t.suffix, t.needs)

	folder := game + "-" + t.system + "-amd64"
	packed, err := t.pack([]file{
		{name: folder + "/" + game + t.suffix, mode: 0o755, content: binary},
		{name: folder + "/README.txt", mode: 0o644, content: []byte(readme)},
		{name: folder + "/NOTICES.txt", mode: 0o644, content: []byte(notices)},
	})
	if err != nil {
		return "", err
	}
	path := filepath.Join(outputFolder, folder+t.extension)
	return path, os.WriteFile(path, packed, 0o666)
}
