module github.com/colonnade-engine/colonnade/bench

go 1.26.0

require (
	github.com/akmonengine/volt v1.7.0
	github.com/colonnade-engine/colonnade v0.0.0
	github.com/marioolofo/go-gameengine-ecs v0.9.0
	github.com/mlange-42/arche v0.15.3
	github.com/unitoftime/ecs v0.0.3
	github.com/yohamta/donburi v1.15.7
)

require (
	github.com/unitoftime/cod v0.0.0-20240909130117-f553b1d09d22 // indirect
	golang.org/x/sys v0.50.0 // indirect
)

replace github.com/colonnade-engine/colonnade => ..
