package asset

import (
	"time"

	"github.com/colonnade-engine/colonnade/engine/internal/stamp"
)

// This file implements hot reloading. A poll fetches the stamp (the size, modification time and other metadata)
// of each asset's file, and compares it with the stamp from when the file was read. An entry is the library's
// record of one asset, and its generation changes whenever its pending reads are cancelled.

// pollSeconds is the time between checks of the files.
const pollSeconds = 0.25

// watch is the state of reloading. It polls, because an fs.FS has no change notifications.
type watch struct {
	on      bool
	polling bool    // a poll is running in the background
	waited  float32 // seconds since the last poll
}

// Watch turns reloading on or off. While it is on, the library checks the files of loaded and failed assets in
// the background, four times a second. It reads a file again when it has changed and then stayed the same
// until the next check. A broken or missing new version is reported, and the last good one is kept. Watching
// costs nothing if all files are embedded.
func (l *Library) Watch(on bool) { l.watch.on = on }

// Watching reports whether [Library.Watch] is on, and a mounted file system can change, as a folder on a disk can.
func (l *Library) Watching() bool { return l.watch.on && l.files.changeable }

// watched reports whether a poll should check e's file, given the number of mounted file systems.
func (e *entry) watched(mounts int) bool {
	// An embedded file has no time and cannot change, but a new file in another mount could hide it.
	fixed := mounts == 1 && e.source.stamp.FileInfo != nil && e.source.stamp.ModTime().IsZero()
	// An asset that is fromCode was added by the game, and has no file.
	return (e.state == Ready || e.state == Failed) && !e.fromCode && !e.reading && !fixed
}

// poll starts a check of the files, if one is due after a frame of the given length.
func (l *Library) poll(seconds float32) {
	w := &l.watch
	if !w.on || w.polling {
		return
	}
	w.waited += seconds
	if w.waited < pollSeconds {
		return
	}
	w.waited = 0

	var checks []fileCheck
	for _, e := range l.entries {
		if e.watched(len(l.files.mounts)) {
			checks = append(checks, fileCheck{entry: e, generation: e.generation.Load()})
		}
	}
	if len(checks) > 0 {
		l.checkLater(checks)
	}
}

// fileCheck is one asset's part in a poll.
type fileCheck struct {
	*entry
	generation uint64     // the entry's generation when the poll began
	found      stamp.File // the file's stamp now, to compare with entry.source.stamp, its stamp when it was read
}

// checkLater finds the files' stamps in the background, and then compares them with those that were read.
func (l *Library) checkLater(checks []fileCheck) {
	l.watch.polling = true
	f := l.files
	// The outer function runs on a worker. The function that it returns runs later, on the app's goroutine.
	l.workers.add(watchLabels, func() func() {
		for i := range checks {
			checks[i].found = f.stamp(checks[i].name)
		}
		return func() {
			l.watch.polling = false
			for _, c := range checks {
				if l.watch.on && c.entry.generation.Load() == c.generation {
					l.reloadIfSettled(c.entry, c.found)
				}
			}
		}
	})
}

// reloadIfSettled reloads e once two polls in a row have found the same new stamp, so that a file is not read
// while it is being written.
func (l *Library) reloadIfSettled(e *entry, found stamp.File) {
	switch {
	case found.Equal(e.source.stamp):
		e.pendingStamp = nil
		// A file that was very new when it was read may have been written again with no change to its stamp.
		if !e.source.recheck.IsZero() && time.Now().After(e.source.recheck) {
			l.loadLater(e)
		}
	case e.pendingStamp != nil && found.Equal(*e.pendingStamp):
		l.loadLater(e)
	default:
		e.pendingStamp = &found
	}
}
