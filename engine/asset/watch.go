package asset

import "time"

// pollSeconds is the time between looks at the files.
const pollSeconds = 0.25

// watch polls, because an fs.FS cannot notify.
type watch struct {
	on, polling bool
	waited      float32
}

// Watch turns reloading on or off. While it is on, the library looks in the background at the
// files of loaded and failed assets four times a second, and reads one again when it has changed
// and then stayed the same until the next look. A broken or missing new version is reported, and
// the last good one is kept. It costs nothing if all files are embedded.
func (l *Library) Watch(on bool) { l.watch.on = on }

func (e *entry) watched(mounts int) bool {
	// An embedded file has no time and cannot change, but one in another mount may come to hide it.
	fixed := mounts == 1 && e.source.stamp.FileInfo != nil && e.source.stamp.ModTime().IsZero()
	return (e.state == Ready || e.state == Failed) && !e.made && !e.busy && !fixed
}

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
	var looks []look
	for _, e := range l.entries {
		if e.watched(len(l.files.mounts)) {
			looks = append(looks, look{entry: e, ticket: e.ticket.Load()})
		}
	}
	if len(looks) > 0 {
		l.lookLater(looks)
	}
}

// look is one asset's part in a poll.
type look struct {
	*entry
	ticket uint64
	found  stamp
}

func (l *Library) lookLater(looks []look) {
	l.watch.polling = true
	f := l.files
	l.workers.add(watchLabels, func() func() {
		for i := range looks {
			looks[i].found = f.stamp(looks[i].name)
		}
		return func() {
			l.watch.polling = false
			for _, k := range looks {
				if l.watch.on && k.entry.ticket.Load() == k.ticket {
					l.compare(k.entry, k.found)
				}
			}
		}
	})
}

func (l *Library) compare(e *entry, found stamp) {
	switch {
	case found.equal(e.source.stamp):
		e.sighted = nil
		if !e.source.recheck.IsZero() && time.Now().After(e.source.recheck) {
			l.loadLater(e)
		}
	case e.sighted != nil && found.equal(*e.sighted):
		l.loadLater(e)
	default:
		e.sighted = &found
	}
}
