package atlas

import (
	"errors"
	"fmt"
	"image"
)

// This file gives frames mipmaps. A texture's own mipmaps would mix an image with its neighbours on the page, and a
// frame with its neighbours in the sheet. So each frame gets a chain: an image with a slot of its own, which holds ever
// smaller copies of that frame alone. A chain is made when its frame is first drawn small.

// MaxChains is the most frames that can have mipmaps at once. It leaves most slots to the game's images.
const MaxChains = 1 << 14

// Frame is a rectangle of an image, in texels.
type Frame struct{ X, Y, W, H uint16 }

// mipmaps is an atlas's record of its chains.
type mipmaps struct {
	sheets   []*sheet // by slot; nil for an image that is not to have mipmaps
	enabled  int      // how many of sheets are not nil
	chains   int      // in all sheets
	age      uint64   // counts the calls of AgeChains
	crowded  bool     // AgeChains should free the chains that are out of use
	reported bool     // there has been no room for a chain
}

// sheet holds the chains of one image.
type sheet struct {
	chains map[Frame]*chain
	texels int // of the frames that have a chain
}

type chain struct {
	slot uint16 // 0 if there was no room
	used uint64 // the age when it was last asked for
}

// HasMipmaps reports whether any image is to have mipmaps.
func (a *Atlas) HasMipmaps() bool { return a.enabled > 0 }

// Mipmapped reports whether a slot has an image that is to have mipmaps.
func (a *Atlas) Mipmapped(slot uint16) bool { return a.sheets[slot] != nil && a.images[slot] != nil }

// SetMipmapped says whether a slot's images are to have mipmaps, until the slot is freed.
func (a *Atlas) SetMipmapped(slot uint16, on bool) {
	switch was := a.sheets[slot] != nil; {
	case on && !was:
		a.sheets[slot] = &sheet{chains: map[Frame]*chain{}}
		a.enabled++
	case was && !on:
		a.freeChains(slot)
		a.sheets[slot] = nil
		a.enabled--
	}
}

// Chain returns the slot of a frame's chain, or false if there is no room for it. The image must be Mipmapped, and
// hold the frame. The slot is valid until the image changes or AgeChains is called.
func (a *Atlas) Chain(slot uint16, frame Frame) (uint16, bool) {
	s := a.sheets[slot]
	c := s.chains[frame]
	if c == nil {
		if a.chains == MaxChains {
			a.reportOnce(fmt.Errorf("%d frames have them already; draw fewer different ones", MaxChains))
			a.crowded = true
			return 0, false
		}
		c = &chain{slot: a.addChain(slot, frame)}
		s.chains[frame] = c
		s.texels += int(frame.W) * int(frame.H)
		a.chains++
		a.crowded = a.crowded || a.overBudget(slot)
	}
	c.used = a.age
	return c.slot, c.slot != 0
}

// addChain makes a frame's chain, and returns its slot or 0.
func (a *Atlas) addChain(source uint16, frame Frame) uint16 {
	slot, ok := a.Slot()
	if !ok {
		a.reportOnce(errors.New("too many images are in use; release some"))
		return 0
	}
	img := a.images[source]
	corner := img.Rect.Min.Add(image.Pt(int(frame.X), int(frame.Y)))
	part := image.Rectangle{Min: corner, Max: corner.Add(image.Pt(int(frame.W), int(frame.H)))}
	if err := a.Set(slot, levelsOf(img, part)); err != nil {
		a.Free(slot)
		a.reportOnce(err)
		return 0
	}
	a.Table[slot].Source = source
	return slot
}

func (a *Atlas) reportOnce(reason error) {
	if !a.reported {
		a.reported = true
		a.Report(fmt.Errorf("render: a sprite is drawn without its mipmaps: %w", reason))
	}
}

// overBudget reports whether an image should lose the chains that are out of use. The frames of a sheet do not
// overlap, and so stay within the budget. A region that moves over its image does not.
func (a *Atlas) overBudget(slot uint16) bool {
	return a.sheets[slot].texels > 4*area(a.images[slot]) || a.chains > MaxChains/2
}

// AgeChains is called between frames. Images that are over their budget lose the chains that the last frame did not use.
func (a *Atlas) AgeChains() {
	if a.crowded {
		a.crowded = false
		for slot, s := range a.sheets {
			if s != nil && a.overBudget(uint16(slot)) {
				a.freeChainsBefore(s, a.age)
			}
		}
	}
	a.age++
}

// freeChains frees all the chains of a slot's image.
func (a *Atlas) freeChains(slot uint16) {
	if s := a.sheets[slot]; s != nil {
		a.freeChainsBefore(s, a.age+1)
	}
}

func (a *Atlas) freeChainsBefore(s *sheet, age uint64) {
	for frame, c := range s.chains {
		if c.used >= age {
			continue
		}
		if c.slot != 0 {
			a.Free(c.slot)
		}
		delete(s.chains, frame)
		s.texels -= int(frame.W) * int(frame.H)
		a.chains--
	}
}
