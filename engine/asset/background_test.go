package asset_test

import (
	"fmt"
	"image"
	"io/fs"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/colonnade-engine/colonnade/engine/asset"
)

// hooked calls a function each time a file is opened to be read.
type hooked struct {
	fs.FS
	before func()
}

func (h hooked) Stat(path string) (fs.FileInfo, error) { return fs.Stat(h.FS, path) }

func (h hooked) Open(path string) (fs.File, error) {
	h.before()
	return h.FS.Open(path)
}

func TestPreloadReportsProgress(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2)) // one worker, so files arrive in order
	turn := make(chan bool)
	r := newRig(t, hooked{art(), func() { <-turn }})
	r.Preload(ship, rock, ship, asset.ImageAt("gone.png"))
	a := r.Image(ship)
	version := a.Version()
	r.must(r.app.Frame(0))
	if done, total := r.Progress(); done != 0 || total != 3 || a.State() != asset.Loading || a.Value() != nil {
		t.Fatalf("at first %d of %d are done, and the ship is %v", done, total, a.State())
	}
	turn <- true
	r.until("the ship", func() bool { return a.State() == asset.Ready })
	if done, total := r.Progress(); done != 1 || total != 3 || a.Version() == version {
		t.Fatalf("with the ship, %d of %d are done", done, total)
	}
	close(turn)
	r.until("the rest", r.idle)
	r.wantColour(rock, green)
	r.wantReport("gone.png")

	r.Preload(ship, asset.ImageAt("next.png"))
	if done, total := r.Progress(); done != 0 || total != 1 {
		t.Errorf("the next batch starts at %d of %d", done, total)
	}
}

func TestABackgroundLoadThatIsOvertakenComesToNothing(t *testing.T) {
	for want, overtake := range map[asset.State]func(*rig){
		asset.Unloaded: func(r *rig) { r.Release(ship) },
		asset.Ready:    func(r *rig) { r.must(r.AddImage(ship, image.NewGray(image.Rect(0, 0, 1, 1)))) },
	} {
		begun := make(chan bool)
		resume := make(chan bool)
		r := newRig(t, hooked{art(), func() { close(begun); <-resume }})
		r.Preload(ship)
		r.must(r.app.Frame(0))
		<-begun
		overtake(r)
		version := r.Version()
		close(resume)
		r.until("the read end", func() bool { return !r.Busy() })
		if r.State(ship) != want || r.Version() != version || !r.idle() {
			t.Errorf("the ship is %v, want %v and no change", r.State(ship), want)
		}
	}
}

func TestLoadDoesNotWaitForAPreload(t *testing.T) {
	r := newRig(t)
	r.Preload(ship, rock)
	r.Mount(art())
	r.must(r.Load(ship))
	r.wantColour(ship, red)
	r.until("the rock", r.idle)
	r.wantColour(rock, green)
	r.wantSilence()
}

func TestAPanicWhileLoadingIsAnError(t *testing.T) {
	r := newRig(t, hooked{art(), func() { panic("boom") }})
	if err := r.Load(ship); !strings.Contains(fmt.Sprint(err), "boom") {
		t.Errorf("Load returned %v", err)
	}
	r.Preload(rock)
	r.until("the failure", r.idle)
	r.wantReport("art/rock.png", "boom")
}

func TestNoGoroutineOutlivesTheApp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var reading, opened atomic.Int32
		resume := make(chan bool)
		files := art()
		r := newRig(t, hooked{files, func() { opened.Add(1); reading.Add(1); <-resume; reading.Add(-1) }})
		for i := range 20 {
			files[fmt.Sprint(i)] = files["art/ship.png"]
			r.Preload(asset.ImageAt(fmt.Sprint(i)))
		}
		synctest.Wait()
		if opened.Load() != 0 {
			t.Fatal("work began before the first frame, when closing the app would not stop it")
		}
		r.must(r.app.Frame(0))
		synctest.Wait()
		begun := opened.Load()
		go func() {
			synctest.Wait() // until Close is waiting
			close(resume)
		}()
		r.must(r.app.Close())
		if begun == 0 || reading.Load() != 0 || opened.Load() != begun {
			t.Errorf("%d reads had begun; after Close %d have, and %d go on", begun, opened.Load(), reading.Load())
		}
	})
}
