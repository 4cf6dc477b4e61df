//go:build cgo && linux && dist

package outside

import (
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// findings is the result of testdata/probe.
type findings struct {
	SDL               struct{ Major, Minor int }
	Drivers, Gamepads []string
	Points, Pixels    image.Point
	DPIAwareness      int
}

// checkProbe checks the probe's summary for a current SDL, with some drivers and with mappings for some gamepads.
func checkProbe(t *testing.T, printed string, drivers, gamepads []string) findings {
	t.Helper()
	found := parse[struct{ Result findings }](t, printed).Result
	if found.SDL.Major != 2 || found.SDL.Minor < 26 {
		t.Errorf("its SDL is %+v", found.SDL)
	}
	for _, driver := range drivers {
		if !slices.Contains(found.Drivers, driver) {
			t.Errorf("the drivers are %q, without %s", found.Drivers, driver)
		}
	}
	for _, gamepad := range gamepads {
		if !slices.ContainsFunc(found.Gamepads, func(mapping string) bool { return strings.Contains(mapping, gamepad) }) {
			t.Errorf("none of %d mappings is for %s", len(found.Gamepads), gamepad)
		}
	}
	return found
}

// A gamepad's identifier has its bus, and then its vendor and its product.
const (
	dualSenseOverUSB        = "030000004c050000e60c"
	dualSenseOverBluetooth  = "050000004c050000e60c"
	switchProOverUSB        = "030000007e0500000920"
	switchProOverBluetooth  = "050000007e0500000920"
	xboxSeriesOverBluetooth = "050000005e040000130b"
)

func TestArchivesHaveACurrentSDLAndBehaveOnWindows(t *testing.T) {
	packed := t.TempDir()
	in(t, clone).run("go", "run", "./games/colonnade", "dist", "-o", packed, "-systems", "linux,windows", "./games/internal/outside/testdata/probe")
	report := []string{"-ticks", "5", "-json"}

	t.Run("Linux", func(t *testing.T) {
		printed := in(t, packed, "XDG_CONFIG_HOME="+t.TempDir()).run(unpackForLinux(t, packed, "probe"), append(report, "-headless", "-screenshot", "shot.png")...)
		checkProbe(t, printed,
			[]string{"x11", "wayland", "offscreen", "pulseaudio", "pipewire", "alsa"},
			[]string{dualSenseOverUSB, dualSenseOverBluetooth, switchProOverUSB, switchProOverBluetooth, xboxSeriesOverBluetooth})
	})

	pc := newWindowsPC(t)
	probe := unpackForWindows(t, packed, "probe")
	t.Run("a click or a terminal", func(t *testing.T) { pc.testOpening(t, probe) })
	t.Run("runs at once keep each other's changes", func(t *testing.T) { pc.testKeeping(t, probe) })
	t.Run("Windows at double density", func(t *testing.T) {
		pc.Run(t, "reg", "add", `HKCU\Control Panel\Desktop`, "/v", "LogPixels", "/t", "REG_DWORD", "/d", "192", "/f")
		found := checkProbe(t, pc.Run(t, probe, report...), []string{"windows", "wasapi"}, []string{dualSenseOverUSB, switchProOverUSB})
		const perDisplay = 2
		if found.DPIAwareness != perDisplay || found.Points != image.Pt(320, 200) || found.Pixels != image.Pt(640, 400) {
			t.Errorf("its awareness is %d, and its window %v points and %v pixels", found.DPIAwareness, found.Points, found.Pixels)
		}
	})
}

// testOpening starts a game as people do, with no pipes, and checks what they would read.
func (pc windowsPC) testOpening(t *testing.T, probe string) {
	opener := filepath.Join(t.TempDir(), "opener.exe")
	in(t, clone, "GOOS=windows", "CGO_ENABLED=0").run("go", "build", "-trimpath", "-ldflags=-H=windowsgui", "-o", opener, "./games/internal/outside/testdata/opener")
	saved := filepath.Join(pc.DriveC(), "interrupted.db")

	for _, c := range []struct {
		how, args string
		status    int
		reads     string
	}{
		{"click", "-ticks 5", 0, ""},
		{"click", "-load gone.db", 1, "box: "},
		{"click", "-panic", 2, "box: panic: as it was asked to"},
		{"click", "-headless -load gone.db -ticks 5", 1, ""},
		{"terminal", "-headless -ticks 5 -json", 0, `"ticks":5`},
		{"terminal", "-load gone.db", 1, "gone.db"},
		{"terminal", "-panic", 2, "panic: as it was asked to"},
		{"ctrl-c", `-save C:\interrupted.db`, 0, "interrupted at tick"},
	} {
		cmd := pc.Command(t, opener, append([]string{c.how, `Z:` + probe}, strings.Fields(c.args)...)...)
		read, _ := cmd.CombinedOutput() // the status is checked below
		if cmd.ProcessState.ExitCode() != c.status || !strings.Contains(string(read), c.reads) || c.reads == "" && len(read) > 0 {
			t.Errorf("%s %s: %v, and one reads %q", c.how, c.args, cmd.ProcessState, read)
		}
	}
	if info, err := os.Stat(saved); err != nil || info.Size() == 0 {
		t.Errorf("Ctrl-C did not save the game: %v", err)
	}
}

// testKeeping has several runs replace one kept file, by Windows' locks and renames.
func (pc windowsPC) testKeeping(t *testing.T, probe string) {
	names := []string{"ada", "ben", "cyd"}
	var runs []*running
	for _, name := range names {
		runs = append(runs, start(t, pc.Command(t, probe, "-ticks", "5", "-visit", name)))
	}
	for _, run := range runs {
		run.end(t)
	}

	folder := in(t, pc.keptFolder("probe"))
	kept := folder.run("cat", "guests.toml")
	for _, name := range names {
		if !strings.Contains(kept, name+" = true") {
			t.Errorf("the file lacks %s:\n%s", name, kept)
		}
	}
	if files := folder.run("ls", "-A"); files != "guests.toml\n" {
		t.Errorf("the folder holds %q", files)
	}
}
