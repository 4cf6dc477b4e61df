package main

import (
	"testing"

	"github.com/colonnade-engine/colonnade/games/internal/released"
)

func TestReleasedSavesAndReplaysReachTheirHashes(t *testing.T) { released.CheckGame(t, game()) }
