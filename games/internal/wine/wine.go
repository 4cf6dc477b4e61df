// Package wine runs Windows programs for tests, in a Wine prefix of the test's own.
// It needs Wine and mingw-w64, which make dist-test installs.
package wine

import (
	_ "embed"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Prefix is a running installation of Windows, with its own drive C, registry and user.
type Prefix struct {
	folder string
	env    []string
}

// Start makes a prefix, and removes it and every program in it when the test ends. That takes some ten seconds,
// so let subtests share one. Its windows appear on the X display of the given name. With "", it has none.
func Start(t testing.TB, display string) *Prefix {
	t.Helper()
	if testing.Short() {
		t.Skip("needs a second process")
	}
	home := t.TempDir()
	p := &Prefix{folder: filepath.Join(home, "prefix")}
	p.env = append(os.Environ(),
		"HOME="+home, "WINEPREFIX="+p.folder, "WINEARCH=win64", "WINEDEBUG=-all", "DISPLAY="+display, "WAYLAND_DISPLAY=",
		"LC_ALL=C.UTF-8", // or Wine garbles file names that are not ASCII
		// Without the first two, Wine downloads Mono and Gecko. The third would write to the user's menus.
		"WINEDLLOVERRIDES=mscoree,mshtml=;winemenubuilder.exe=")
	if err := os.Mkdir(p.folder, 0o700); err != nil {
		t.Fatal(err)
	}

	// A server that persists saves each program the seconds of starting one.
	p.setUp(t, "wineserver", "--persistent")
	t.Cleanup(p.stop)
	p.setUp(t, "wine", "wineboot", "--init")
	p.addMissingParts(t)
	return p
}

// Command prepares a Windows program, which is killed when the test ends. The program is a path on
// this machine, or the name of one of Wine's own. Its arguments may hold paths of either kind.
func (p *Prefix) Command(t testing.TB, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), "wine", append([]string{program}, args...)...)
	cmd.Env = append([]string(nil), p.env...)
	return cmd
}

// Run returns the standard output of a Windows program that must succeed.
func (p *Prefix) Run(t testing.TB, program string, args ...string) string {
	t.Helper()
	var stderr strings.Builder
	cmd := p.Command(t, program, args...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("wine %s %q: %v\n%s%s", program, args, err, out, &stderr)
	}
	return string(out)
}

// DriveC returns the folder that programs see as C:\.
func (p *Prefix) DriveC() string { return filepath.Join(p.folder, "drive_c") }

// setUp runs a program that may leave others running. Those would hold a pipe open, so the output goes to a file.
func (p *Prefix) setUp(t testing.TB, program string, args ...string) {
	t.Helper()
	log, err := os.CreateTemp(filepath.Dir(p.folder), "log")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = log.Close() }() // only the program has written to it

	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Env = p.env
	cmd.Stdout = log
	cmd.Stderr = log
	if err := cmd.Run(); err != nil {
		said, _ := os.ReadFile(log.Name()) // the program's failure is the one to report
		t.Fatalf("%s %q, which `make dist-test` installs: %v\n%s", program, args, err, said)
	}
}

// stop ends the server of this prefix alone, and so its programs, and waits until they have let go of its files.
func (p *Prefix) stop() {
	for _, option := range []string{"--kill", "--wait"} {
		cmd := exec.Command("wineserver", option)
		cmd.Env = p.env
		_ = cmd.Run() // it fails if the server has already gone
	}
}

//go:embed testdata/missing.c
var missingParts []byte

// addMissingParts supplies what Wine 8 lacks of Windows 10, without which a Go program can neither start nor use UDP.
// A Wine that has the DLL is left as it is.
func (p *Prefix) addMissingParts(t testing.TB) {
	t.Helper()
	dll := filepath.Join(p.DriveC(), "windows", "system32", "bcryptprimitives.dll")
	if _, err := os.Stat(dll); err == nil {
		return
	}
	source := filepath.Join(filepath.Dir(p.folder), "missing.c")
	if err := os.WriteFile(source, missingParts, 0o600); err != nil {
		t.Fatal(err)
	}
	p.setUp(t, "x86_64-w64-mingw32-gcc", "-shared", "-o", dll, source, "-ladvapi32", "-lws2_32")
}
