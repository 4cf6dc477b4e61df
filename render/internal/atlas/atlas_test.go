package atlas

import (
	"image"
	"math/rand/v2"
	"strings"
	"testing"
)

// blank has a size but no pixels, which the atlas never reads.
func blank(width, height int) *image.NRGBA {
	return &image.NRGBA{Rect: image.Rect(0, 0, width, height)}
}

func TestWhatABackendWasToldNeverOverlapsAndMatchesTheTable(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	var a Atlas
	var live []uint16
	told := map[*image.NRGBA][]Tile{}
	for step := range 1500 {
		side := func() int { return 1 + random.IntN([...]int{16, 64, 300, 900, 900, 5000}[random.IntN(6)]) }
		switch n := random.IntN(len(live) + 1); {
		case n == len(live) || len(live) < 40:
			slot, _ := a.Slot()
			live = append(live, slot)
			n = len(live) - 1
			fallthrough
		case step%2 == 0:
			if err := a.Set(live[n], blank(side(), side())); err != nil {
				t.Fatalf("step %d: %v", step, err)
			}
		default:
			a.Free(live[n])
			live = append(live[:n], live[n+1:]...)
		}
		a.Flush(false, func(tile Tile) {
			if tile.Part.Min == (image.Point{}) {
				told[tile.Image] = nil
			}
			told[tile.Image] = append(told[tile.Image], tile)
		})
		taken := make([][]image.Rectangle, a.Pages())
		for _, slot := range live {
			e := a.Table[slot]
			tiles := told[a.images[slot]]
			if tiles[0].At != image.Pt(int(e.X), int(e.Y)) || tiles[0].Page != int(e.Page) || tiles[len(tiles)-1].Part.Max != a.images[slot].Rect.Max {
				t.Fatalf("step %d: the table has %+v, and the backend %+v", step, e, tiles)
			}
			for _, tile := range tiles {
				r := tile.Part.Sub(tile.Part.Min).Add(tile.At)
				for _, other := range taken[tile.Page] {
					if r.Overlaps(other) || !r.In(image.Rect(0, 0, Side, Side)) {
						t.Fatalf("step %d: %v and %v", step, r, other)
					}
				}
				taken[tile.Page] = append(taken[tile.Page], r)
			}
		}
	}
}

func TestSmallImagesFillAPage(t *testing.T) {
	var a Atlas
	for range (Side / 32) * (Side / 32) {
		slot, _ := a.Slot()
		if err := a.Set(slot, blank(32, 32)); err != nil {
			t.Fatal(err)
		}
	}
	if a.Pages() != 1 {
		t.Errorf("%d pages", a.Pages())
	}
}

func TestAFullAtlasRefusesAndRecovers(t *testing.T) {
	var a Atlas
	for range MaxPages {
		slot, _ := a.Slot()
		if err := a.Set(slot, blank(Side, Side)); err != nil {
			t.Fatal(err)
		}
	}
	slot, _ := a.Slot()
	if err := a.Set(slot, blank(1, 1)); err == nil || !strings.Contains(err.Error(), "release some") || a.Table[slot].Missing != 1 {
		t.Errorf("got %v and %+v", err, a.Table[slot])
	}
	a.Free(7)
	if err := a.Set(slot, blank(1, 1)); err != nil {
		t.Error(err)
	}
}

func TestSheetsOfTheUsualSizesWasteNoPages(t *testing.T) {
	for side, want := range map[int]int{2048: 1, 4096: 4, 8192: 16} {
		var a Atlas
		slot, _ := a.Slot()
		if err := a.Set(slot, blank(side, side)); err != nil || a.Pages() != want {
			t.Errorf("a side of %d takes %d pages, want %d: %v", side, a.Pages(), want, err)
		}
	}
}

func TestNarrowPagesHoldTheImagesOrReportThem(t *testing.T) {
	var reports []error
	a := Atlas{Report: func(err error) { reports = append(reports, err) }}
	for range 8 {
		slot, _ := a.Slot()
		if err := a.Set(slot, blank(4096, 4096)); err != nil {
			t.Fatal(err)
		}
	}
	a.Flush(false, func(Tile) {})
	a.SetPageSide(MinSide)

	tiles := 0
	a.Flush(false, func(tile Tile) {
		tiles++
		if end := tile.At.Add(tile.Part.Size()); max(end.X, end.Y) > MinSide {
			t.Errorf("a tile ends at %v", end)
		}
	})
	// At nine pages each, seven of the sheets fit.
	if tiles != 7*9 || len(reports) != 1 || a.Table[7].Missing != 1 {
		t.Errorf("%d tiles, the reports %v, and the last entry %+v", tiles, reports, a.Table[7])
	}
}
