package spatial

import (
	"math"
	"slices"

	"github.com/colonnade-engine/colonnade/engine/spatial/cells"
)

// This file chooses a grid's cells, from a sample of its items. The choice affects speed and order, and never which
// entities are found.

const (
	sampleLen = 64
	// One item in misfitShare may be a misfit before the cells are widened, or the fence is moved out.
	misfitShare = 16

	// Cells that were widened for a sparse crowd are given up if the average item shares its bucket with so many.
	mostInWideCell = 4
	// With more than so many, cells of any width are given up, and all items count as misfits.
	mostInCell = 48
)

// survey is what a sample says of a crowd.
type survey struct {
	middle  region  // around most of the centres; its radius is the reach that most items are within
	spacing float64 // the side of the square that each item has to itself, if the crowd is even
}

// sortIntoCells sorts the items, and sets the table, the fence and the bounds.
func (c *sortedCrowd) sortIntoCells() {
	s := surveyOf(c.items)
	width := c.cell
	if 2*s.middle.radius > width {
		width = 2.5 * s.middle.radius // with room for the larger items that the sample missed
	}

	// In a sparse crowd, a search of narrow cells would meet mostly distant items that share their buckets. But the sample
	// cannot tell such a crowd from many tight flocks, so wide cells have to be tried.
	if wide := s.spacing / 2; wide > 2*width {
		c.sortWith(&s, wide)
		if !c.fullerThan(mostInWideCell) {
			return
		}
	}
	c.sortWith(&s, width)
	if c.fullerThan(mostInCell) {
		c.fitting = 0
		c.bounds = nowhere
	}
}

func (c *sortedCrowd) sortWith(s *survey, width float64) {
	n := len(c.items)
	c.width = width
	c.spacing = min(max(0.75*s.spacing, width/2), 2*width)
	c.table = cells.NewTable(width, n+n/2, 0)

	m := &s.middle
	margin := float64(2*max(m.maxX-m.minX, m.maxY-m.minY)) + float64(16*width)
	edge := width * 0x1p31 // well within the range of the cells, so that rounding is far less than a cell
	c.fence = region{
		minX: max(m.minX-margin, -edge), minY: max(m.minY-margin, -edge),
		maxX: min(m.maxX+margin, edge), maxY: min(m.maxY+margin, edge),
	}

	c.bounds = nowhere
	c.sorter.Sort(n, c.misfitBucket()+1)
	c.fitting = int(c.sorter.Starts[c.misfitBucket()])
}

// fullerThan reports whether the average item's bucket holds more than so many.
func (c *sortedCrowd) fullerThan(most int) bool {
	if c.fitting <= most {
		return false
	}
	sharers := 0
	for i := range sampleLen {
		bucket := c.sorter.Buckets[samplePlace(i, c.fitting)]
		sharers += len(c.run(bucket, bucket+1))
	}
	return sharers > most*sampleLen
}

func surveyOf(items []item) (s survey) {
	var xs, ys, reaches [sampleLen]float64
	n := min(len(items), sampleLen)
	for i := range n {
		it := &items[i]
		if len(items) > sampleLen {
			it = &items[samplePlace(i, len(items))]
		}
		xs[i] = float64(it.keys[keyX])
		ys[i] = float64(it.keys[keyY])
		reaches[i] = it.reach()
	}
	if len(items) > 4*sampleLen { // a smaller crowd is cheap to search with any cells
		// Among points that are scattered evenly, the median distance to the nearest is 0.47 of their spacing.
		s.spacing = medianGap(&xs, &ys) / 0.47 * math.Sqrt(sampleLen/float64(len(items)))
	}
	s.middle.minX, s.middle.maxX = middleRange(xs[:n])
	s.middle.minY, s.middle.maxY = middleRange(ys[:n])
	_, s.middle.radius = middleRange(reaches[:n])
	return s
}

// medianGap returns the median distance from a point of the sample to the nearest other. A quarter of them are enough to tell.
func medianGap(xs, ys *[sampleLen]float64) float64 {
	var nearest [sampleLen / 4]float64 // squared
	for i := range nearest {
		nearest[i] = math.Inf(1)
		for j := range sampleLen {
			dx, dy := xs[i]-xs[j], ys[i]-ys[j]
			if squared := float64(dx*dx) + float64(dy*dy); squared < nearest[i] && i != j {
				nearest[i] = squared
			}
		}
	}
	slices.Sort(nearest[:])
	return math.Sqrt(nearest[len(nearest)/2])
}

// middleRange sorts the values, and returns the range that leaves out a misfits' share at each end.
func middleRange(values []float64) (low, high float64) {
	if len(values) == 0 {
		return 0, 0
	}
	slices.Sort(values)
	skipped := len(values) / misfitShare
	return values[skipped], values[len(values)-1-skipped]
}
