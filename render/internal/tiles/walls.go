package tiles

import (
	"cmp"
	"slices"

	"github.com/colonnade-engine/colonnade/engine/tilemap"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
)

// This file makes a map's solid outline stop light. The outline is cut into regions, and only those near a light with
// shadows are asked for.

// regionRun is some neighbouring regions in one row.
type regionRun struct{ row, from, to int }

// AddWalls adds a map's outline to the occluders, where it is in or near one of some bounds.
func (d *Drawer) AddWalls(m *Map, shaded []batch.Bounds) {
	outline := m.Outline()
	toSimulated := m.Origin().Sub(m.At) // the map is drawn between two ticks
	d.runs = d.runs[:0]
	for _, bounds := range shaded {
		regions := outline.Regions(tilemap.Rect{Min: bounds.Min.Add(toSimulated), Max: bounds.Max.Add(toSimulated)})
		for row := regions.Min.Y; row < regions.Max.Y; row++ {
			d.runs = append(d.runs, regionRun{row, regions.Min.X, regions.Max.X})
		}
	}
	slices.SortFunc(d.runs, func(a, b regionRun) int { return cmp.Or(cmp.Compare(a.row, b.row), cmp.Compare(a.from, b.from)) })

	selfShadow := d.fileOf(m.Data()).selfShadow
	var done regionRun // the end of what has been added
	for i, run := range d.runs {
		if i == 0 || run.row != done.row || run.from > done.to {
			done = regionRun{row: run.row, to: run.from}
		}
		for ; done.to < run.to; done.to++ {
			d.addEdges(m, outline.Region(done.to, run.row), selfShadow)
		}
	}
}

func (d *Drawer) addEdges(m *Map, edges []tilemap.Edge, selfShadow bool) {
	for i := range edges {
		edge := &edges[i]
		from := edge.From.Add(m.At)
		to := edge.To.Add(m.At)
		switch {
		case edge.OneWay: // what can be jumped through is too thin to be a wall
		case edge.TwoSided:
			d.list.Lights.AddSegment(from, to, batch.TwoSided)
		case selfShadow:
			d.list.Lights.AddSegment(to, from, batch.OneSided)
		default:
			d.list.Lights.AddSegment(from, to, batch.OneSided)
		}
	}
}
