package engine

import "strconv"

// Phase is when a system runs. It also decides which world the system belongs to.
type Phase uint8

// The phases of the simulation, the world that holds the game's state.
const (
	Startup    Phase = iota // once, before the first tick
	PreUpdate               // every tick; movement and physics come first in it
	Update                  // every tick
	PostUpdate              // every tick
)

// The phases of the presentation, the world that holds cameras, menus and effects.
const (
	Sample Phase = PostUpdate + 1 + iota // before every tick, to read the input devices for that tick
	Draw                                 // once a frame, after that frame's ticks

	// transition is the phase of systems that run when a state is entered or left, in either world.
	transition
)

var phaseNames = [...]string{"Startup", "PreUpdate", "Update", "PostUpdate", "Sample", "Draw"}

func (p Phase) String() string {
	if int(p) < len(phaseNames) {
		return phaseNames[p]
	}
	return "Phase(" + strconv.Itoa(int(p)) + ")"
}
