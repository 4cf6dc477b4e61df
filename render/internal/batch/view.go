package batch

import (
	"math"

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
	Backdrop Ref   // if not zero, a shape on the screen that lies under all else
	Opaque   bool  // the backdrop hides the views before
	Deep     bool  // some item has a depth: a sort key that orders it by y

	Items     []Item // the simulation's entities, then the presentation's
	simulated int    // how many of Items are the simulation's
	unsorted  bool   // the items may need sorting
	lastKey   uint64 // the combined keys of the latest item, unless unsorted is set
}

// CheckOrder notes whether the items that were added last are in order, so that Finish can skip sorting them.
// Call it right after filling them in, while they are still in the processor's cache. presented says that they
// are the presentation's entities, and not the simulation's.
func (v *View) CheckOrder(added []Item, presented bool) {
	var world uint64 = 1 << 32 // puts the presentation's entities after the simulation's
	if !presented {
		world = 0
		v.simulated = len(v.Items)
	}
	v.unsorted = v.unsorted || v.Deep
	if v.unsorted {
		return
	}

	// An item's combined key is its group (its layer, and its band within the layer), then the world's bit, and then
	// its entity's index.
	last := v.lastKey
	for i := range added {
		key := uint64(added[i].Keys[GroupKey])<<33 | world | uint64(added[i].Keys[EntityKey])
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
func (v *View) Sees(layer int32) bool { return v.From <= layer && layer <= v.To }

// SeesAll reports whether the view shows every layer.
func (v *View) SeesAll() bool { return v.From <= math.MinInt16 && v.To >= math.MaxInt16 }

// AddView adds an empty view of the layers from one to another, which is drawn into the picture. It may move the
// other views, so earlier pointers to them are invalid.
func (l *List) AddView(p Projection, from, to int32) *View {
	// Lengthen Views without overwriting the old view there, whose Items buffer is reused.
	if len(l.Views) == cap(l.Views) {
		l.Views = append(l.Views, View{})[:len(l.Views)]
	}
	l.Views = l.Views[:len(l.Views)+1]
	v := &l.Views[len(l.Views)-1]
	*v = View{Projection: p, Surface: &l.Surface, From: from, To: to, Effects: v.Effects[:0], Items: v.Items[:0]}
	return v
}

// sortView adds the calls that a view sees to its items, and sorts them all, by the least significant key
// first.
func (l *List) sortView(view int) {
	v := &l.Views[view]
	settled := max(len(v.Items)-1, 0) // the entities are in order, so only the last and the calls after it need checking
	if v.unsorted {
		l.sortEntities(v)
		settled = 0
	}

	for _, call := range l.calls {
		if l.showsCall(view, call) {
			v.Items = append(v.Items, call)
		}
	}

	if v.Deep || l.callsHaveDepth {
		v.Items = l.sortBy(v.Items, DepthKey)
	} else if inOrder(v.Items[settled:], GroupKey) {
		return
	}
	v.Items = l.sortBy(v.Items, GroupKey)
}

// sortEntities orders a view's entities by world (the simulation first), and then by index.
func (l *List) sortEntities(v *View) {
	var after uint32 // the presentation's indices are moved past the simulation's
	if presented := v.Items[v.simulated:]; len(presented) > 0 {
		_, after = keyRange(v.Items[:v.simulated], EntityKey)
		for i := range presented {
			presented[i].Keys[EntityKey] += after + 1
		}
	}
	v.Items = l.sortBy(v.Items, EntityKey)
}
