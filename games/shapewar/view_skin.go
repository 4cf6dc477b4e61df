package main

import (
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/render"
	"github.com/colonnade-engine/colonnade/render/ui"
)

// icon is a frame of iconSheet.
type icon int

const (
	playIcon icon = iota
	againIcon
	settingsIcon
	titleIcon
	quitIcon
	backIcon
)

var iconSheet = sheet("assets/menu_icons.png", 11, 11)

// iconButton shows a button with an icon, and reports whether it was pressed.
func iconButton(gui *ui.GUI, label string, i icon) bool {
	pressed := gui.Button(label)
	gui.Icon(frame(iconSheet, int(i)))
	return pressed
}

// menuTheme dresses the menus in the game's font and pictures.
func menuTheme() ui.Theme {
	row := sheet("assets/menu_row.png", 12, 12)
	track := sheet("assets/menu_track.png", 28, 9)
	all := func(width uint8) ui.Border { return ui.Border{Left: width, Top: width, Right: width, Bottom: width} }
	return ui.Theme{
		Font: pixelFont, Size: fontSize, Pixelated: true,
		Panel: render.Hex(0x14142e), Control: slate, Text: snow, Accent: ice, Shade: ink.Alpha(0.55),
		Skin: ui.Skin{
			Panel: ui.NineSlice{Normal: render.Sprite{Image: asset.ImageAt("assets/menu_panel.png")}, Border: all(8), Tiled: true},
			Button: ui.NineSlice{
				Normal:  sheet("assets/menu_button.png", 62, 21),
				Hovered: render.Sprite{Frame: 1}, Focused: render.Sprite{Frame: 2}, Pressed: render.Sprite{Frame: 3},
				Border: ui.Border{Left: 4, Top: 4, Right: 10, Bottom: 4}, Tiled: true,
			},
			Row:       ui.NineSlice{Hovered: row, Focused: frame(row, 1), Border: all(3)},
			Keycap:    ui.NineSlice{Normal: render.Sprite{Image: asset.ImageAt("assets/menu_keycap.png")}, Border: all(3)},
			Track:     ui.NineSlice{Normal: track, Border: all(2), Tiled: true},
			TrackFill: ui.NineSlice{Normal: frame(track, 1), Border: all(2), Tiled: true},
			Knob:      ui.NineSlice{Normal: sheet("assets/menu_knob.png", 8, 15), Focused: render.Sprite{Frame: 1}},
		},
	}
}
