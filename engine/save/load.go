package save

import (
	"fmt"
	"time"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/internal/archive"
	"github.com/colonnade-engine/colonnade/engine/internal/words"
)

// A slot is one named save in the file. Loading reads a slot's tables into an archive, whose values are still encoded,
// decodes the archive into a snapshot, and restores the app from that.

// Load puts a save into an app, which must have been built as the saved one was. The app need not have started.
// Each loss is a sentence about something in the save that the game has no place for; show the losses to somebody.
// After an error, the app is as it was.
//
// Load refuses a save of another tick rate. [File.LoadRetimed] accepts one.
func (f *File) Load(app *engine.App, slot string) (losses []string, err error) {
	rate := int(time.Second / app.Period())
	return f.load(app, slot, func(saved *archive.Archive) error {
		if saved.TickRate == rate {
			return nil
		}
		return fmt.Errorf("the save has %s a second, and this app %d; File.LoadRetimed moves it on to the new rate",
			words.Count(saved.TickRate, "tick", "ticks"), rate)
	})
}

// LoadRetimed is [File.Load] for a save of any tick rate, which it converts to the app's rate. Timers keep their
// length in seconds; [engine.Snapshot.DecodeRetimed] has the details. The slot changes only when it is next saved to.
func (f *File) LoadRetimed(app *engine.App, slot string) (losses []string, err error) {
	return f.load(app, slot, func(*archive.Archive) error { return nil })
}

// load decodes a slot, and restores the app from it. prepare is passed on to decode.
func (f *File) load(app *engine.App, slot string, prepare func(*archive.Archive) error) ([]string, error) {
	var snapshot engine.Snapshot
	losses, err := f.decode(&snapshot, app, slot, prepare)
	if err == nil {
		err = snapshot.Restore(app)
	}
	if err != nil {
		return nil, f.wrapError(fmt.Sprintf("load %q from", slot), err)
	}
	return losses, nil
}

// Level reads only the entities of a save, for [archetype.World.SpawnLevel]. The app supplies the component types,
// so it must have all its systems. Level runs their set-up functions if they have not run, and does not otherwise change the app.
func (f *File) Level(app *engine.App, slot string) (level *archetype.Level, losses []string, err error) {
	var snapshot engine.Snapshot
	losses, err = f.decode(&snapshot, app, slot, func(saved *archive.Archive) error {
		saved.TickRate = int(time.Second / app.Period()) // so that its timers stay as they were written
		ignoreVariables(saved)
		return nil
	})
	if err == nil {
		level, err = snapshot.Level()
	}
	return level, losses, f.wrapError(fmt.Sprintf("load %q from", slot), err)
}

// ignoreVariables makes decoding skip a save's variables, which are the values that belong to no entity, such as
// resources. An empty name matches nothing in the app, and a variable that is marked as zero is not reported as a loss.
//
// The variables are not simply removed, because the memory that decoding may use grows with the encoded size. Without
// their bytes, a save that was within that limit when it was written could be over it.
func ignoreVariables(saved *archive.Archive) {
	for i := range saved.Variables {
		saved.Variables[i].Name = ""
		saved.Variables[i].Zero = true
	}
}

// decode reads a slot into a snapshot, and returns the losses. Before the values are decoded, prepare may change the
// archive or refuse it.
func (f *File) decode(into *engine.Snapshot, app *engine.App, slot string, prepare func(*archive.Archive) error) ([]string, error) {
	f.waitForSaves()
	saved, err := f.store.fetch(slot)
	if err == nil {
		err = prepare(saved)
	}
	if err != nil {
		return nil, err
	}
	data, err := saved.Marshal()
	if err != nil {
		return nil, damaged(err)
	}
	return into.DecodeRetimed(app, data)
}
