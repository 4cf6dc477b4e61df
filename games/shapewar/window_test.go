//go:build cgo && linux

package main

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/pelletier/go-toml/v2"

	"github.com/colonnade-engine/colonnade/engine/testdata/program"
	"github.com/colonnade-engine/colonnade/render"
	"github.com/colonnade-engine/colonnade/render/testdata/xvfb"
)

func withCgo(t *testing.T) string { return program.WithCgo(t, "shapewar") }

func until(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// desktop is an X server just the size of the field, and a home folder.
type desktop struct {
	t             *testing.T
	display, home string
}

func newDesktop(t *testing.T) *desktop {
	home := t.TempDir()
	return &desktop{t, xvfb.Start(t, fieldWidth, fieldHeight, "-fbdir", home, "-nocursor"), home}
}

func (d *desktop) path(name string) string { return filepath.Join(d.home, name) }

func (d *desktop) read(name string) string {
	data, _ := os.ReadFile(d.path(name)) // it may not be there yet
	return string(data)
}

func (d *desktop) command(binary string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(d.t.Context(), binary, args...)
	cmd.Env = []string{"DISPLAY=" + d.display, "HOME=" + d.home, "SDL_AUDIODRIVER=disk", "SDL_DISKAUDIOFILE=" + d.path("sound.raw")}
	return cmd
}

func (d *desktop) xdotool(args ...string) {
	d.t.Helper()
	if out, err := d.command("xdotool", args...).CombinedOutput(); err != nil {
		d.t.Fatalf("xdotool %v: %v: %s", args, err, out)
	}
}

// play starts the real program, and returns a function that waits for it to succeed.
func (d *desktop) play(args ...string) func() summary {
	d.t.Helper()
	var stdout bytes.Buffer
	stderr, err := os.Create(d.path("stderr"))
	must(d.t, err)
	cmd := d.command(withCgo(d.t), append(args, "-seed", "1", "-scale", "1", "-json")...)
	cmd.Stdout, cmd.Stderr = &stdout, stderr
	must(d.t, cmd.Start())
	must(d.t, stderr.Close())
	exited := make(chan error, 1)
	go func() { exited <- cmd.Wait() }()
	d.see("the title scene", onTitle)
	d.xdotool("search", "--sync", "--onlyvisible", "--name", title, "windowfocus", "--sync")
	return func() summary {
		d.t.Helper()
		until(d.t, "the program to end", func() bool { return len(exited) > 0 })
		if err := <-exited; err != nil || strings.Contains(d.read("stderr"), "shapewar: warning") {
			d.t.Fatalf("%v: %s", err, d.read("stderr"))
		}
		return parseSummary(d.t, stdout.Bytes())
	}
}

// picture returns what the server shows, from the XWD file that it draws into.
func (d *desktop) picture() image.Image {
	data := []byte(d.read("Xvfb_screen0"))
	header := func(field int) int { return int(binary.BigEndian.Uint32(data[4*field:])) }
	const size, stride, colors, colorSize = 0, 12, 19, 12
	pixels := data[header(size)+colorSize*header(colors):]
	for i := 0; i+3 < len(pixels); i += 4 {
		pixels[i], pixels[i+2], pixels[i+3] = pixels[i+2], pixels[i], 255
	}
	return &image.NRGBA{Pix: pixels, Stride: header(stride), Rect: image.Rect(0, 0, fieldWidth, fieldHeight)}
}

func (d *desktop) see(what string, shows func(image.Image) bool) {
	d.t.Helper()
	until(d.t, what, func() bool { return shows(d.picture()) })
}

func decodePicture(data []byte, err error) image.Image {
	var picture image.Image
	if err == nil {
		picture, err = png.Decode(bytes.NewReader(data))
	}
	if err != nil {
		panic(err)
	}
	return picture
}

func colorAt(picture image.Image, x, y int) render.Color {
	return render.Color(color.NRGBAModel.Convert(picture.At(x, y)).(color.NRGBA))
}

// showing returns a test for every opaque pixel of a sprite, around a point of the screen.
func showing(sprite render.Sprite, x, y int) func(image.Image) bool {
	art := decodePicture(files.ReadFile(sprite.Image.String()))
	size := art.Bounds().Size()
	size.X = cmp.Or(int(sprite.Region.W), size.X) // of a sheet in one row
	return func(picture image.Image) bool {
		for i := range size.X * size.Y {
			u, v := i%size.X, i/size.X
			if want := colorAt(art, sprite.Frame*size.X+u, v); want.A != 0 && want != colorAt(picture, x-size.X/2+u, y-size.Y/2+v) {
				return false
			}
		}
		return true
	}
}

// pixels counts those of a colour in an area.
func pixels(picture image.Image, c render.Color, area image.Rectangle) (n int) {
	for i := range area.Dx() * area.Dy() {
		if colorAt(picture, area.Min.X+i%area.Dx(), area.Min.Y+i/area.Dx()) == c {
			n++
		}
	}
	return n
}

var onTitle = showing(logoSprite, 160, 104)

func launcherAt(x int) func(image.Image) bool {
	return showing(launcherSprite, x, fieldHeight-launcherY)
}

// inMenu looks for an edge of the focus's outline. Balls have the same colour, but are narrower.
func inMenu(picture image.Image) bool {
	for y := 60; y < 400; y++ {
		if pixels(picture, ice, image.Rect(100, y, 220, y+1)) > 2*boxSide {
			return true
		}
	}
	return false
}

// hold keeps a key down until something shows. If the machine is so slow that the round ends first, it plays another.
func (d *desktop) hold(key, what string, shows func(image.Image) bool) {
	d.t.Helper()
	d.xdotool("keydown", key)
	d.see(what, func(picture image.Image) bool {
		if inMenu(picture) && pixels(picture, blood, image.Rect(0, 150, fieldWidth, 190)) > 500 {
			d.xdotool("keyup", key, "key", "Return")
			d.see("the next round", func(p image.Image) bool { return !inMenu(p) })
			d.xdotool("keydown", key)
		}
		return shows(picture)
	})
	d.xdotool("keyup", key)
}

func TestAPersonPlaysAndItAllOutlastsTheProgram(t *testing.T) {
	t.Parallel()
	d := newDesktop(t)
	finish := d.play("-record", d.path("game.replay"))
	bestShown := func() int { return pixels(d.picture(), gold, image.Rect(100, 270, 220, 292)) }
	none := bestShown()
	playIconShown := showing(frame(iconSheet, int(playIcon)), 110, 325)
	equal(t, "the first button has its icon, pixel for pixel", playIconShown(d.picture()), true)
	// In the settings: no music, and X to fire.
	d.xdotool("key", "Down", "Return", "Down", "Home", "Down", "Down", "Down", "Return", "x", "Escape")
	until(t, "the settings to be kept", func() bool { return strings.Contains(d.read(".config/colonnade/shapewar/settings.toml"), "'X'") })
	d.xdotool("key", "Up", "Return")
	d.see("the launcher in the middle", launcherAt(160))
	d.xdotool("key", "F3")
	until(t, "the save", func() bool { return strings.Contains(d.read("stderr"), "saved tick") })
	d.hold("Left", "the launcher on the left", launcherAt(22))
	d.xdotool("key", "p")
	d.see("a menu", inMenu)
	d.xdotool("key", "F4")
	d.see("the game as it was saved", launcherAt(160))
	d.hold("x", "a new best score", func(p image.Image) bool { return pixels(p, gold, image.Rect(280, 0, 320, boardHeight)) > 0 })
	d.xdotool("key", "Escape")
	d.see("a menu", inMenu)
	d.xdotool("key", "End", "Return")
	played := finish()
	equal(t, "the replay", headless(t, withoutCgo(t), "-replay", d.path("game.replay"), "-sync-test"), played)
	equal(t, "something was heard", len((&tape{t: t, path: d.path("sound.raw")}).rest()) > 0, true)

	var kept Records
	must(t, toml.Unmarshal([]byte(d.read(".config/colonnade/shapewar/scores.toml")), &kept))
	equal(t, fmt.Sprintf("%+v covers %+v", kept, played.Result), kept.Best >= max(played.Result.Score, 1), true)
	finish = d.play("-checked")
	equal(t, "the next run still shows a best score of 0", bestShown() == none, false)
	d.xdotool("key", "End", "Return")
	finish()
}

func screenshot(t *testing.T, args ...string) (summary, image.Image) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "shot.png")
	s := headless(t, withCgo(t), append(args, "-screenshot", path)...)
	return s, decodePicture(os.ReadFile(path))
}

