package asset_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/engine/asset"
)

var sprite = asset.ImageAt("sprite.png")

// desk is a watched folder with a red sprite in it.
type desk struct {
	*rig
	path string
	now  time.Time
}

func newDesk(t *testing.T) *desk {
	dir := t.TempDir()
	d := &desk{newRig(t, os.DirFS(dir)), filepath.Join(dir, "sprite.png"), time.Now().Add(-time.Hour)}
	d.save(pngOf(red))
	d.Watch(true)
	d.wantColour(sprite, red)
	return d
}

func (d *desk) write(path string, data []byte) {
	d.must(os.WriteFile(path, data, 0o600))
	d.must(os.Chtimes(path, d.now, d.now))
}

func (d *desk) save(data []byte) {
	d.now = d.now.Add(time.Second)
	d.write(d.path, data)
}

// poll lets the library look at the files a number of times, and finish what that leads to.
func (d *desk) poll(times int) {
	for range times {
		for range 3 {
			d.must(d.app.Frame(90 * time.Millisecond))
		}
		for d.Busy() {
			time.Sleep(time.Millisecond)
			d.must(d.app.Frame(0))
		}
	}
}

func TestAFileThatIsWrittenInPartsIsReadOnceWhole(t *testing.T) {
	d := newDesk(t)
	version := d.Version()
	data := pngOf(blue)
	for size := 0; size < len(data); size += 20 {
		d.save(data[:size])
		d.poll(1)
	}
	d.save(data)
	d.poll(4)
	d.wantColour(sprite, blue)
	d.wantSilence()
	if d.Version() != version+1 {
		t.Errorf("it changed %d times", d.Version()-version)
	}
}

func TestAFileThatIsRenamedIntoPlaceIsReloaded(t *testing.T) {
	d := newDesk(t)
	d.write(d.path+".new", pngOf(blue)) // with the same size and time
	d.must(os.Rename(d.path, d.path+"~"))
	d.poll(1)
	d.must(os.Rename(d.path+".new", d.path))
	d.poll(2)
	d.wantColour(sprite, blue)
	d.wantSilence()
}

func TestABrokenVersionKeepsTheLastGoodOne(t *testing.T) {
	d := newDesk(t)
	a := d.Image(sprite)
	version := d.Version()
	d.save(pngOf(blue)[:40])
	d.poll(5)
	d.wantReport("sprite.png", "last good version")
	d.must(os.Remove(d.path))
	d.poll(5)
	d.wantReport("sprite.png", "does not exist")
	d.wantColour(sprite, red)
	if a.State() != asset.Ready || a.Err() == nil || d.Version() != version {
		t.Errorf("it is %v, with %v", a.State(), a.Err())
	}
	d.save(pngOf(green))
	d.poll(2)
	d.wantColour(sprite, green)
	if a.Err() != nil {
		t.Errorf("once mended it has %v", a.Err())
	}
}

func TestAMissingFileMayTurnUp(t *testing.T) {
	d := newDesk(t)
	late := asset.ImageAt("late.png")
	d.wantColour(late, magenta)
	d.poll(4)
	d.wantReport("late.png")
	d.write(filepath.Join(filepath.Dir(d.path), "late.png"), pngOf(green))
	d.poll(2)
	d.wantColour(late, green)
}

func TestAWriteThatLeavesTheTimeAndSizeAloneIsFound(t *testing.T) {
	d := newDesk(t)
	d.now = time.Now().Add(-time.Second / 2)
	d.write(d.path, pngOf(green))
	d.must(d.Reload(sprite))
	d.write(d.path, pngOf(blue))
	d.until("the second write", func() bool { return d.colour(sprite) == blue })
}

func TestOnlyNewContentMakesANewVersion(t *testing.T) {
	d := newDesk(t)
	version := d.Version()
	d.save(pngOf(red))
	d.poll(3)
	d.Watch(false)
	d.save(pngOf(blue))
	d.poll(3)
	if d.Version() != version {
		t.Error("a touched or an unwatched file was reloaded")
	}
	d.must(d.Reload(sprite))
	d.wantColour(sprite, blue)
}
