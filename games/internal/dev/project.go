package dev

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// This file asks the go command what a game's source consists of.

const launcherPath = "github.com/colonnade-engine/colonnade/games/launcher"

// project is a game's source, as far as the user can edit it.
type project struct {
	targets  []listedPackage // those that the user has named, which should be one
	packages []listedPackage // of the local modules, that the game is built from
	roots    []string        // the folders of the local modules: the main ones, and those that replace another
	workFile string          // the go.work that is in use, or ""

	hasLauncher bool
}

// listedPackage has the fields of go list that listedFields names.
type listedPackage struct {
	ImportPath, Name, Dir string
	DepOnly, Incomplete   bool
	EmbedPatterns         []string
	Module                *listedModule
	Error                 *struct{ Err string }
}

const listedFields = "ImportPath,Name,Dir,DepOnly,Incomplete,EmbedPatterns,Module,Error"

type listedModule struct {
	Dir, Version string
	Main         bool
	Replace      *listedModule
}

// isLocal reports whether a module is outside the module cache and the vendor folder. The standard library's is nil.
func (m *listedModule) isLocal() bool {
	return m != nil && m.Dir != "" && (m.Main || m.Replace != nil && m.Replace.Version == "")
}

// list finds the game's source. It tolerates mistakes in Go files, but not in a go.mod.
func (s *session) list(ctx context.Context) (*project, error) {
	var packages, settings []byte
	err := s.confined("list", func(confine func(*exec.Cmd)) (err error) {
		packages, err = s.askGo(ctx, confine, s.listArguments()...)
		if err == nil {
			settings, err = s.askGo(ctx, confine, "env", "GOWORK")
		}
		return err
	})
	if err != nil {
		return nil, err
	}

	found := &project{}
	if workFile := strings.TrimSpace(string(settings)); filepath.IsAbs(workFile) { // it may also be "off"
		found.workFile = workFile
	}
	for decoder := json.NewDecoder(bytes.NewReader(packages)); decoder.More(); {
		var next listedPackage
		if err := decoder.Decode(&next); err != nil {
			return nil, fmt.Errorf("read go list: %w", err)
		}
		found.add(next)
	}
	return found, nil
}

func (s *session) listArguments() []string {
	args := []string{"list", "-e", "-deps", "-buildvcs=false", "-json=" + listedFields}
	if s.Tags != "" { // an empty list would replace that of GOFLAGS
		args = append(args, "-tags="+s.Tags)
	}
	return append(args, "--", s.Package)
}

func (s *session) askGo(ctx context.Context, confine func(*exec.Cmd), args ...string) ([]byte, error) {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir = s.Dir
	confine(cmd)
	out, err := cmd.Output()
	if failure, ok := errors.AsType[*exec.ExitError](err); ok && len(failure.Stderr) > 0 {
		return nil, errors.New(strings.TrimSpace(string(failure.Stderr)))
	}
	return out, err
}

func (p *project) add(listed listedPackage) {
	if !listed.DepOnly {
		p.targets = append(p.targets, listed)
	}
	if listed.ImportPath == launcherPath {
		p.hasLauncher = true
	}
	if !listed.Module.isLocal() {
		return
	}
	p.packages = append(p.packages, listed)
	p.roots = slices.DeleteFunc(p.roots, func(root string) bool { return root == listed.Module.Dir })
	p.roots = slices.Insert(p.roots, 0, listed.Module.Dir) // the game's own package is listed last, so its module comes first
}

// check refuses what cannot be a game. It lets a package with mistakes pass, since the build describes those.
func (p *project) check() error {
	if len(p.targets) != 1 {
		return fmt.Errorf("dev runs one package, and that names %d", len(p.targets))
	}
	target := p.targets[0]
	switch {
	case target.Error != nil && !target.Module.isLocal():
		return fmt.Errorf("%s; run dev in a game's folder, or name its package", target.Error.Err)
	case !target.Module.isLocal():
		return fmt.Errorf("%s is in no module that can be edited here; name the folder of a game", target.ImportPath)
	case target.Name != "" && target.Name != "main":
		return fmt.Errorf("%s is not a main package; name the one that calls the launcher", target.ImportPath)
	case !target.Incomplete && !p.hasLauncher:
		return fmt.Errorf("%s does not use the launcher, which carries the world over; call launcher.Main or launcher.Play", target.ImportPath)
	}
	return nil
}

// programName returns what go build would call the program, as a list of processes shows it.
func (p *project) programName() string {
	if len(p.targets) == 0 {
		return "game"
	}
	return path.Base(cmp.Or(p.targets[0].ImportPath, "game"))
}
