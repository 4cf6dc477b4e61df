package atlas

import (
	"image"
	"image/color"
	"slices"
	"strings"
	"testing"
)

// withSheet returns an atlas with one image that is to have mipmaps, and the errors that the atlas reports.
func withSheet(t *testing.T, img *image.NRGBA) (a *Atlas, slot uint16, reports *[]error) {
	t.Helper()
	reports = new([]error)
	a = &Atlas{Report: func(err error) { *reports = append(*reports, err) }}
	a.Slot() // slot 0 stays blank
	slot, _ = a.Slot()
	a.SetMipmapped(slot, true)
	if err := a.Set(slot, img); err != nil {
		t.Fatal(err)
	}
	return a, slot, reports
}

func square(side int) *image.NRGBA { return image.NewNRGBA(image.Rect(0, 0, side, side)) }

func TestALevelIsTheMeanOfTheAreaThatItCovers(t *testing.T) {
	img := image.NewNRGBA(image.Rect(10, 20, 15, 21))
	for x, red := range []uint8{255, 30, 60, 240, 255} {
		img.SetNRGBA(10+x, 20, color.NRGBA{R: red, A: 255})
	}
	a, slot, _ := withSheet(t, img)
	chain, _ := a.Chain(slot, Frame{X: 1, W: 3, H: 1})

	// Each texel of the first level covers an outer texel and half of the middle one.
	want := []byte{(2*30 + 60) / 3, 0, 0, 255, (60 + 2*240) / 3, 0, 0, 255, 110, 0, 0, 255}
	if got := a.images[chain].Pix; !slices.Equal(got, want) {
		t.Errorf("the chain is %v, want %v", got, want)
	}
}

func TestASheetKeepsItsChainsAndAMovingRegionDoesNot(t *testing.T) {
	a, slot, reports := withSheet(t, square(64))
	for frame := range uint16(64) {
		a.Chain(slot, Frame{X: frame % 8 * 8, Y: frame / 8 * 8, W: 8, H: 8})
		a.AgeChains()
	}
	if a.chains != 64 {
		t.Errorf("%d of a sheet's 64 frames have kept their chains", a.chains)
	}

	still, _ := a.Chain(slot, Frame{W: 8, H: 8})
	stillPixels := a.images[still]
	for step := range uint16(1000) {
		a.Chain(slot, Frame{W: 8, H: 8})
		a.Chain(slot, Frame{X: step % 32, Y: step / 32, W: 32, H: 32})
		a.AgeChains()
	}
	// The budget of four times the image is sixteen such regions.
	if a.chains > 17 || len(a.Table) > 100 || a.images[still] != stillPixels || len(*reports) != 0 {
		t.Errorf("%d chains and %d slots, and the reports %v", a.chains, len(a.Table), *reports)
	}
}

func TestChainsSurviveRepackingAndGoWithTheirImage(t *testing.T) {
	a, slot, _ := withSheet(t, square(16))
	chain, _ := a.Chain(slot, Frame{W: 16, H: 16})
	a.repack()
	if a.Table[chain].Source != slot {
		t.Errorf("after repacking, the chain's entry is %+v", a.Table[chain])
	}
	a.Free(slot)
	if a.HasMipmaps() || a.chains != 0 || a.images[chain] != nil || len(a.free) != 2 {
		t.Errorf("%d chains are left, and the free slots are %v", a.chains, a.free)
	}
}

func TestTooManyChainsAreReportedOnceAndMakeWay(t *testing.T) {
	a, slot, reports := withSheet(t, square(256))
	made := 0
	for i := range uint16(MaxChains + 2) {
		if _, ok := a.Chain(slot, Frame{X: i % 256, Y: i / 256, W: 1, H: 1}); ok {
			made++
		}
	}
	if made != MaxChains || len(*reports) != 1 || !strings.Contains((*reports)[0].Error(), "16384 frames") {
		t.Errorf("%d chains, and the reports %v", made, *reports)
	}

	another := Frame{W: 2, H: 2}
	a.AgeChains()
	a.Chain(slot, another)
	a.AgeChains()
	if _, ok := a.Chain(slot, another); !ok {
		t.Error("the chains that are out of use have not made way")
	}
}

func TestAFullAtlasReportsThatAChainHasNoRoom(t *testing.T) {
	a, slot, reports := withSheet(t, square(Side))
	for range MaxPages - 1 {
		other, _ := a.Slot()
		if err := a.Set(other, blank(Side, Side)); err != nil {
			t.Fatal(err)
		}
	}
	_, ok := a.Chain(slot, Frame{W: 8, H: 8})
	if ok || len(*reports) != 1 || !strings.Contains((*reports)[0].Error(), "no room") {
		t.Errorf("got %v, and the reports %v", ok, *reports)
	}
}
