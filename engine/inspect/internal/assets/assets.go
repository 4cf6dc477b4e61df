// Package assets lists a game's files for the inspector, and checks the paths that a user types.
//
// A kind is "image", "font", "sound" or "shader".
package assets

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/colonnade-engine/colonnade/engine/asset"
)

const (
	maxVisited   = 100_000 // files and folders in one file system, which is as many as the library searches for a handle
	maxSuggested = 5000    // paths of one kind
)

// kinds gives the kind of a file by its extension. It serves only for suggestions, since the library goes by content.
var kinds = map[string]string{
	".png": "image", ".jpg": "image", ".jpeg": "image", ".gif": "image", ".bmp": "image", ".webp": "image",
	".ttf": "font", ".otf": "font", ".ttc": "font", ".otc": "font",
	".wav": "sound", ".ogg": "sound", ".oga": "sound", ".mp3": "sound", ".flac": "sound",
	".glsl": "shader", ".frag": "shader", ".fs": "shader", ".fsh": "shader", ".shader": "shader",
}

// mountsOf returns the library's file systems one by one, because a folder of [asset.Library.Files] lists only the latest.
func mountsOf(library *asset.Library) []fs.FS {
	return library.Files().(interface{ Mounts() []fs.FS }).Mounts()
}

// List walks the library's file systems on a goroutine of its own, until stop is closed, and then sends the sorted paths of
// each kind. From then on, the handle of any file that it has met knows its path. Hidden files and folders are left out.
func List(library *asset.Library, stop <-chan struct{}) <-chan map[string][]string {
	mounts := mountsOf(library)
	result := make(chan map[string][]string, 1)
	go func() {
		paths := map[string][]string{}
		for _, fsys := range mounts {
			walk(fsys, stop, paths)
		}
		for kind, list := range paths {
			slices.Sort(list)
			list = slices.Compact(list)
			paths[kind] = list[:min(len(list), maxSuggested)]
		}
		result <- paths
	}()
	return result
}

// walk adds the files of one file system to paths.
func walk(fsys fs.FS, stop <-chan struct{}, paths map[string][]string) {
	defer func() { _ = recover() }() // a game's file system that panics when it is listed only hides its files
	left := maxVisited
	_ = fs.WalkDir(fsys, ".", func(file string, entry fs.DirEntry, err error) error {
		select {
		case <-stop:
			return fs.SkipAll
		default:
			left--
		}
		hidden := file != "." && strings.HasPrefix(path.Base(file), ".")
		switch {
		case left < 0:
			return fs.SkipAll
		case err != nil, hidden && entry.IsDir():
			return fs.SkipDir
		case hidden, entry.IsDir():
			return nil
		}
		font := asset.FontAt(file) // making a handle of any kind records the path
		switch kind := kinds[strings.ToLower(path.Ext(file))]; kind {
		case "":
		case "font":
			text, _ := font.MarshalText() // it escapes a bar or a question mark, and cannot fail
			paths[kind] = append(paths[kind], string(text))
		default:
			paths[kind] = append(paths[kind], file)
		}
		return nil
	})
}

// Check returns why the text of a handle names no usable asset of a kind, or nil. If the kind is "", any will do.
// It accepts every path if the library has no file system, as when a game mounts its files only to draw.
func Check(library *asset.Library, kind, text string) error {
	switch kind {
	case "image":
		return check(library, asset.ImageAt(text))
	case "sound":
		return check(library, asset.SoundAt(text))
	case "shader":
		return check(library, asset.ShaderAt(text))
	case "font":
		return checkFont(library, text)
	}

	for _, kind := range []string{"image", "sound", "font", "shader"} {
		if Check(library, kind, text) == nil {
			return nil
		}
	}
	return fmt.Errorf("%q is no image, sound, font or shader of the game", text)
}

// checkFont refuses a list of fonts, or a font with settings. Its handle is the hash of no file's path, so another
// process could not tell from a save or a replay what it means.
func checkFont(library *asset.Library, text string) error {
	var font asset.Font
	if err := font.UnmarshalText([]byte(text)); err != nil {
		return err
	}
	if font != asset.FontAt(font.String()) {
		return errors.New("must be one file; a save can hold a list of fonts, a face or an axis only if the game's code makes it")
	}
	return check(library, font)
}

// check loads an asset, and leaves the library's holds as they were.
func check(library *asset.Library, handle asset.Handle) error {
	mounts := mountsOf(library)
	state := library.State(handle)
	if state == asset.Ready || len(mounts) == 0 {
		return nil
	}
	if err := checkCase(mounts, handle.String()); err != nil {
		return err
	}
	if state == asset.Failed {
		return library.Reload(handle) // the file may have been mended since
	}
	defer library.Release(handle)
	return library.Load(handle)
}

// checkCase refuses a path whose letters' case is not the file's. Windows and macOS would open it, but another process
// finds a handle's file by the hash of its exact path.
func checkCase(mounts []fs.FS, file string) (err error) {
	for _, fsys := range mounts {
		switch spelled := spelling(fsys, file); spelled {
		case file:
			return nil
		case "":
		default:
			err = fmt.Errorf("the file is spelled %q", spelled)
		}
	}
	return err
}

// spelling returns the path that a file system lists for a file, whatever the case of its letters, or "".
func spelling(fsys fs.FS, file string) string {
	spelled := "."
	for name := range strings.SplitSeq(file, "/") {
		entries, _ := fs.ReadDir(fsys, spelled) // what cannot be listed has no other spelling
		i := slices.IndexFunc(entries, func(e fs.DirEntry) bool { return e.Name() == name })
		if i < 0 {
			i = slices.IndexFunc(entries, func(e fs.DirEntry) bool { return strings.EqualFold(e.Name(), name) })
		}
		if i < 0 {
			return ""
		}
		spelled = path.Join(spelled, entries[i].Name())
	}
	return spelled
}
