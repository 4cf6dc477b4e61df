package main

import (
	"embed"

	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/render"
	"github.com/colonnade-engine/colonnade/render/ui"
)

//go:generate go run ./internal/studio assets

//go:embed assets
var files embed.FS

// The layers, from the bottom up.
const (
	groundLayer render.Layer = iota
	litterLayer
	walkerLayer // the map's props are on it too, by their property "layer"
	flyerLayer  // the highest that the night darkens
	sparkLayer
	heroLayer
	dotLayer // only the minimap sees it
)

// The frames of items.png that follow the upgrades' icons.
const (
	gemItem   = int(upgradeCount) // and two larger ones
	heartItem = gemItem + 3
	shotItem  = heartItem + 1 // one for each weapon
)

const walkFrames = 4 // in a row of creatures.png; the frame after them is the frozen one

// The palette.
var (
	ink      = render.Hex(0x120e1e)
	bone     = render.Hex(0xf4f0e0)
	gold     = render.Hex(0xffd060)
	flame    = render.Hex(0xff9030)
	blood    = render.Hex(0xe84048)
	rime     = render.Hex(0xa8f8ff)
	bile     = render.Hex(0xb8e050)
	causeInk = [...]render.Color{Crossbow: bone, Blades: bone, Firebomb: flame, Frost: rime, Storm: gold, Embers: flame, Burst: bile}
)

var (
	creatureSheet = asset.ImageAt("assets/creatures.png")
	itemSheet     = asset.ImageAt("assets/items.png")
	skinSheet     = asset.ImageAt("assets/skin.png")
	logo          = render.Sprite{Image: asset.ImageAt("assets/logo.png")}
	font          = asset.FontAt("assets/font.ttf")
)

func sound(name string) asset.Sound { return asset.SoundAt("assets/" + name + ".ogg") }

func item(frame int) render.Sprite {
	return render.Sprite{Image: itemSheet, Region: render.Region{W: 14, H: 14}, Frame: frame}
}

// creature returns a row of creatures.png, which has the heroes and then the breeds.
func creature(row int) render.Sprite {
	const small, large, smallRows = 18, 38, seats + smallBreeds
	region := render.Region{Y: uint16(row * small), W: small, H: small}
	if row >= smallRows {
		region = render.Region{Y: uint16(smallRows*small + (row-smallRows)*large), W: large, H: large}
	}
	return render.Sprite{Image: creatureSheet, Region: region}
}

// lettering returns the style of text at a multiple of the font's size.
func lettering(scale float32, align render.Align, color render.Color) render.TextStyle {
	return render.TextStyle{Font: font, Size: 10 * scale, Align: align, Color: color, Outline: ink, OutlineWidth: 1}
}

func theme() ui.Theme {
	slice := func(x, width, height uint16, border uint8) ui.NineSlice {
		picture := render.Sprite{Image: skinSheet, Region: render.Region{X: x, W: width, H: height}}
		return ui.NineSlice{Normal: picture, Border: ui.Border{Left: border, Top: border, Right: border, Bottom: border}}
	}
	button := slice(24, 16, 16, 4)
	button.Hovered.Frame = 1
	button.Focused.Frame = 2
	button.Pressed.Frame = 3
	track := slice(88, 12, 8, 3)
	skin := ui.Skin{
		Panel: slice(0, 24, 24, 8), Button: button, Row: button, Field: track,
		Track: track, TrackFill: slice(100, 12, 8, 3), Knob: slice(112, 8, 12, 0),
	}
	return ui.Theme{Font: font, Size: 10, Pixelated: true, Text: bone, Accent: gold, Shade: ink.Alpha(0.3), Skin: skin}
}
