package batch

import (
	"math"
	"sort"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// This file collects the items that each camera sees, and puts them in drawing order.

// View is what one camera sees.
type View struct {
	Projection
	Camera  archetype.Entity // zero for the camera that stands in when there is none
	Surface *Surface         // what the view is drawn into

	// Center and HalfExtent bound the part of the world that the view may show, for culling.
	Center, HalfExtent engine.Vec2

	Lighting Lighting
	Effects  []Effect // its post-processing, in order

	From, To int32 // the first and the last layer that it shows
	Gap      Gap   // the layers between those that it leaves out
	Backdrop Ref   // if not zero, a shape on the screen that lies under all else
	Opaque   bool  // the backdrop hides the views before
	Deep     bool  // some item has a depth: a sort key that orders it by y

	Items    []Item // those of entities, to which Finish adds the calls
	unsorted bool   // the items may need sorting
	lastKey  uint64 // the combined keys of the latest item, unless unsorted is set

	sorted []Ref // the items' Refs, in drawing order
	lit    int   // how many of those are on the layers up to Lighting.Top, if the view is lit
}

// Gap is the layers from From up to, but not including, End. The zero Gap has none.
type Gap struct{ From, End int32 }

// Contains reports whether a layer is in the gap.
func (g Gap) Contains(layer int32) bool { return layer < g.End && g.From <= layer }

// CheckOrder notes whether some items, which follow those of the last call, are in order, so that Finish can skip
// sorting them.
func (v *View) CheckOrder(added []Item) {
	v.unsorted = v.unsorted || v.Deep
	if v.unsorted {
		return
	}

	// An item's combined key is its group (its layer, and its band within the layer), and then its entity's key.
	last := v.lastKey
	for i := range added {
		key := uint64(added[i].Keys[GroupKey])<<32 | uint64(added[i].Keys[EntityKey])
		if key < last {
			v.unsorted = true
			return
		}
		last = key
	}
	v.lastKey = last
}

// Add adds n items that hold stale values. Fill them in, and then call CheckOrder.
func (v *View) Add(n int) (added []Item) {
	v.Items, added = extend(v.Items, n)
	return added
}

// Sees reports whether the view shows a layer.
func (v *View) Sees(layer int32) bool {
	return v.From <= layer && layer <= v.To && !v.Gap.Contains(layer)
}

// SeesAll reports whether the view shows every layer.
func (v *View) SeesAll() bool {
	return v.From <= math.MinInt16 && v.To >= math.MaxInt16 && v.Gap == Gap{}
}

// AddView adds an empty view of the layers from one to another, which is drawn into the picture. It may move the
// other views, so earlier pointers to them are invalid.
func (l *List) AddView(p Projection, from, to int32) *View {
	// Lengthen Views without overwriting the old view there, whose buffers are reused.
	if len(l.Views) == cap(l.Views) {
		l.Views = append(l.Views, View{})[:len(l.Views)]
	}
	l.Views = l.Views[:len(l.Views)+1]
	v := &l.Views[len(l.Views)-1]
	*v = View{Projection: p, Surface: &l.Surface, From: from, To: to, Effects: v.Effects[:0], Items: v.Items[:0], sorted: v.sorted}
	return v
}

// sortView adds the calls that a view sees to its items, and lists the Refs of all in drawing order.
func (l *List) sortView(view int) {
	v := &l.Views[view]
	entities := len(v.Items)
	binned := entities >= minBinned && l.bins.team != nil
	if v.unsorted && !binned {
		v.Items = l.sortBy(v.Items, EntityKey)
	}

	for _, call := range l.calls {
		if l.showsCall(view, call) {
			call.Keys[EntityKey] = math.MaxUint32 // after the entities that it ties with
			v.Items = append(v.Items, call)
		}
	}

	v.sorted, _ = extend(v.sorted[:0], len(v.Items))
	unlit := Group(v.Lighting.Top+1, Entities)
	deep := v.Deep || l.callsHaveDepth
	switch {
	case !v.unsorted && !deep && inOrder(v.Items[max(entities-1, 0):], GroupKey): // the calls follow the entities
	case binned:
		l.bins.sort(v.sorted, v.Items)
		if v.Lighting.On {
			v.lit = l.bins.countBelow(unlit)
		}
		return
	case deep:
		v.Items = l.sortBy(l.sortBy(v.Items, DepthKey), GroupKey)
	default:
		v.Items = l.sortBy(v.Items, GroupKey)
	}
	copyRefs(v.sorted, v.Items)
	if v.Lighting.On {
		v.lit = sort.Search(len(v.Items), func(i int) bool { return v.Items[i].Keys[GroupKey] >= unlit })
	}
}

// itemRefs returns the Refs of items. They are valid until the next call.
func (l *List) itemRefs(items []Item) []Ref {
	l.refs, _ = extend(l.refs[:0], len(items))
	copyRefs(l.refs, items)
	return l.refs
}

func copyRefs(refs []Ref, items []Item) {
	for len(items) >= 4 && len(refs) >= 4 {
		refs[0] = items[0].Ref
		refs[1] = items[1].Ref
		refs[2] = items[2].Ref
		refs[3] = items[3].Ref
		refs = refs[4:]
		items = items[4:]
	}
	for i := range items {
		refs[i] = items[i].Ref
	}
}
