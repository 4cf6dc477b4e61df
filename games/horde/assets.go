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
	walkerLayer
	flyerLayer // the highest that the night darkens
	heroLayer
	sparkLayer
	numberLayer
	dotLayer // only the minimap sees it
)

// The palette.
var (
	ink     = render.Hex(0x120e1e)
	bone    = render.Hex(0xf4f0e0)
	ash     = render.Hex(0xb0acc8)
	gold    = render.Hex(0xffd060)
	flame   = render.Hex(0xff9030)
	blood   = render.Hex(0xe84048)
	rime    = render.Hex(0xa8f8ff)
	sky     = render.Hex(0x58a8f8)
	bile    = render.Hex(0xb8e050)
	seatInk = [seats]render.Color{sky, flame}

	elementInk = [...]render.Color{Steel: bone, Fire: flame, Ice: rime, Spark: gold, Venom: bile, Embers: flame}
)

// The frames of items.png that follow the upgrades' icons.
const (
	gemItem = int(upgradeCount) + iota // and two larger ones
	_
	_
	heartItem
	boltItem
	bladeItem
	bombItem
	venomItem
	skullItem
)

const (
	walkFrames  = 4 // the frame after them is the frozen one
	smallBreeds = 6 // the rest are bosses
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

func skinPart(x, y, width, height uint16) render.Sprite {
	return render.Sprite{Image: skinSheet, Region: render.Region{X: x, Y: y, W: width, H: height}}
}

func theme() ui.Theme {
	slice := func(picture render.Sprite, border uint8) ui.NineSlice {
		return ui.NineSlice{Normal: picture, Border: ui.Border{Left: border, Top: border, Right: border, Bottom: border}}
	}
	button := slice(skinPart(24, 0, 16, 16), 4)
	button.Hovered.Frame = 1
	button.Focused.Frame = 2
	button.Pressed.Frame = 3
	track := slice(skinPart(88, 0, 12, 8), 3)
	return ui.Theme{
		Font: font, Size: 10, Pixelated: true, Text: bone, Accent: gold, Shade: ink.Alpha(0.5),
		Skin: ui.Skin{
			Panel: slice(skinPart(0, 0, 24, 24), 8), Button: button, Row: button, Field: track,
			Track: track, TrackFill: slice(skinPart(112, 0, 12, 8), 3), Knob: slice(skinPart(124, 0, 8, 12), 0),
			Bar: track, BarFill: slice(skinPart(100, 0, 12, 8), 3),
		},
	}
}
