package data_test

import (
	"path/filepath"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/save"
)

// carryOver saves one game to a file, and loads it into another.
func carryOver(t *testing.T, from, to *game) {
	t.Helper()
	file, err := save.Open(filepath.Join(t.TempDir(), "game.db"), "game")
	must(t, err)
	_, err = file.Save(from.App, "slot")
	must(t, err)
	losses, err := file.Load(to.App, "slot")
	must(t, err)
	must(t, file.Close())
	if len(losses) > 0 {
		t.Fatal(losses)
	}
}

func TestASaveGoesOnWithTodaysFile(t *testing.T) {
	old := newGame(t, folderWith(t, "level.sum", "1"), 1, engine.Options{})
	old.run(3)

	same := newGame(t, folderWith(t, "level.sum", "01\r\n"), 1, engine.Options{})
	carryOver(t, old, same)
	if same.hash() != old.hash() {
		t.Error("the hash has changed")
	}
	same.run(1)
	same.wantErrors()

	changed := newGame(t, folderWith(t, "level.sum", "10"), 1, engine.Options{SyncTest: true})
	carryOver(t, old, changed)
	if files := sums.FilesOf(changed.View()); files.Get(files.Open("level.sum")).Numbers[0] != 10 {
		t.Error("there is nothing to draw before the next tick")
	}
	changed.run(2)
	changed.wantTally(10, 23)
	changed.wantErrors("level.sum has changed since this state was saved")
}

func TestAnOldSaveDoesNotBringBackOldTuning(t *testing.T) {
	olds := map[string]*game{}
	olds["the file has changed"], _ = newTunedGame(t, folderWith(t, "t.toml", "speed = 2"), "t.toml", engine.Options{})
	olds["the file had another name"], _ = newTunedGame(t, folderWith(t, "u.toml", "speed = 2"), "u.toml", engine.Options{})
	inCode := newBareGame(t, t.TempDir(), engine.Options{})
	engine.Resource[Tuning](inCode.Sim()).Speed = 2
	inCode.addSpeedTally()
	olds["the game had no data files"] = inCode

	for name, old := range olds {
		t.Run(name, func(t *testing.T) {
			old.run(3)
			g, _ := newTunedGame(t, folderWith(t, "t.toml", "speed = 10", "u.toml", ""), "t.toml", engine.Options{})
			carryOver(t, old, g)
			g.run(1)
			g.wantTally(10, 16)
			g.wantErrors()
		})
	}
}

func TestWhatAGameWritesToTheResourceIsSaved(t *testing.T) {
	folder := folderWith(t, "t.toml", "speed = 2")
	old, tuning := newTunedGame(t, folder, "t.toml", engine.Options{})
	old.run(1)
	tuning.Speed = 5
	g, _ := newTunedGame(t, folder, "t.toml", engine.Options{})
	carryOver(t, old, g)
	g.run(1)
	g.wantTally(5, 7)
}
