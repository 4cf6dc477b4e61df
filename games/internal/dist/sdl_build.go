package dist

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
)

// This file turns one of SDL's archives into an [sdlBuild].

// oldestSDL is the least minor version of SDL 2 that a game is shipped with.
const oldestSDL = 26

// library is one whose headers a Linux build needs.
type library struct {
	module string // as pkg-config names it
	debian string // the package with its headers
	macro  string // what SDL_config.h defines if SDL loads the library when it runs
}

var (
	openGL = []library{{module: "gl", debian: "libgl-dev"}}

	// sdlLibraries are those that players expect a game to use. SDL would quietly leave out one whose headers are missing.
	sdlLibraries = []library{
		{"x11", "libx11-dev", "SDL_VIDEO_DRIVER_X11_DYNAMIC"},
		{"xext", "libxext-dev", "SDL_VIDEO_DRIVER_X11_DYNAMIC_XEXT"},
		{"xcursor", "libxcursor-dev", "SDL_VIDEO_DRIVER_X11_DYNAMIC_XCURSOR"},
		{"xi", "libxi-dev", "SDL_VIDEO_DRIVER_X11_DYNAMIC_XINPUT2"},
		{"xrandr", "libxrandr-dev", "SDL_VIDEO_DRIVER_X11_DYNAMIC_XRANDR"},
		{"wayland-client", "libwayland-dev", "SDL_VIDEO_DRIVER_WAYLAND_DYNAMIC"},
		{"xkbcommon", "libxkbcommon-dev", "SDL_VIDEO_DRIVER_WAYLAND_DYNAMIC_XKBCOMMON"},
		{"libdecor-0", "libdecor-0-dev", "SDL_VIDEO_DRIVER_WAYLAND_DYNAMIC_LIBDECOR"},
		{"egl", "libegl-dev", "SDL_VIDEO_OPENGL_EGL"},
		{"alsa", "libasound2-dev", "SDL_AUDIO_DRIVER_ALSA_DYNAMIC"},
		{"libpulse-simple", "libpulse-dev", "SDL_AUDIO_DRIVER_PULSEAUDIO_DYNAMIC"},
		{"libpipewire-0.3", "libpipewire-0.3-dev", "SDL_AUDIO_DRIVER_PIPEWIRE_DYNAMIC"},
		{"libudev", "libudev-dev", "SDL_UDEV_DYNAMIC"},
	}
)

// checkLibraries fails, naming all that are missing, unless the libraries' headers are installed.
func (r runner) checkLibraries(libraries []library) error {
	if _, err := exec.LookPath("pkg-config"); err != nil {
		return errors.New("pkg-config is not on the PATH; install the package of that name")
	}
	var modules, packages []string
	for _, l := range libraries {
		if r.command("pkg-config", "--exists", l.module).Run() != nil {
			modules = append(modules, l.module)
			packages = append(packages, l.debian)
		}
	}
	if modules == nil {
		return nil
	}
	return fmt.Errorf("the headers of %s are missing; on Debian or Ubuntu, run: apt-get install %s", strings.Join(modules, ", "), strings.Join(packages, " "))
}

// makeSDL fills folder from an archive of SDL. It works in scratch.
func (r runner) makeSDL(t target, archive, scratch, folder string) error {
	top, err := r.unpack(archive, scratch)
	if err != nil {
		return fmt.Errorf("cannot unpack %s: %w\nInstead, %s", archive, err, whereToGetSDL)
	}
	installed := filepath.Join(top, mingw)
	isSource := exists(filepath.Join(top, "configure"))
	versionHeader := filepath.Join(installed, "include/SDL2/SDL_version.h")
	if isSource {
		versionHeader = filepath.Join(top, "include/SDL_version.h")
	}
	version, err := sdlVersion(versionHeader)
	if err != nil {
		return fmt.Errorf("%s %w; %s", archive, err, whereToGetSDL)
	}

	switch {
	case isSource:
		installed, err = r.compileSDL(t, version, top, scratch)
		if err != nil {
			return err
		}
	case t.goos != "windows":
		return fmt.Errorf("%s is for Windows alone, so pass it with -systems windows; %s needs SDL's source", archive, t.system)
	}
	return keepSDL(version, top, installed, folder)
}

// unpack returns the one folder at the top of an archive.
func (r runner) unpack(archive, scratch string) (string, error) {
	archive, err := filepath.Abs(archive) // GNU tar takes a relative name with a colon for one on another machine
	if err != nil {
		return "", err
	}
	tar := r.command("tar", "-xf", archive)
	tar.Dir = filepath.Join(scratch, "unpacked")
	if err := os.Mkdir(tar.Dir, 0o777); err != nil {
		return "", err
	}
	if _, err := r.output(tar); err != nil {
		return "", err
	}
	entries, err := os.ReadDir(tar.Dir)
	if err != nil {
		return "", err
	}
	if len(entries) != 1 {
		return "", errors.New("SDL's archives have one folder at the top, and this does not")
	}
	return filepath.Join(tar.Dir, entries[0].Name()), nil
}

var versionMacros = regexp.MustCompile(`#define SDL_MAJOR_VERSION +(\d+)\s+#define SDL_MINOR_VERSION +(\d+)\s+#define SDL_PATCHLEVEL +(\d+)`)

