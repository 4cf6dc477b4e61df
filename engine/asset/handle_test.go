package asset_test

import (
	"encoding/json"
	"reflect"
	"testing"
	"testing/fstest"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/storage/deep"
	"github.com/colonnade-engine/colonnade/storage/testdata/allocs"
)

func TestHandlesAreSmallPlainData(t *testing.T) {
	if typ := reflect.TypeFor[asset.Image](); typ.Size() != 16 || deep.HasPointers(typ) {
		t.Errorf("a handle has %d bytes, or pointers", typ.Size())
	}
	// Saves hold these bits: the FNV-1a test vector for "foobar", and its letters in base 40.
	if got, want := asset.Bits(asset.ImageAt("foobar")), [2]uint64{0x85944171f73967e8, 6 + 40*(15+40*(15+40*(2+40*(1+40*18))))}; got != want {
		t.Errorf("the bits are %#x, want %#x", got, want)
	}
}

func TestSpellingsOfAPathGiveOneHandle(t *testing.T) {
	for _, path := range []string{"./art/ship.png", `art\ship.png`, "/art//ship.png", "art/x/../ship.png"} {
		if h := asset.ImageAt(path); h != ship || h.String() != "art/ship.png" {
			t.Errorf("%q gave %v", path, h)
		}
	}
	if asset.ImageAt("art/Ship.png") == ship || !asset.ImageAt("").IsZero() || ship.IsZero() {
		t.Error("different paths gave one handle")
	}
}

func TestAHandleFromAnotherProcess(t *testing.T) {
	found := asset.ImageAt("saved/niveau é.png")
	lost := asset.ImageAt("saved/Big-explosion.png")
	asset.Forget(found)
	asset.Forget(lost)
	r := newRig(t, fstest.MapFS{"saved/niveau é.png": {Data: pngOf(blue)}})
	r.wantColour(found, blue)
	if found.String() != "saved/niveau é.png" {
		t.Errorf("once found, it is called %v", found)
	}
	r.wantColour(lost, magenta)
	r.wantReport("big?explosio", "another process")

	text, err := json.Marshal([]asset.Image{found, lost, {}})
	r.must(err)
	var back [3]asset.Image
	r.must(json.Unmarshal(text, &back))
	if back != [3]asset.Image{found, lost, {}} {
		t.Errorf("%s came back as %v", text, back)
	}
}

func TestLoadingLeavesTheSimulationAlone(t *testing.T) {
	type look struct{ Image asset.Image }
	run := func(drawn bool) engine.Hash {
		r := &rig{t: t, app: engine.New(engine.Options{SyncTest: true})}
		r.app.SetChecked(true)
		r.app.Sim().Spawn(look{ship})
		if drawn {
			asset.Install(r.app).Mount(art())
			r.app.Add(engine.Draw, func(s *engine.System) func() {
				library := asset.LibraryOf(s)
				looks := archetype.NewQuery1[look](s.Sim(), archetype.Read[look]())
				library.Preload(rock)
				return func() {
					for l := range looks.All() {
						library.Image(l.Image)
					}
				}
			})
		}
		for range 3 {
			r.must(r.app.Frame(r.app.Period()))
		}
		hash, err := r.app.Hash()
		r.must(err)
		r.must(r.app.Close())
		return hash
	}
	if with, without := run(true), run(false); with != without {
		t.Errorf("the hash is %v with a library and %v without", with, without)
	}
}

func TestAskingForAStateAllocatesNothing(t *testing.T) {
	library := newRig(t).Library
	image := asset.ImageAt("a.png")
	sound := asset.SoundAt("a.wav")
	list := asset.FontAt("a.ttf").Axis("wght", 700).Or(asset.FontAt("b.ttf"))
	count := allocs.PerRun(10, func() {
		library.State(image)
		library.State(sound)
		library.State(list)
	})
	if count != 0 {
		t.Errorf("it allocates %v times", count)
	}
}
