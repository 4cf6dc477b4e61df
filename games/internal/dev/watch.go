package dev

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/fsnotify/fsnotify"

	"github.com/colonnade-engine/colonnade/games/internal/devproto"
)

// This file watches the source. It watches folders, and not files, since many editors save by renaming a new file.

var (
	// sourceExtensions are those of the files that the go command builds a package from.
	sourceExtensions = strings.Fields(".go .c .h .cc .cpp .cxx .hh .hpp .hxx .m .s .S .sx .syso .pgo")
	moduleFiles      = []string{"go.mod", "go.sum", "go.work", "go.work.sum"}
)

type watcher struct {
	files   *fsnotify.Watcher
	ignored string // the session's folder, which may lie in a module
	project *project
}

func newWatcher(ignored string) (*watcher, error) {
	files, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, fmt.Errorf("cannot watch files: %w", err)
	}
	return &watcher{files: files, ignored: ignored, project: &project{}}, nil
}

func (w *watcher) close() { _ = w.files.Close() } // nothing is lost if that fails

// watch adds the folders of a project. Those of earlier ones stay, since a mistake in an import can hide a whole module.
func (w *watcher) watch(p *project) (err error) {
	before := w.project
	w.project = p
	for _, root := range p.roots {
		if !slices.Contains(before.roots, root) || !slices.EqualFunc(before.packages, p.packages, sameFiles) {
			_, failure := w.addTree(root, nil)
			err = errors.Join(err, failure)
		}
	}
	if p.workFile != "" {
		err = errors.Join(err, w.add(filepath.Dir(p.workFile)))
	}
	for _, listed := range p.packages { // one may be behind a link, which addTree does not follow
		err = errors.Join(err, w.add(listed.Dir))
	}
	return err
}

func sameFiles(a, b listedPackage) bool {
	return a.Dir == b.Dir && slices.Equal(a.EmbedPatterns, b.EmbedPatterns)
}

func (w *watcher) add(folder string) error {
	err := w.files.Add(folder)
	switch {
	case err == nil, errors.Is(err, fs.ErrNotExist), errors.Is(err, fs.ErrPermission): // no build can read those either
		return nil
	case errors.Is(err, syscall.ENOSPC):
		return fmt.Errorf("cannot watch %s: the system's limit is reached; raise fs.inotify.max_user_watches", folder)
	}
	return fmt.Errorf("cannot watch %s: %w", folder, err)
}

// addTree watches a folder and those in it. It reports whether they hold a file that matters, unless that is nil.
func (w *watcher) addTree(root string, matters func(file string) bool) (found bool, err error) {
	// The separator makes the walk follow a root that is a link.
	err = filepath.WalkDir(root+string(filepath.Separator), func(name string, entry fs.DirEntry, unreadable error) error {
		name = filepath.Clean(name)
		switch {
		case unreadable != nil: // it has gone again, or is not the user's
			return fs.SkipDir
		case !entry.IsDir():
			found = found || matters != nil && matters(name)
			return nil
		case w.passesOver(name):
			return fs.SkipDir
		}
		return w.add(name)
	})
	return found, err
}

// passesOver reports whether nothing in a folder can be part of the program.
func (w *watcher) passesOver(folder string) bool {
	name := filepath.Base(folder)
	if folder == w.ignored {
		return true
	}
	if !isHidden(name) && name != "testdata" && name != "node_modules" || slices.Contains(w.project.roots, folder) {
		return false
	}
	return !w.holdsPackage(folder) && !w.embeds(folder, true, devproto.LiveAssets{})
}

// handle reports whether an event calls for a build. It begins to watch new folders.
func (w *watcher) handle(event fsnotify.Event, live func() devproto.LiveAssets) (changed bool, err error) {
	if event.Op == fsnotify.Chmod {
		return false, nil
	}
	name := filepath.Clean(event.Name)
	matters := func(file string) bool {
		// Asking which assets are live reads a file, so that comes last.
		return isSource(file) || w.embeds(file, false, devproto.LiveAssets{}) && w.embeds(file, false, live())
	}

	info, err := os.Lstat(name)
	switch {
	case err != nil:
		return matters(name) || w.holdsPackage(name), nil
	case !info.IsDir():
		return matters(name), nil
	case event.Has(fsnotify.Create) && w.isInModule(name):
		return w.addTree(name, matters) // files may have come before the watch
	}
	return false, nil
}

func (w *watcher) isInModule(name string) bool {
	return slices.ContainsFunc(w.project.roots, func(root string) bool { return isWithin(name, root) })
}

func (w *watcher) holdsPackage(folder string) bool {
	return slices.ContainsFunc(w.project.packages, func(listed listedPackage) bool { return isWithin(listed.Dir, folder) })
}

// isSource reports whether a file is one that the go command may build from. An editor's lock or backup is not.
func isSource(file string) bool {
	name := filepath.Base(file)
	if isHidden(name) || strings.HasSuffix(name, "_test.go") {
		return false
	}
	return slices.Contains(sourceExtensions, filepath.Ext(name)) || slices.Contains(moduleFiles, name)
}

// embeds reports whether the program embeds a file, other than as a live asset. If orBelow is set, name is a folder, and
// it is enough that something in there could be embedded.
func (w *watcher) embeds(name string, orBelow bool, live devproto.LiveAssets) bool {
	for _, listed := range w.project.packages {
		if len(listed.EmbedPatterns) == 0 || !isWithin(name, listed.Dir) {
			continue
		}
		relative, _ := filepath.Rel(listed.Dir, name) // it is within
		elements := strings.Split(filepath.ToSlash(relative), "/")
		mayBeLive := listed.Dir == live.Package && isWithin(name, live.Folder)
		for _, pattern := range listed.EmbedPatterns {
			isLive := mayBeLive && slices.Contains(live.Patterns, pattern)
			if !isLive && embedMatches(pattern, elements, orBelow) {
				return true
			}
		}
	}
	return false
}

// embedMatches applies the rules of go:embed to the elements of a path.
func embedMatches(pattern string, elements []string, orBelow bool) bool {
	pattern, withHidden := strings.CutPrefix(pattern, "all:")
	depth := 0
	for wanted := range strings.SplitSeq(pattern, "/") {
		if depth == len(elements) {
			return orBelow
		}
		if matches, _ := path.Match(wanted, elements[depth]); !matches { // the build reports a malformed pattern
			return false
		}
		depth++
	}
	return withHidden || !slices.ContainsFunc(elements[depth:], isHidden)
}

// isHidden reports whether the go command passes over a name in a folder.
func isHidden(name string) bool { return strings.IndexAny(name, "._") == 0 }

// isWithin reports whether a path is a folder, or is inside it.
func isWithin(name, folder string) bool {
	relative, err := filepath.Rel(folder, name)
	return err == nil && filepath.IsLocal(relative)
}
