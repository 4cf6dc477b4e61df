// Package aseprite plays the animations of sheets that Aseprite has exported, by name.
//
//	aseprite.Install(app)
//	app.Sim().Spawn(engine.Position{}, aseprite.Animation{Sheet: "art/hero.json", Name: "idle"})
//
// An [Animation] is plain state: which sheet, which tag, and how long it has played. Once in each tick, after the game's
// systems, it is turned into its entity's [render.Sprite], so the renderer knows nothing of sheets. Sheets are read
// through package data, so a headless run has them too, and an edit reaches all peers in the same tick.
package aseprite

import "github.com/colonnade-engine/colonnade/engine"

// Animation is the component that plays one of a sheet's tags. It sets the Image, Region, Frame, Size and Anchor of its
// entity's [render.Sprite], and adds a Sprite if there is none. The Sprite's other fields are the game's.
//
// In the simulation, each tick advances it. So it pauses, rewinds and is saved with the game, and the game's rules may
// depend on it. In the presentation it follows real time.
type Animation struct {
	// Sheet is the path of the JSON file in the game's assets.
	Sheet string
	// Name is the tag's. The empty name plays all the frames. Setting it keeps the time, as suits a walker who turns;
	// [Animation.Play] starts at the beginning.
	Name string

	// Size and Anchor are those of [render.Sprite], but for the whole canvas, however a frame was trimmed. If the sheet
	// has a pivot, Anchor is measured from there.
	Size, Anchor engine.Vec2

	// Speed multiplies the passing of time. Zero means 1.
	Speed float32
	// Paused holds the frame.
	Paused bool
	// Once ends a tag that would otherwise repeat for ever, after one cycle.
	Once bool

	done    bool
	frame   uint16
	slot    uint16 // of Sheet and Name in the player's cache; it follows from those two alone, so it is the same on every peer
	step    uint32 // where the search for the next frame starts
	elapsed flicks // since the start, or since an endless animation last repeated
}

// Play changes to the tag of that name, from its beginning. If that tag is playing or has ended, it goes on as it is. So
// Play can be called in every tick.
func (a *Animation) Play(name string) {
	a.Once = false
	a.change(name)
}

// PlayOnce is [Animation.Play], but ends after one cycle if the tag has no repeat count.
func (a *Animation) PlayOnce(name string) {
	a.Once = true
	a.change(name)
}

func (a *Animation) change(name string) {
	if a.Name != name {
		a.Name = name
		a.Reset()
	}
}

// Reset goes back to the beginning. Call it when something happens, such as an attack, and not in every tick.
func (a *Animation) Reset() {
	a.done = false
	a.frame = 0
	a.step = 0
	a.elapsed = 0
}

// Done reports whether the animation has ended, and has shown its last frame for its full time. It then stays on that
// frame. An animation that cannot be found is done at once, so rules that wait for it go on.
func (a Animation) Done() bool { return a.done }

// Frame returns the frame that shows, counted from 0 at the end of the tag where it starts to play.
func (a Animation) Frame() int { return int(a.frame) }
