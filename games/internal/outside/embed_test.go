//go:build cgo && linux

package outside

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// manual returns the program under a heading of docs/embedding.md, and what it says that it prints.
func manual(t *testing.T, heading string) (program []byte, prints string) {
	t.Helper()
	page := must(os.ReadFile(filepath.Join(clone, "docs/embedding.md")))
	match := regexp.MustCompile("(?s)\n## " + heading + "\n.*?```go\n(.*?)```").FindSubmatch(page)
	if match == nil {
		t.Fatalf("there is no program under %q", heading)
	}
	return match[1], string(regexp.MustCompile(`// prints (.*\n)|$`).FindSubmatch(match[1])[1])
}

// embed makes a module of the manual's program. It has the clone's checksums, and -mod=mod in place of
// go mod tidy, which would download what the dependencies' own tests import.
func embed(t *testing.T, heading string, env ...string) (user shell, prints string) {
	t.Helper()
	user = in(t, t.TempDir(), append(env, "GOFLAGS=-mod=mod -buildvcs=false -modcacherw", "GOSUMDB=off")...)
	program, prints := manual(t, heading)
	user.write("main.go", program)
	user.write("go.sum", must(os.ReadFile(filepath.Join(clone, "go.sum"))))
	user.run("go", "mod", "init", "example.com/user")
	return user, prints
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
