package batch

import "math"

// This file gives each item a rank: a number that never falls along the drawing order, though different items may share
// one. Going by a sample of the items, it spreads the ranks evenly, so that their high bits cut the order into bins of
// about equal size. Each group in the sample has bins of its own, which divide its heights or its entities' indices. The
// groups between two of those share one rank. A sample that misleads costs time, but cannot change the order.

const (
	samples     = 255
	itemsPerBin = 2048

	binShift = 22 // a rank's bin is in the bits above these
	maxBins  = 1 << (32 - binShift)

	// maxEvenBins allows for rounding up in each sampled group, and for a bin before it and after the last.
	maxEvenBins = maxBins - 2*samples - 1
)

// zone is a sampled group, or all the groups between two. One of an item's keys, clamped to low and high, is read as
// a number. Less origin, and times scale, that counts ranks from first.
type zone struct {
	byDepth       bool // the key is the depth, and not the entity's
	first         uint32
	low, high     uint32
	origin, scale float32
}

// binPlan says which rank an item has.
type binPlan struct {
	bins     int
	zones    []zone
	zoneOf   []uint16 // by group, less lowGroup; its ends stand for all the groups beyond them
	lowGroup int

	sample [samples]Item
	sorter radixSorter
}

// choose makes a plan for items, of which there must be at least as many as samples.
func (p *binPlan) choose(items []Item) {
	sample := p.takeSample(items)
	p.bins = 0
	p.zones = grow(p.zones[:0], 2*samples+1)
	p.zoneOf = p.zoneOf[:0]
	p.lowGroup = int(sample[0].Keys[GroupKey]) - 1
	bins := min(len(items)/itemsPerBin, maxEvenBins)
	for len(sample) > 0 {
		group := sample[0].Keys[GroupKey]
		n := 1
		for n < len(sample) && sample[n].Keys[GroupKey] == group {
			n++
		}
		share := n*bins/samples + 1
		p.addZone(zone{}, int(group)-1, 1)
		p.addZone(newZone(sample[:n], share), int(group), share)
		sample = sample[n:]
	}
	p.addZone(zone{}, p.lowGroup+len(p.zoneOf), 1)
}

// takeSample returns some of items, in the order of their groups.
func (p *binPlan) takeSample(items []Item) []Item {
	stride := len(items) / samples
	for i := range p.sample {
		jitter := uint64(uint32(i)*0x9e3779b9) * uint64(stride) >> 32 // so that no pattern in the rows keeps step
		p.sample[i] = items[i*stride+int(jitter)]
	}
	p.sorter.spare = grow(p.sorter.spare[:0], samples)
	p.sorter.counts = grow(p.sorter.counts[:0], 4*samples)
	own := p.sorter.spare
	sample := p.sorter.sortBy(p.sample[:], GroupKey)
	p.sorter.spare = own // sortBy may have taken p.sample as the spare buffer
	return sample
}

// addZone adds a zone of some bins, for the groups up to last that have none yet.
func (p *binPlan) addZone(z zone, last, bins int) {
	z.first = uint32(p.bins) << binShift
	p.bins += bins
	var added []uint16
	p.zoneOf, added = extend(p.zoneOf, last-p.lowGroup+1-len(p.zoneOf))
	for i := range added {
		added[i] = uint16(len(p.zones))
	}
	p.zones = append(p.zones, z)
}

// newZone returns a zone that spreads items like those of a sample, which are of one group, over some bins.
func newZone(sample []Item, bins int) zone {
	// Keys are expected a little beyond those of the sample. All that lie further out will share a rank.
	margin := min(3/float32(len(sample)), 0.25)
	var z zone
	var end float32
	if Band(sample[0].Keys[GroupKey]&3) == ByY {
		low, high := keyRange(sample, DepthKey)
		extra := (height(low) - height(high)) * margin
		z = zone{byDepth: true, low: Depth(height(low) + extra), high: Depth(height(high) - extra)}
		z.origin = height(z.low)
		end = height(z.high)
	} else {
		low, high := keyRange(sample, EntityKey)
		extra := uint32(float32(high-low) * margin)
		z = zone{low: low - min(extra, low), high: high + min(extra, math.MaxUint32-high)}
		z.origin = float32(z.low)
		end = float32(z.high)
	}

	// The thousandth is far more than the errors of rounding, so no rank reaches past the last bin.
	z.scale = float32(bins) * (1 << binShift) * 0.999 / (end - z.origin)
	if size := abs(z.scale); !(size > 1e-30 && size < 1e30) { // the keys are equal, or not finite
		return zone{}
	}
	return z
}

func abs(v float32) float32 { return float32(math.Abs(float64(v))) }

// zoneFor returns the zone of a group.
func (p *binPlan) zoneFor(group uint32) *zone {
	return &p.zones[p.zoneOf[min(max(int(group)-p.lowGroup, 0), len(p.zoneOf)-1)]]
}

// rankByDepth reads a depth as its height, because the bits of floats are not evenly spread.
func (z *zone) rankByDepth(it *Item) uint32 {
	return z.first + uint32(int64((height(min(max(it.Keys[DepthKey], z.low), z.high))-z.origin)*z.scale))
}

func (z *zone) rankByEntity(it *Item) uint32 {
	return z.first + uint32(int64((float32(int64(min(max(it.Keys[EntityKey], z.low), z.high)))-z.origin)*z.scale))
}

// rank sets the rank of each item.
func (p *binPlan) rank(ranks []uint32, items []Item) {
	done := p.zoneFor(items[0].Keys[GroupKey]).rankAlike(ranks, items)
	p.rankMixed(ranks[done:], items[done:])
}

// rankAlike is rank for as long as the items are of the first one's group, and returns their number.
//
//go:noinline
func (z *zone) rankAlike(ranks []uint32, items []Item) int {
	ranks = ranks[:len(items)]
	group := items[0].Keys[GroupKey]
	i := 0
	if z.byDepth {
		for ; i < len(items) && items[i].Keys[GroupKey] == group; i++ {
			ranks[i] = z.rankByDepth(&items[i])
		}
		return i
	}
	for ; i < len(items) && items[i].Keys[GroupKey] == group; i++ {
		ranks[i] = z.rankByEntity(&items[i])
	}
	return i
}

// rankMixed is rank for items of any groups.
//
//go:noinline
func (p *binPlan) rankMixed(ranks []uint32, items []Item) {
	ranks = ranks[:len(items)]
	for i := range items {
		it := &items[i]
		if z := p.zoneFor(it.Keys[GroupKey]); z.byDepth {
			ranks[i] = z.rankByDepth(it)
		} else {
			ranks[i] = z.rankByEntity(it)
		}
	}
}
