// Package saves is the launcher's feature behind -save, -load and -slot, the quick keys,
// and a menu's requests to save, load, list and delete.
package saves

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/colonnade-engine/colonnade/engine/save"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/cli"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/core"
)

// This file declares the flags, lists the hooks that the launcher calls during a run (see [core.Feature]), and opens
// the save file. That file holds several saves, each in a named slot. A run is one play of the game; a program has
// several when a menu hosts, joins or leaves a network match.

// feature holds the flags, which last for the whole program, and the state of the present run.
type feature struct {
	events Events // the game's requests, and the replies to them

	saveTo   core.Output // -save
	loadFrom core.Input  // -load
	slot     string      // -slot

	*runState
}

// runState is what the feature knows of the present run.
type runState struct {
	run *core.Run

	file    *save.File    // nil until it is needed
	path    string        // the path of file
	writing []pendingSave // requested saves whose outcome has not been reported yet, the oldest first
	replies replies       // send those outcomes to the game
	ticks   tickWatcher   // finds the state that -save should store at the end

	lists core.Reader[struct{}] // the requests for the list of saves; nil if nothing is drawn
}

// New returns the feature.
func New(events Events) core.Feature {
	f := &feature{
		events:   events,
		saveTo:   core.Output{Database: true},
		loadFrom: core.Input{Database: true},
	}
	return core.Feature{
		Flags: f.flags, Check: f.check, Origin: f.origin, Attach: f.attach, Start: f.start,
		Suspend: f.saveMeanwhile, Save: f.saveAtEnd,
	}
}

func (f *feature) flags(flags *core.Flags) {
	flags.Output(&f.saveTo, "save", "save the game to `FILE` at exit, and keep quick saves there"+formatNote)
	flags.Input(&f.loadFrom, "load", "start from a save in `FILE`, with its seed and settings")
	flags.StringVar(&f.slot, "slot", "", "the `NAME` of the slot for -save and -load (default: save to \"last\", load the latest)")
}

func (f *feature) check(r *core.Run) error {
	switch {
	case f.loadFrom.Wanted() && r.Given("replay"):
		return cli.Usagef("-load and -replay each bring a game of their own; give one of them")
	case f.loadFrom.Wanted() && r.Seed.Given:
		return cli.Usagef("-load brings its own seed; drop -seed")
	case f.saveTo.Wanted() && r.Link["replay"] != nil && r.Given("replay"):
		return cli.Usagef("this page saves by itself, so its address may not give -replay; drop the replay's file on the page")
	case f.saveTo.Wanted() && r.Link["load"] != nil && f.loadFrom.Wanted() && f.loadFrom.Path != f.saveTo.Path:
		return cli.Usagef("this page saves to %s by itself, so its address may not load another file", f.saveTo.Path)
	case f.slot == "":
		return nil
	case !f.loadFrom.Wanted() && !f.saveTo.Wanted():
		return cli.Usagef("-slot needs -save or -load")
	}
	if err := save.CheckName(f.slot); err != nil {
		return cli.Usagef("-slot: %w", err)
	}
	return nil
}

// origin applies -load. It is the first of this feature's hooks that every run calls, so it also resets runState.
func (f *feature) origin(r *core.Run) error {
	f.runState = &runState{run: r}
	if !f.loadFrom.Wanted() || f.isFirstVisit(r) {
		return nil
	}
	return cli.InFlag("load", adoptSave(r, f.loadFrom.Path, f.slot))
}

// isFirstVisit reports whether a web page is to continue from its own saves, and has none. Its flags are the same at every
// visit, so it then starts afresh.
func (f *feature) isFirstVisit(r *core.Run) bool {
	if !inPage() || f.loadFrom.Path != f.saveTo.Path {
		return false
	}
	file, err := save.Open(f.loadFrom.Path, r.Game.Name)
	if err != nil {
		return true // the storage is forbidden, which start reports
	}
	slots, err := file.Slots()
	wanted := func(slot save.Slot) bool { return f.slot == "" || slot.Name == f.slot }
	return err == nil && !slices.ContainsFunc(slots, wanted)
}

func (f *feature) start(r *core.Run) error {
	r.Defer(f.closeFile)
	if f.saveTo.Wanted() {
		if err := f.prepareSaveAtEnd(); err != nil {
			return cli.InFlag("save", err)
		}
	}
	if f.loadFrom.Wanted() {
		warnOfLoadedGame(r)
	}
	if f.lists != nil {
		for range f.lists() { // sent in Present, for a menu that must be right in its first frame
			f.obeyList()
		}
	}
	return nil
}

// hasFile reports whether the run may have a save file to list. It creates neither a file nor a folder.
func (f *feature) hasFile() bool {
	if f.file != nil {
		return true
	}
	path, err := f.choosePath()
	if err != nil {
		return false
	}
	if inPage() {
		_, err = save.Open(path, f.run.Game.Name)
		return err == nil // or the browser forbids its storage, which the player has been told
	}
	_, err = os.Stat(path)
	return !errors.Is(err, os.ErrNotExist)
}

// openFile returns the run's save file: that of -save, or else one in the game's own folder.
func (f *feature) openFile() (*save.File, error) {
	if f.file != nil {
		return f.file, nil
	}
	path, err := f.choosePath()
	if err != nil {
		return nil, err
	}
	if !f.saveTo.Wanted() && !inPage() {
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return nil, err
		}
	}
	file, err := save.Open(path, f.run.Game.Name)
	if err != nil {
		return nil, err
	}
	file.Settings, err = f.run.Origin.Text() // the settings that the run began with, which each save stores
	if err != nil {
		return nil, err
	}

	f.file = file
	f.path = path
	return file, nil
}

func (f *feature) choosePath() (string, error) {
	if f.saveTo.Wanted() {
		return f.saveTo.Path, nil
	}
	if f.run.Headless {
		return "", errors.New("the game asked to save or load, which a headless run does only in the file of -save")
	}
	folder, err := f.run.Platform.Folder(f.run.Game.Name)
	if err != nil {
		return "", err
	}
	return filepath.Join(folder, "saves.db"), nil
}

// inPage reports whether the program runs in a web page, where every operation on files is unsupported. There, package
// save keeps its files in the browser's storage, which has no folders.
func inPage() bool {
	if runtime.GOOS != "js" {
		return false
	}
	_, err := os.Stat(".")
	return errors.Is(err, errors.ErrUnsupported)
}

// startSave copies the simulation's state, and starts writing it to a slot in the background.
func (f *feature) startSave(slot string) (*save.Pending, error) {
	file, err := f.openFile()
	if err != nil {
		return nil, err
	}
	f.saveTo.Unlock() // the launcher's own lock on the file of -save could block SQLite's
	return file.Save(f.run.App, slot)
}

func (f *feature) saySaved(tick uint64, slot string) {
	f.run.Say("saved tick %d as %q in %s", tick, slot, f.path)
}

// closeFile waits for the saves that are still being written, and returns their failures.
func (f *feature) closeFile() error {
	if f.file == nil {
		return nil
	}
	err := f.file.Close()
	for _, w := range f.writing {
		if w.Wait() == nil {
			f.saySaved(w.tick, w.slot)
		}
	}
	return err
}