// sdlVersion reads SDL_version.h, and refuses a version that will not do. Its errors follow the name of an archive.
func sdlVersion(header string) (string, error) {
	text, _ := os.ReadFile(header) // a missing file has no version either
	match := versionMacros.FindStringSubmatch(string(text))
	if match == nil {
		return "", errors.New("is neither the source of SDL 2 nor its development archive for mingw")
	}
	version := strings.Join(match[1:], ".")
	minor, err := strconv.Atoi(match[2])
	if err != nil || match[1] != "2" || minor < oldestSDL {
		return "", fmt.Errorf("has SDL %s", version)
	}
	return version, nil
}

// configureFlags returns the flags for SDL's configure script.
func configureFlags(t target) []string {
	flags := []string{"--prefix=/sdl", "--libdir=/sdl/lib", "--disable-shared", "--enable-static", "--disable-dependency-tracking", "CFLAGS=-O2", "CC=" + t.compiler}
	if t.goos == "windows" {
		return append(flags, "--host="+mingw)
	}
	// Few players have these, and SDL links to some of them outright if the builder does.
	return append(flags, "--disable-sndio", "--disable-jack", "--disable-esd", "--disable-arts", "--disable-nas", "--disable-oss",
		"--disable-libsamplerate", "--disable-video-kmsdrm")
}

// compileSDL builds SDL's source, and returns the folder that has its include and lib.
func (r runner) compileSDL(t target, version, source, scratch string) (string, error) {
	for _, tool := range []string{"sh", "make"} {
		if _, err := exec.LookPath(tool); err != nil {
			return "", fmt.Errorf("building SDL needs %s, which is not on the PATH; install it, or %s", tool, whereToGetSDL)
		}
	}
	var libraries []library
	if t.goos == "linux" {
		libraries = sdlLibraries
		if err := r.checkLibraries(libraries); err != nil {
			return "", fmt.Errorf("cannot build SDL: %w", err)
		}
	}

	objects := filepath.Join(scratch, "objects")
	if err := os.Mkdir(objects, 0o777); err != nil {
		return "", err
	}
	relative, err := filepath.Rel(objects, source) // so that no temporary path gets into the library
	if err != nil {
		return "", err
	}
	configure := r.command("sh", slices.Concat([]string{filepath.ToSlash(relative) + "/configure"}, configureFlags(t))...)
	configure.Dir = objects
	if err := r.step(fmt.Sprintf("configuring SDL %s for %s; it is built only once", version, t.system), configure); err != nil {
		return "", err
	}
	if err := checkConfigured(filepath.Join(objects, "include/SDL_config.h"), libraries); err != nil {
		return "", err
	}

	build := r.command("make", "-j", strconv.Itoa(runtime.NumCPU()), "install-hdrs", "install-lib", "DESTDIR="+filepath.ToSlash(scratch))
	build.Dir = objects
	build.Env = append(build.Environ(), "MAKEFLAGS=") // or the variables of a make that started this command would reach SDL's
	return filepath.Join(scratch, "sdl"), r.step("compiling SDL", build)
}

// checkConfigured fails unless SDL will load each of the libraries when it runs.
func checkConfigured(header string, libraries []library) error {
	text, err := os.ReadFile(header)
	if err != nil {
		return err
	}
	for _, l := range libraries {
		if !strings.Contains(string(text), "#define "+l.macro+" ") {
			return fmt.Errorf("SDL cannot use this machine's %s; install a newer %s, or build on Debian 12 or later", l.module, l.debian)
		}
	}
	return nil
}

const sdlTitle = "SDL, the Simple DirectMedia Layer"

// sdlLicences gives the file of each licence, by its title. A development archive has only SDL's own.
var sdlLicences = map[string]string{
	sdlTitle:          "LICENSE.txt",
	"HIDAPI, in SDL":  "src/hidapi/LICENSE-orig.txt",
	"yuv2rgb, in SDL": "src/video/yuv2rgb/LICENSE",
}

// keepSDL copies what games need into folder. That appears whole or not at all, even if another command is making it too.
// top is the unpacked archive, and installed has include and lib.
func keepSDL(version, top, installed, folder string) error {
	partial, err := os.MkdirTemp(filepath.Dir(folder), "partial")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(partial) }() // after the rename there is nothing to remove

	static, err := os.ReadFile(filepath.Join(installed, "lib/libSDL2.a"))
	if err != nil {
		return err
	}
	files := map[string][]byte{
		"lib/libSDL2.a": static,
		"lib/sdl2.pc":   fmt.Appendf(nil, "Name: sdl2\nDescription: SDL, linked in\nVersion: %s\nLibs: -lSDL2\n", version),
	}
	for title, name := range sdlLicences {
		text, err := os.ReadFile(filepath.Join(top, name))
		if err == nil {
			files[filepath.Join(licenceFolder, title)] = text
		} else if title == sdlTitle {
			return err
		}
	}

	err = errors.Join(
		os.CopyFS(filepath.Join(partial, "include"), os.DirFS(filepath.Join(installed, "include"))),
		os.Mkdir(filepath.Join(partial, "lib"), 0o777),
		os.Mkdir(filepath.Join(partial, licenceFolder), 0o777))
	for name, content := range files {
		err = errors.Join(err, os.WriteFile(filepath.Join(partial, name), content, 0o666))
	}
	if err != nil {
		return err
	}
	if err := os.Rename(partial, folder); err != nil && !exists(folder) {
		return err
	}
	return nil
}
