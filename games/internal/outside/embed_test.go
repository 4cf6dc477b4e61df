//go:build cgo && linux

package outside

import (
	"bytes"
	"go/format"
	"image"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// programUnder returns the program under a heading of a page of the manual, and what it says that it prints.
func programUnder(t *testing.T, name, heading string) (program []byte, prints string) {
	t.Helper()
	page := must(os.ReadFile(filepath.Join(clone, "docs", name)))
	match := regexp.MustCompile("(?s)\n## " + heading + "\n.*?```go\n(.*?)```").FindSubmatch(page)
	if match == nil {
		t.Fatalf("there is no program under %q", heading)
	}
	return match[1], string(regexp.MustCompile(`// prints (.*\n)|$`).FindSubmatch(match[1])[1])
}

// embed makes a module of the program under a heading of docs/embedding.md.
func embed(t *testing.T, heading string, env ...string) (user shell, prints string) {
	t.Helper()
	program, prints := programUnder(t, "embedding.md", heading)
	return moduleOf(t, program, env...), prints
}

// moduleOf makes a module of one file. It has the clone's checksums, and -mod=mod in place of
// go mod tidy, which would download what the dependencies' own tests import.
func moduleOf(t *testing.T, program []byte, env ...string) shell {
	t.Helper()
	user := in(t, t.TempDir(), append(env, "GOFLAGS=-mod=mod -buildvcs=false -modcacherw", "GOSUMDB=off")...)
	user.write("main.go", program)
	user.write("go.sum", must(os.ReadFile(filepath.Join(clone, "go.sum"))))
	user.run("go", "mod", "init", "example.com/user")
	return user
}

func useClone(user shell) {
	user.t.Helper()
	user.run("go", "mod", "edit", "-require", module+"@v0.0.0", "-replace", module+"="+clone)
}

func TestTheECSAlone(t *testing.T) {
	// With no proxy and an empty cache, no other module is to be had.
	user, want := embed(t, "The ECS alone", "CGO_ENABLED=0", "GOMODCACHE="+t.TempDir())
	useClone(user)
	if got := user.run("go", "run", "."); got != want {
		t.Errorf("it printed %q, want %q", got, want)
	}
	for _, path := range strings.Fields(user.run("go", "list", "-deps", "-f", "{{if and .DepOnly (not .Standard)}}{{.ImportPath}}{{end}}")) {
		if !strings.HasPrefix(path, module+"/") {
			t.Errorf("%s is compiled in", path)
		}
	}
}

func TestHeadlessSimulationsAtOnce(t *testing.T) {
	user, want := embed(t, "A headless simulation", "CGO_ENABLED=0")
	useClone(user)
	if got := user.run("go", "run", "."); got != want {
		t.Errorf("it printed %q, want %q", got, want)
	}
}

func TestAGameInAWindow(t *testing.T) {
	const ball, floor = 0xff8000, 0x2a9d8f
	user, _ := embed(t, "A game in a window")
	useClone(user)
	user.run("go", "build")
	// Nothing but three kicks ends it. A metre is 80 pixels.
	end, colors := play(t, filepath.Join(user.folder, "user"), "space")
	if end.Game != "kick" || end.Ticks < 3 || colors[ball] < 4500 || colors[floor] < 1200*70 {
		t.Errorf("it ended with %+v, showing %d pixels of the ball and %d of the floor", end, colors[ball], colors[floor])
	}
}

func TestAFirstGameIsShortAndAKeyMovesItsBall(t *testing.T) {
	program, _ := programUnder(t, "launcher.md", "A first game")
	if formatted := must(format.Source(program)); !bytes.Equal(formatted, program) || bytes.Count(program, []byte("\n")) > 18 {
		t.Errorf("want at most 18 lines, as gofmt leaves them:\n%s", program)
	}
	user := moduleOf(t, program)
	useClone(user)
	user.run("go", "build")

	// The ball starts in the middle of a black window. Three seconds of taps must move it right, and only right.
	end, picture := playForPicture(t, filepath.Join(user.folder, "user"), "Right", "-ticks", "180")
	var ball image.Rectangle
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			if red, _, _, _ := picture.At(x, y).RGBA(); red > 0x8000 {
				ball = ball.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	if centre := ball.Min.Add(ball.Max).Div(2); end.Game != "ball" || ball.Dy() != 40 || centre.X <= 640 || centre.Y != 360 {
		t.Errorf("it ended with %+v, and the ball at %v", end, ball)
	}
}
