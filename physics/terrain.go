package physics

import (
	"cmp"
	stdimage "image"
	"slices"

	"github.com/ByteArena/box2d"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine/tilemap"
	"github.com/colonnade-engine/colonnade/physics/internal/b2"
)

// This file gives box2d the parts of tile maps that bodies are near. A map's outline is cut into regions, and a patch is
// one region as a static body. So box2d's state grows with the bodies, and not with the maps. Rays, overlaps and crowds
// read the outlines themselves, and pass over the patches.
//
// Patches are simulated state like any other body. Which are made and dropped depends only on that state and on the
// tick's number. Everything else that is kept here only saves work.

const (
	// patchReach is how far around an awake body there are patches, in metres. It covers box2d's longest step, and its
	// corrections of overlaps.
	patchReach = box2d.B2_maxTranslation + 0.75
	// patchKeep is how far around any body patches stay.
	patchKeep = 2 * patchReach
	// sweepTicks is the number of ticks in which every patch is tested once for being needed.
	sweepTicks = 32
)

// patchKey names a region of a map.
type patchKey struct {
	entity archetype.Entity
	region stdimage.Point
}

func (k patchKey) compare(other patchKey) int {
	switch {
	case k.entity != other.entity:
		return k.entity.Compare(other.entity)
	case k.region.Y != other.region.Y:
		return cmp.Compare(k.region.Y, other.region.Y)
	}
	return cmp.Compare(k.region.X, other.region.X)
}

// patch is an entry in the list of patches.
type patch struct {
	key     patchKey
	record  *bodyRecord
	matched *tilemap.Edge // the first of the region's edges, if the body is known to have just those
	wanted  uint64        // the last pass in which an awake body was near
}

// terrain is a space's patches.
type terrain struct {
	patches []patch // sorted by key
	pass    uint64

	// followed has the maps as they were when all patches last agreed with them. It counts only if agreed is set.
	followed []mapState
	agreed   bool

	// Scratch space.
	maps    []tilemap.Instance
	states  []mapState
	missing []patchKey
}

// mapState changes whenever a map's walls do.
type mapState struct {
	entity   archetype.Entity
	revision uint64
	origin   motion
}

func (t *terrain) search(key patchKey) (index int, found bool) {
	low, high := 0, len(t.patches)
	for low < high {
		if middle := (low + high) / 2; t.patches[middle].key.compare(key) < 0 {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low, low < len(t.patches) && t.patches[low].key == key
}

// add lists a patch whose edges are not known to be its region's.
func (t *terrain) add(rec *bodyRecord) *patch {
	i, _ := t.search(rec.patchKey())
	t.patches = slices.Insert(t.patches, i, patch{key: rec.patchKey(), record: rec})
	return &t.patches[i]
}

func (t *terrain) remove(rec *bodyRecord) {
	if i, found := t.search(rec.patchKey()); found {
		t.patches = slices.Delete(t.patches, i, i+1)
	}
}

// dropPatches destroys the patches that a function picks, in the order of their keys.
func (sp *space) dropPatches(drop func(*patch) bool) {
	patches := sp.terrain.patches
	kept := 0
	for i := range patches {
		if drop(&patches[i]) {
			sp.world.DestroyBody(patches[i].record.body)
		} else {
			patches[kept] = patches[i]
			kept++
		}
	}
	sp.terrain.patches = slices.Delete(patches, kept, len(patches))
}

// followMaps brings the patches in line with the maps, and with where the bodies are. In a pause it only takes away the
// maps that have gone: no step would follow to find again the contacts of an edge that was replaced.
func (sp *space) followMaps(maps tilemap.Maps, tick uint64, paused bool) {
	t := &sp.terrain
	t.maps = t.maps[:0]
	t.states = t.states[:0]
	for in := range maps.All() {
		t.maps = append(t.maps, in)
		t.states = append(t.states, mapState{in.Entity(), in.Outline().Revision(), motion{Linear: in.Origin()}})
	}
	if len(t.maps)+len(t.patches) == 0 {
		return
	}

	if !t.agreed || !slices.Equal(t.states, t.followed) {
		sp.dropPatches(func(p *patch) bool {
			in, ok := t.mapOf(p.key.entity)
			return !ok || !paused && !sp.refresh(p, in)
		})
		t.followed = append(t.followed[:0], t.states...)
		t.agreed = !paused
	}
	if !paused {
		t.pass++
		sp.addPatches()
		sp.sweepPatches(tick)
	}
}

func (t *terrain) mapOf(e archetype.Entity) (tilemap.Instance, bool) {
	i, found := slices.BinarySearchFunc(t.states, e, func(s mapState, e archetype.Entity) int { return s.entity.Compare(e) })
	if !found {
		return tilemap.Instance{}, false
	}
	return t.maps[i], true
}

// addPatches makes the patches that an awake body could reach in the coming step.
func (sp *space) addPatches() {
	t := &sp.terrain
	t.missing = t.missing[:0]
	for b := range sp.world.Active {
		bounds, ok := b2.Reach(b)
		if !ok {
			continue
		}
		rect := sp.units.grownRect(bounds, patchReach)
		for _, in := range t.maps {
			t.want(in, in.Outline().Regions(rect))
		}
	}
	slices.SortFunc(t.missing, patchKey.compare)
	for _, key := range slices.Compact(t.missing) {
		in, _ := t.mapOf(key.entity)
		p := t.add(sp.newPatch(key, in.Origin()))
		p.wanted = t.pass
		sp.refresh(p, in)
	}
}

// want marks the patches of some regions, and lists those that are missing.
func (t *terrain) want(in tilemap.Instance, regions stdimage.Rectangle) {
	for y := regions.Min.Y; y < regions.Max.Y; y++ {
		key := patchKey{in.Entity(), stdimage.Pt(regions.Min.X, y)}
		next, _ := t.search(key)
		for ; key.region.X < regions.Max.X; key.region.X++ {
			if next < len(t.patches) && t.patches[next].key == key {
				t.patches[next].wanted = t.pass
				next++
			} else if len(in.Outline().Region(key.region.X, y)) > 0 {
				t.missing = append(t.missing, key)
			}
		}
	}
}

// sweepPatches tests a share of the patches, and drops those that no body is near. A sleeping body keeps its patches,
// because it may be woken in the middle of a step.
func (sp *space) sweepPatches(tick uint64) {
	t := &sp.terrain
	for i := int(tick % sweepTicks); i < len(t.patches); i += sweepTicks {
		p := t.patches[i]
		if p.wanted != t.pass && !sp.world.HasMoverNear(p.record.body, patchKeep) {
			sp.world.DestroyBody(p.record.body)
			t.patches = slices.Delete(t.patches, i, i+1)
		}
	}
}

// grownRect converts a box to the game's units, with a margin in metres.
func (u units) grownRect(box box2d.B2AABB, margin float64) tilemap.Rect {
	pad := box2d.B2Vec2{X: margin, Y: margin}
	return tilemap.Rect{Min: u.toGame(box2d.B2Vec2Sub(box.LowerBound, pad)), Max: u.toGame(box2d.B2Vec2Add(box.UpperBound, pad))}
}
