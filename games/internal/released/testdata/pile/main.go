// Pile is the first release's pile of jointed bodies as a program, so that it can run on other targets.
package main

import (
	"github.com/colonnade-engine/colonnade/games/internal/released/testdata/0681409/pile"
	"github.com/colonnade-engine/colonnade/games/launcher"
)

func main() { launcher.Main(pile.Game()) }
