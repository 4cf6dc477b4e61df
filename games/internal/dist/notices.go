package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// This file collects the text of NOTICES.txt, which goes in each game's archive: the licences of everything that is
// linked into the game.

var licenceFile = regexp.MustCompile(`^(LICEN[CS]E|COPYING|NOTICE|PATENTS)`)

// pkg is what go list says of a package.
type pkg struct {
	ImportPath, Dir string
	Standard        bool
	Module          struct {
		Path, Version, Dir string
		Main               bool
	}
}

// notices returns the licences of all that is linked into a program.
func (t target) notices(program string) (string, error) {
	list, err := t.goCommand("list", "-deps", "-json=ImportPath,Dir,Standard,Module", program)
	if err != nil {
		return "", err
	}

	texts := map[string]string{} // by title
	packages := json.NewDecoder(strings.NewReader(list))
	for packages.More() {
		var p pkg
		if err := packages.Decode(&p); err != nil {
			return "", err
		}
		if err := p.addLicences(texts); err != nil {
			return "", err
		}
	}
	if t.runtimeLicences != nil {
		texts["The mingw-w64 runtime"], err = readMatches(t.runtimeLicences)
		if err != nil {
			return "", err
		}
	}

	var all strings.Builder
	for _, title := range slices.Sorted(maps.Keys(texts)) {
		fmt.Fprintf(&all, "==== %s ====\n\n%s\n\n", title, strings.TrimSpace(texts[title]))
	}
	return all.String(), nil
}

// addLicences adds the licence files in the package's folder, and in each folder above it up to
// the top of its module. It fails if there is none, unless the package is the engine's own.
func (p pkg) addLicences(texts map[string]string) error {
	owner := "Go"
	top := strings.TrimSuffix(p.Dir, "/src/"+p.ImportPath) // GOROOT, for a standard package
	if !p.Standard {
		owner = strings.TrimSpace(p.Module.Path + " " + p.Module.Version)
		top = p.Module.Dir
	}

	found := p.Module.Main
	for folder := p.Dir; top != "" && strings.HasPrefix(folder, top); folder = filepath.Dir(folder) {
		entries, err := os.ReadDir(folder)
		if err != nil {
			return err
		}
		for _, entry := range entries {
			if entry.IsDir() || !licenceFile.MatchString(entry.Name()) {
				continue
			}
			path := filepath.Join(folder, entry.Name())
			text, err := os.ReadFile(path)
			if err != nil {
				return err
			}
			texts[owner+": "+path[len(top)+1:]] = string(text)
			found = true
		}
	}
	if !found {
		return fmt.Errorf("found no licence for %s in %s", p.ImportPath, top)
	}
	return p.addBundled(texts)
}

// addBundled adds the licences of what a package carries from other authors.
func (p pkg) addBundled(texts map[string]string) error {
	switch {
	case p.ImportPath == "github.com/veandco/go-sdl2/sdl":
		// SDL's licence is the comment at the top of its main header.
		header, err := os.ReadFile(filepath.Join(p.Dir, "../_libs/include/SDL2/SDL.h"))
		comment, _, _ := strings.Cut(strings.TrimPrefix(string(header), "/*"), "*/")
		texts["SDL"] = comment
		return err
	case strings.HasPrefix(p.ImportPath, "golang.org/x/image/font/gofont/"):
		readme, err := os.ReadFile(filepath.Join(p.Dir, "../ttfs/README"))
		texts["The Go fonts"] = string(readme)
		return err
	}
	return nil
}

// readMatches joins the files that match any of the patterns. It fails if there is none.
func readMatches(patterns []string) (string, error) {
	var all []byte
	for _, pattern := range patterns {
		paths, _ := filepath.Glob(pattern) // the patterns are valid
		for _, path := range paths {
			text, err := os.ReadFile(path)
			if err != nil {
				return "", err
			}
			all = append(all, text...)
		}
	}
	if all == nil {
		return "", fmt.Errorf("found no licence at any of %s", strings.Join(patterns, ", "))
	}
	return string(all), nil
}
