package edits

import (
	"image"
	"maps"
	"math/rand/v2"
	"testing"

	"github.com/colonnade-engine/colonnade/engine/tilemap/mapfile"
)

type model map[image.Point]mapfile.Cell

func TestCopiesKeepTheirCellsAndKnowTheirDifferences(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var tree Tree
	now := model{}
	copies := []Tree{{}}
	models := []model{{}}
	for step := range 3000 {
		reach := 1 << random.IntN(2+step/130)
		at := image.Pt(random.IntN(2*reach)-reach, random.IntN(2*reach)-reach)
		switch random.IntN(50) {
		case 0:
			copies = append(copies, tree.Share())
			models = append(models, maps.Clone(now))
		case 1:
			i := len(copies) - 1 - random.IntN(min(3, len(copies)))
			tree = copies[i].Share()
			now = maps.Clone(models[i])
		case 2, 3, 4, 5, 6, 7, 8, 9:
			tree.Remove(at.X, at.Y)
			delete(now, at)
		default:
			now[at] = mapfile.Cell(random.IntN(3))
			tree.Set(at.X, at.Y, now[at])
		}
	}

	for i := range copies {
		// Mending a copy where it differs must give the present cells.
		mended := maps.Clone(models[i])
		tree.Differences(&copies[i], func(x, y int, cell mapfile.Cell) {
			delete(mended, image.Pt(x, y))
			if _, ok := tree.At(x, y); ok {
				mended[image.Pt(x, y)] = cell
			}
		})
		var rebuilt Tree
		for at, want := range models[i] {
			rebuilt.Set(at.X, at.Y, want)
			if got, ok := copies[i].At(at.X, at.Y); got != want || !ok {
				t.Fatalf("copy %d has %v at %v, want %v", i, got, at, want)
			}
		}
		if !maps.Equal(mended, now) || rebuilt.Digest() != copies[i].Digest() || rebuilt.Len() != copies[i].Len() {
			t.Fatalf("copy %d has the wrong differences, digest or length", i)
		}
	}
}
