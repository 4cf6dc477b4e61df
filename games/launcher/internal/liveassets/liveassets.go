// Package liveassets finds the source folder of a game's embedded assets, so that a game in development reads and
// watches the files there.
//
// A program holds the full paths of its Go files, unless it was built with -trimpath, as a release is. The search starts
// from those paths alone, and never from the working folder or the program's own. It accepts only a package whose
// embed directive covers the embedded files.
package liveassets

import (
	"embed"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
)

// maxSearched limits the files and folders that are visited in search of another package of the game's module.
const maxSearched = 20_000

// Choose returns the files to mount in place of assets, and the folder that they are read from. That is assets itself
// and "", unless they are embedded and their source is at hand. gameFunction is any function of the game.
func Choose(assets fs.FS, gameFunction any) (files fs.FS, folder string) {
	return choose(assets, sourceFiles(gameFunction))
}

// choose is Choose, given the paths that some of the game's Go files had when it was built.
func choose(assets fs.FS, sources []string) (fs.FS, string) {
	prefix, ok := embeddedPrefix(assets)
	if !ok {
		return assets, ""
	}
	var folders []string
	for _, source := range sources {
		if inDevelopment(source) && !slices.Contains(folders, filepath.Dir(source)) {
			folders = append(folders, filepath.Dir(source))
		}
	}
	if len(folders) == 0 {
		return assets, ""
	}

	sizes := sizesOf(assets, prefix)
	best, _ := bestMatch(folders, sizes) // of equals, the nearest caller's
	if best == nil {
		var tied bool
		best, tied = bestMatch(packagesOf(folders[0]), sizes)
		if best == nil || tied {
			return assets, ""
		}
	}
	best.prefix = prefix
	return best, filepath.Join(best.folder, filepath.FromSlash(prefix))
}

// sourceFiles returns the Go files of a function, and of the callers from outside the launcher and Go's own library.
func sourceFiles(function any) []string {
	files := []string{fileOf(function)}

	callers := make([]uintptr, 16)
	frames := runtime.CallersFrames(callers[:runtime.Callers(1, callers)])
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		files = append(files, frame.File)
	}

	own := fileOf(fileOf) // this file, which is two folders below the launcher's
	launcher := path.Dir(path.Dir(path.Dir(own)))
	goSource := path.Dir(path.Dir(fileOf(runtime.Callers))) + "/"
	return slices.DeleteFunc(files, func(file string) bool {
		inLauncher := file == own || path.Dir(file) == launcher && !strings.HasSuffix(file, "_test.go")
		return inLauncher || strings.HasPrefix(file, goSource)
	})
}

// fileOf returns the path that a function's Go file had when it was compiled.
func fileOf(function any) string {
	entry := reflect.ValueOf(function).Pointer()
	file, _ := runtime.FuncForPC(entry).FileLine(entry)
	return file
}

// inDevelopment reports whether a Go file is still where it was compiled, and that is not the module cache.
func inDevelopment(source string) bool {
	if !filepath.IsAbs(source) {
		return false
	}
	for element := range strings.SplitSeq(filepath.ToSlash(source), "/") {
		if _, version, _ := strings.Cut(element, "@v"); strings.Count(version, ".") >= 2 {
			return false
		}
	}
	info, err := os.Stat(source)
	return err == nil && info.Mode().IsRegular()
}

// embeddedPrefix reports whether assets is an embed.FS or an fs.Sub of one, and returns the folder that Sub has removed.
// Any other file system may change what it wraps, so the disk cannot stand in for it.
func embeddedPrefix(assets fs.FS) (prefix string, ok bool) {
	v := reflect.Indirect(reflect.ValueOf(assets))
	prefix = "."
	// Package fs has no way to undo Sub. Should its private fields change, a test fails, and the assets stay embedded.
	if v.IsValid() && v.Type().PkgPath() == "io/fs" && v.Kind() == reflect.Struct {
		dir := v.FieldByName("dir")
		inner := v.FieldByName("fsys")
		if dir.Kind() != reflect.String || inner.Kind() != reflect.Interface {
			return "", false
		}
		prefix = dir.String()
		v = reflect.Indirect(inner.Elem())
	}
	return prefix, v.IsValid() && v.Type() == reflect.TypeFor[embed.FS]()
}

// sizesOf returns the size of each embedded file, by its path in its package's folder.
func sizesOf(assets fs.FS, prefix string) map[string]int64 {
	sizes := map[string]int64{}
	// The only error is a prefix that is not embedded. There are no files then.
	_ = fs.WalkDir(assets, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		info, err := entry.Info()
		if err == nil {
			sizes[path.Join(prefix, name)] = info.Size()
		}
		return err
	})
	return sizes
}

// bestMatch returns the directive, among those of some packages, whose files are most like the embedded ones, or nil.
// tied reports whether another package's are as alike.
func bestMatch(folders []string, sizes map[string]int64) (best *files, tied bool) {
	bestScore := 0
	for _, folder := range folders {
		for _, patterns := range directivesIn(folder) {
			candidate := &files{folder: folder, prefix: ".", patterns: patterns}
			switch score := candidate.likeness(sizes); {
			case score > bestScore:
				best = candidate
				bestScore = score
				tied = false
			case score > 0 && score == bestScore && folder != best.folder:
				tied = true
			}
		}
	}
	return best, tied
}

// likeness is 0 unless the directive covers all the embedded files, and at least half of them are on the disk. It grows
// with the number that are there, and that have their embedded sizes.
func (f *files) likeness(sizes map[string]int64) int {
	present := 0
	unchanged := 0
	for name, size := range sizes {
		if !f.patterns.embed(name) {
			return 0
		}
		if info, err := f.Stat(name); err == nil {
			present++
			if info.Size() == size {
				unchanged++
			}
		}
	}
	if 2*present < len(sizes) {
		return 0
	}
	return present + unchanged
}

// packagesOf returns the folders that have Go files, in the module that holds a folder.
func packagesOf(folder string) (folders []string) {
	for !isModule(folder) {
		if folder == filepath.Dir(folder) {
			return nil
		}
		folder = filepath.Dir(folder)
	}

	left := maxSearched
	// A folder that cannot be listed only hides its own packages. The separator makes the walk follow a linked root.
	root := folder + string(filepath.Separator)
	_ = filepath.WalkDir(root, func(name string, entry fs.DirEntry, _ error) error {
		left--
		switch {
		case left == 0 || entry == nil:
			return fs.SkipAll
		case entry.IsDir() && name != root && (hidden(entry.Name()) || entry.Name() == "testdata" || isModule(name)):
			return fs.SkipDir
		case filepath.Ext(name) == ".go":
			folders = append(folders, filepath.Dir(name))
		}
		return nil
	})
	slices.Sort(folders)
	return slices.Compact(folders)
}

func isModule(folder string) bool {
	_, err := os.Stat(filepath.Join(folder, "go.mod"))
	return err == nil
}
