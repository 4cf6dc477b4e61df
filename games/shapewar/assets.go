package main

import (
	"embed"

	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/render"
)

//go:generate go run ./internal/studio assets

//go:embed assets
var files embed.FS

// The layers, from the bottom up. Menus cover them all. The board is the strip that shows the score and the lives, and
// the launcher is the player's vehicle.
const (
	skyLayer render.Layer = iota
	cubeLayer
	ballLayer
	effectLayer
	boardLayer
	launcherLayer
)

// An asset reference is made from a path alone, so the simulation can use them without loading anything.
var (
	launcherSprite  = render.Sprite{Image: asset.ImageAt("assets/launcher.png")}
	ballSprite      = render.Sprite{Image: asset.ImageAt("assets/ball.png")}
	cubeSheet       = sheet("assets/cubes.png", 36, 36)
	explosionSprite = sheet("assets/explosions.png", 72, 72)

	skySprite    = render.Sprite{Image: asset.ImageAt("assets/sky.png")}
	cloudSprite  = render.Sprite{Image: asset.ImageAt("assets/clouds.png")}
	citySprite   = render.Sprite{Image: asset.ImageAt("assets/city.png")}
	logoSprite   = render.Sprite{Image: asset.ImageAt("assets/logo.png")}
	starSprite   = sheet("assets/star.png", 8, 8)
	heartSprite  = sheet("assets/hearts.png", 12, 10)
	sparkSprite  = sheet("assets/sparks.png", 32, 32)
	impactSprite = sheet("assets/impact.png", 72, 56)

	pixelFont = asset.FontAt("assets/font.ttf")

	fireSound      = asset.SoundAt("assets/fire.wav")
	hitSound       = asset.SoundAt("assets/hit.wav")
	explosionSound = asset.SoundAt("assets/explosion.wav")
	landingSound   = asset.SoundAt("assets/landing.wav")
	endSound       = asset.SoundAt("assets/end.wav")
	tune           = asset.SoundAt("assets/tune.ogg")
)

const (
	cubeFrames  = 4 // for each kind of cube: one whole, and one after each hit
	burstFrames = 6 // of a spark or an impact
	fontSize    = 10
)

// sheet returns the first frame of a sprite sheet whose frames have the given size.
func sheet(path string, width, height uint16) render.Sprite {
	return render.Sprite{Image: asset.ImageAt(path), Region: render.Region{W: width, H: height}}
}

// frame returns frame n of a sheet.
func frame(sheet render.Sprite, n int) render.Sprite {
	sheet.Frame = n
	return sheet
}

// cubeSprite returns the undamaged frame for a kind of cube.
func cubeSprite(kind Kind) render.Sprite { return frame(cubeSheet, int(kind)*cubeFrames) }
