package datafile

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"strings"
	"time"

	"github.com/colonnade-engine/colonnade/engine/internal/stamp"
)

// This file keeps each file's latest version up to date with the disk. A poll compares the stamps (sizes, times and
// other metadata) of all that the file's format opened. Polls and the reading that follows run in the background.

const (
	pollPeriod = 250 * time.Millisecond
	keeping    = "; keeping the last good version"
)

// diskState is what is known of a file's source on the disk. Its maps are never changed, so a poll may share them.
type diskState struct {
	assets  fs.FS                 // the mounts that it was read from
	stamps  map[string]stamp.File // when it was read
	pending map[string]stamp.File // other stamps that the latest poll found; reading waits for the next poll to agree
	recheck time.Time             // see stamp.File.Recheck
}

// reading is the outcome of reading a file from the disk.
type reading struct {
	disk   diskState
	source *source
	value  any
	id     Version
	err    error
}

// readDisk reads a file. It may run on any goroutine.
func readDisk(assets fs.FS, format *Format, path string) *reading {
	now := time.Now()
	c := &capture{assets: assets, files: sourceFiles{}, stamps: map[string]stamp.File{}}
	r := &reading{disk: diskState{assets: assets, stamps: c.stamps}}
	r.value, r.id, r.err = parse(format, c, path)
	r.source = c.source()
	if r.value == nil && r.err == nil {
		r.err = fmt.Errorf("the format %q gave no value", format.Name)
	}
	if r.err != nil && !strings.Contains(r.err.Error(), path) {
		r.err = fmt.Errorf("%s: %w", path, r.err)
	}
	for _, s := range c.stamps {
		if at := s.Recheck(now); at.After(r.disk.recheck) {
			r.disk.recheck = at
		}
	}
	return r
}

// accept makes a reading the file's latest version, unless the one before is better. It notes the reading's error in
// the file, and reports whether that differs from the one before.
func (s *Store) accept(f *file, r *reading) (newProblem bool) {
	f.disk = r.disk
	edit := f.latest != nil && r.id != f.latest.id
	usable := r.err == nil || f.faulty && r.value != nil // a value that comes with an error replaces only another such
	if edit && usable && len(r.source.pack()) > MaxPacked {
		usable = false
		r.err = fmt.Errorf("%s: an edit may take at most %d MiB compressed, so restart the game to use this one", f.path, MaxPacked>>20)
	}
	if f.latest == nil || usable {
		f.latest = s.remember(f, r.id, r.source)
		f.faulty = r.err != nil
		s.keepValue(f.latest, r.value)
	}

	before := f.problem
	f.problem = r.err
	if !usable && (edit || !f.faulty) {
		f.problem = fmt.Errorf("%w%s", r.err, keeping)
	}
	return r.err != nil && (before == nil || strings.TrimSuffix(before.Error(), keeping) != r.err.Error())
}

// read reads a file at once, and has a new error reported.
func (s *Store) read(f *file) { s.take(f, readDisk(s.assets.Files(), s.formats[f.format], f.path)) }

func (s *Store) take(f *file, r *reading) {
	if s.accept(f, r) {
		s.noteProblem(f.problem)
	}
}

// Reload reads again every file that has been read, and returns their errors.
func (s *Store) Reload() (err error) {
	s.watcher.wait()
	for _, f := range s.files {
		if f.latest != nil {
			s.accept(f, readDisk(s.assets.Files(), s.formats[f.format], f.path))
			err = errors.Join(err, f.problem)
		}
	}
	return err
}

type watcher struct {
	assets   fs.FS // the mounts at the latest call of refresh
	polledAt time.Time
	results  chan []poll // nil unless a poll is running
}

// poll is one file's part in a check of the disk.
type poll struct {
	file    *file
	format  *Format
	disk    diskState
	reading *reading // nil unless the file has been read again
}

// wait drops the results of a running poll, once it has ended.
func (w *watcher) wait() {
	if w.results != nil {
		<-w.results
		w.results = nil
	}
}

// refresh takes in what has changed on the disk, and starts a poll if one is due.
func (s *Store) refresh() {
	w := &s.watcher
	if assets := s.assets.Files(); assets != w.assets {
		w.assets = assets
		s.readNewMounts()
	}
	select {
	case polls := <-w.results:
		w.results = nil
		s.finish(polls)
	default:
	}
	if w.results == nil && s.assets.Watching() && time.Since(w.polledAt) >= pollPeriod {
		s.startPoll()
	}
}

// readNewMounts reads again the files that were read before the latest mount.
func (s *Store) readNewMounts() {
	s.watcher.wait()
	for _, f := range s.files {
		if f.latest != nil && f.disk.assets != s.watcher.assets {
			s.read(f)
		}
	}
}

func (s *Store) startPoll() {
	var polls []poll
	for _, f := range s.files {
		if f.latest != nil {
			polls = append(polls, poll{file: f, format: s.formats[f.format], disk: f.disk})
		}
	}
	results := make(chan []poll, 1)
	s.watcher.results = results
	s.watcher.polledAt = time.Now()
	go func() {
		for i := range polls {
			polls[i].run()
		}
		results <- polls
	}()
}

// run reads the file again once two polls in a row have found the same new stamps, so that it is not read while it is
// being written.
func (p *poll) run() {
	found := p.disk.look()
	unchanged := maps.EqualFunc(found, p.disk.stamps, stamp.File.Equal)
	settled := !unchanged && maps.EqualFunc(found, p.disk.pending, stamp.File.Equal)
	doubtful := unchanged && !p.disk.recheck.IsZero() && time.Now().After(p.disk.recheck)
	p.disk.pending = found
	if !settled && !doubtful {
		return
	}

	r := readDisk(p.disk.assets, p.format, p.file.path)
	if maps.EqualFunc(r.disk.look(), r.disk.stamps, stamp.File.Equal) { // or else it was written meanwhile
		r.source.pack()
		p.reading = r
	}
}

// look returns the present stamps of the files that were read.
func (d *diskState) look() map[string]stamp.File {
	found := make(map[string]stamp.File, len(d.stamps))
	for name := range d.stamps {
		info, _ := fs.Stat(d.assets, name) // nil for a file that is missing
		found[name] = stamp.File{FileInfo: info}
	}
	return found
}

func (s *Store) finish(polls []poll) {
	for _, p := range polls {
		p.file.disk = p.disk
		if p.reading != nil {
			s.take(p.file, p.reading)
		}
	}
}