func TestThePictureIsMagnifiedPixelForPixel(t *testing.T) {
	t.Parallel()
	s, small := screenshot(t, "-seed", "1", "-ticks", "200", "-scale", "1", "-checked")
	_, large := screenshot(t, "-seed", "1", "-ticks", "200", "-scale", "3", "-sync-test")
	equal(t, "the summary without a presentation", headless(t, withoutCgo(t), "-seed", "1", "-ticks", "200"), s)
	equal(t, "the size", large.Bounds(), image.Rect(0, 0, 960, 1440))
	for i := range 960 * 1440 {
		if x, y := i%960, i/960; colorAt(large, x, y) != colorAt(small, x/3, y/3) {
			t.Fatalf("the pixel at %d, %d differs", x, y)
		}
	}
}

func TestTheLauncherIsDrawnOverEverything(t *testing.T) {
	g := practice(t)
	g.drop(Purple, 150, launcherY, 0)
	g.drop(Green, 175, launcherY, 0)
	for _, e := range all[render.Layer](g) {
		equal(t, "it is the launcher, or beneath", has[Launcher](g, e), *get[render.Layer](g, e) == launcherLayer)
	}
	equal(t, "its layer is the highest", launcherLayer > max(skyLayer, cubeLayer, ballLayer, effectLayer, boardLayer), true)
	_, picture := screenshot(t, "-seed", "1", "-ticks", "5", "-scale", "1")
	equal(t, "all of it shows", launcherAt(160)(picture), true)
}
