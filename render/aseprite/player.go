package aseprite

import (
	"hash/crc32"
	"math"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/engine/data"
	"github.com/colonnade-engine/colonnade/render"
)

// player plays the animations of one world. Its entries are a cache, on which no result depends.
type player struct {
	*installation
	files   data.Files[sheet]
	query   *archetype.Query2[Animation, render.Sprite]
	sprites archetype.Handle[render.Sprite]

	entries       map[entryKey]*entry
	recent        [cacheSlots]*entry // by slot; a map look-up would cost more than all the other work for an entity
	runs          uint64
	speedReported bool
}

type entryKey struct{ path, name string }

// entry is what a sheet's path and a tag's name stand for.
type entry struct {
	entryKey
	slot    uint16 // a hash of the key
	checked uint64 // the run in which the sheet's version was last checked
	sheet   *sheet
	clip    *clip // nil if the sheet or the tag is missing

	fallback asset.Image // any image will do to show the placeholder, but the zero one draws nothing
}

const (
	cacheSlots = 1 << 12
	maxEntries = 1 << 16 // bounds the memory of a game that keeps making up names
)

func newPlayer(s *engine.System) *player {
	archetype.DynamicOf(s) // makes the system run alone, since a report calls the game's OnError
	return &player{
		installation: engine.Service[installation](s),
		files:        sheets.FilesOf(s),
		query:        archetype.NewQuery2[Animation, render.Sprite](s, archetype.Optional[render.Sprite]()),
		sprites:      archetype.Of[render.Sprite](s),
		entries:      map[entryKey]*entry{},
	}
}

// run shows each animation's present frame, and then lets some time pass. So a tag that the game has just chosen shows
// its first frame for its full time, and Done is true in the first tick in which another can follow without a gap.
func (p *player) run(passing flicks) {
	p.runs++
	for chunk := range p.query.Chunks() {
		animations, sprites := chunk.Columns()
		if sprites == nil {
			p.addSprites(chunk.Entities(), animations, passing)
		} else {
			p.play(animations, sprites, passing)
		}
	}
}

// addSprites plays the animations whose Sprites are missing or disabled, and adds the missing ones.
func (p *player) addSprites(entities []archetype.Entity, animations []Animation, passing flicks) {
	for i, e := range entities {
		var sprite [1]render.Sprite
		p.play(animations[i:i+1], sprite[:], passing)
		if !p.sprites.Has(e) {
			p.sprites.Set(e, sprite[0])
		}
	}
}

func (p *player) play(animations []Animation, sprites []render.Sprite, passing flicks) {
	for i := range animations {
		a := &animations[i]
		sprite := &sprites[i]
		if sprite.Region.W == 0 { // no animation has written this sprite yet
			adopt(a, sprite)
		}

		e := p.recent[a.slot%cacheSlots]
		if e == nil || e.checked != p.runs || e.path != a.Sheet || e.name != a.Name {
			e = p.find(a)
		}
		a.slot = e.slot
		if e.clip == nil {
			showMissing(a, e, sprite)
			continue
		}

		own := passing
		if a.Speed != 0 || a.Paused {
			own = p.scale(a, passing)
		}
		e.sheet.show(e.clip.play(a, own).frame, a, sprite)
	}
}

// adopt takes over the size and the anchor with which a Sprite was spawned, since they are about to be overwritten.
func adopt(a *Animation, sprite *render.Sprite) {
	if a.Size == (engine.Vec2{}) {
		a.Size = sprite.Size
	}
	if a.Anchor == (engine.Vec2{}) {
		a.Anchor = sprite.Anchor
	}
}

// scale returns the time that passes for an animation that is paused, or has a speed.
func (p *player) scale(a *Animation, passing flicks) flicks {
	switch {
	case a.Paused:
	case a.Speed > 0 && a.Speed <= math.MaxFloat32:
		return passing.scaled(float64(a.Speed))
	case !p.speedReported:
		p.speedReported = true
		p.report("%s: animation %q has the speed %v, so it stands still; make the speed positive and finite", a.Sheet, a.Name, a.Speed)
	}
	return 0
}

// find returns the entry for an animation, and brings it up to date.
func (p *player) find(a *Animation) *entry {
	key := entryKey{a.Sheet, a.Name}
	e, known := p.entries[key]
	if !known {
		if len(p.entries) == maxEntries {
			clear(p.entries)
		}
		e = &entry{entryKey: key, slot: uint16(crc32.ChecksumIEEE([]byte(key.path+"#"+key.name)) % cacheSlots)}
		p.entries[key] = e
	}
	p.recent[e.slot] = e
	if e.checked == p.runs {
		return e
	}

	e.checked = p.runs
	if e.path == "" {
		if !known {
			p.report("an Animation has no Sheet; give it the path of an exported JSON file")
		}
		return e
	}
	current := p.files.Get(p.files.Open(e.path))
	if current != e.sheet || !known {
		p.resolve(e, current)
	}
	return e
}

// resolve finds an entry's tag in a version of its sheet. A sheet that could not be read is nil, and has been reported.
func (p *player) resolve(e *entry, s *sheet) {
	e.sheet = s
	e.clip = nil
	if s == nil {
		e.fallback = asset.ImageAt(pictureBeside(e.path))
		return
	}
	e.clip = s.clip(e.name)
	if e.clip == nil {
		p.report("%s: no animation is called %q; %s", e.path, e.name, s.listTags())
	}
}

// showMissing shows the first frame for a tag that is missing, and the placeholder for a sheet that is.
func showMissing(a *Animation, e *entry, sprite *render.Sprite) {
	a.done = true
	a.frame = 0
	if e.sheet != nil {
		e.sheet.show(0, a, sprite)
		return
	}
	const side = 16
	sprite.Image = e.fallback
	sprite.Region = render.Region{W: side, H: side}
	sprite.Frame = -1 // outside any image
	sprite.Size = a.Size
	sprite.Anchor = a.Anchor
}
