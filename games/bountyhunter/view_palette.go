package main

import (
	"math"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render"
)

var (
	night = render.Hex(0x080b16) // the background, and so the arena's floor
	card  = render.Hex(0x131a2e) // menus, and the rows of the scoreboard
	grid  = render.Hex(0x131b33) // the lines on the floor
	plate = render.Hex(0x363b4c) // the floor, in white light
	steel = render.Hex(0x2c3a63) // outlines and faint marks
	wall  = render.Hex(0xccccff) // the arena's walls, and some text
	muted = render.Hex(0x8593b8) // minor text
	white = render.Hex(0xffffff)
	gold  = render.Hex(0xffd84a)
	red   = render.Hex(0xff3b3b)
)

var seatNames = [engine.MaxSeats]string{
	"Kite", "Lynx", "Viper", "Raven", "Fox", "Orca", "Gecko", "Moth",
	"Wolf", "Ibis", "Puma", "Heron", "Otter", "Wasp", "Crow", "Hare",
	"Shrike", "Mink", "Cobra", "Owl", "Pike", "Stoat", "Egret", "Bat",
	"Dingo", "Rook", "Eel", "Hyena", "Tern", "Boar", "Adder", "Gull",
	"Shark", "Newt", "Hawk", "Ibex", "Skua", "Toad", "Tiger", "Swift",
	"Crab", "Yak", "Eagle", "Vole", "Squid", "Elk", "Finch", "Bear",
	"Krill", "Lark", "Bison", "Asp", "Crane", "Mole", "Trout", "Emu",
	"Lemur", "Seal", "Quail", "Ant", "Civet", "Carp", "Stork", "Gnu",
}

// seatColor returns a seat's colour. The first eight avoid the yellows and reds of the prizes, called bounties.
func seatColor(seat int) render.Color {
	chosen := [...]uint32{0x2ee6ff, 0xff5c9e, 0xb4f03c, 0x9d7bff, 0xffb38a, 0x3f86ff, 0x22d98a, 0xf06bff}
	if seat < len(chosen) {
		return render.Hex(chosen[seat])
	}
	// Steps of the golden angle give neighbours unlike hues. Red, green and blue are cosines of the hue, a third of a
	// turn apart.
	hue := float64(seat) * math.Pi * (3 - math.Sqrt(5))
	channel := func(third float64) float32 { return float32(0.66 + 0.42*math.Cos(hue-third*2*math.Pi/3)) }
	return render.RGB(channel(0), channel(1), channel(2))
}

// bountyColor goes from yellow for the poorest to red for the richest.
func bountyColor(b Bounty) render.Color { return render.RGB(1, 0.92-0.72*b.Grade, 0.2-0.08*b.Grade) }

// shade returns an opaque colour that looks like c at some strength over the floor.
func shade(c render.Color, strength float32) render.Color { return night.Lerp(c, strength) }
