package dist

import (
	"encoding/json"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
)

const (
	engineModule = "github.com/colonnade-engine/colonnade"
	sdlPackage   = "github.com/veandco/go-sdl2/sdl"
)

// pkg is what go list says of a package.
type pkg struct {
	ImportPath, Name, Dir string
	Standard, DepOnly     bool
	Deps                  []string
	GoFiles, CgoFiles     []string
	EmbedFiles            []string // from Dir, with slashes
	Module                struct {
		Path, Version string
		Main          bool // it is the module of the working folder, or in its workspace
	}
}

// game is a program, as it is built for one target.
type game struct {
	pkg
	name   string // of the program and its archives
	linked []pkg  // the program's own package, and all that it imports
}

func (g game) usesSDL() bool { return slices.Contains(g.Deps, sdlPackage) }

// findGames asks the go command for the programs among the packages.
func (p *packing) findGames(t target) (games []game, err error) {
	packages, err := p.list(t)
	if err != nil {
		return nil, fmt.Errorf("cannot find the game for %s; run this in its folder, or name its package: %w", t.system, err)
	}
	for _, program := range packages {
		if program.DepOnly || program.Name != "main" {
			continue
		}
		if program.ImportPath == "command-line-arguments" { // the go command's name for a list of source files
			return nil, fmt.Errorf("name the game's folder, and not its files: %s", program.Dir)
		}
		g := game{pkg: program, name: programName(program.ImportPath)}
		if slices.ContainsFunc(games, func(other game) bool { return other.name == g.name }) {
			return nil, fmt.Errorf("two games are called %s; pack them one at a time, each with its own -o", g.name)
		}
		for _, other := range packages {
			if other.ImportPath == program.ImportPath || slices.Contains(program.Deps, other.ImportPath) {
				g.linked = append(g.linked, other)
			}
		}
		games = append(games, g)
	}
	if games == nil {
		return nil, fmt.Errorf("there is no program in %s; name the folder of the game's package main", strings.Join(p.Packages, " "))
	}
	return games, nil
}

// list returns the packages that the user named, and all that they import.
func (p *packing) list(t target) (packages []pkg, err error) {
	const fields = "-json=ImportPath,Name,Dir,Standard,DepOnly,Deps,GoFiles,CgoFiles,EmbedFiles,Module"
	cmd := p.command("go", slices.Concat([]string{"list", "-deps", fields}, t.buildFlags(p.Tags, false), []string{"--"}, p.Packages)...)
	cmd.Env = append(cmd.Environ(), t.env()...)
	out, err := p.output(cmd)
	if err != nil {
		return nil, err
	}
	decoder := json.NewDecoder(strings.NewReader(out))
	for decoder.More() {
		var next pkg
		if err := decoder.Decode(&next); err != nil {
			return nil, err
		}
		packages = append(packages, next)
	}
	return packages, nil
}

var majorVersion = regexp.MustCompile(`/v([2-9]|[1-9][0-9]+)$`)

// programName names a program as go build does.
func programName(importPath string) string {
	return path.Base(majorVersion.ReplaceAllString(importPath, ""))
}
