// Package dist is `colonnade dist`: it builds games for players, and packs each with its notices in an archive.
//
// All that can be checked quickly is checked first, for every game and system, since the builds take minutes.
// A desktop game gets SDL linked in, which is built once from its source and kept in the user's cache folder.
package dist

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Options says what to pack. The go command is run in the working folder.
type Options struct {
	Packages []string // the games, as the go command names packages
	Systems  []string // "linux", "windows" or "web"
	Output   string   // the folder for the archives
	Tags     string   // build tags, separated by commas
	With     []string // files and folders to put beside the program, by their paths from the working folder
	SDL      string   // an archive of SDL's source, or its development archive for mingw; if empty, see findSDL

	Results  io.Writer // gets the path of each archive
	Progress io.Writer
}

// job is one archive to make.
type job struct {
	target
	game    game
	notices notices
}

// packing is one call of [Run].
type packing struct {
	Options
	runner
	extras []file // the files of With
}

// Run makes an archive of each game for each system.
func Run(ctx context.Context, o Options) error {
	p := &packing{Options: o, runner: runner{ctx: ctx, progress: o.Progress}}
	jobs, err := p.plan()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(o.Output, 0o777); err != nil {
		return fmt.Errorf("cannot make the folder for the archives: %w", err)
	}

	for i, j := range jobs {
		p.say("[%d/%d] %s for %s", i+1, len(jobs), j.game.name, j.system)
		path, err := p.archive(j)
		if err != nil {
			return fmt.Errorf("%s for %s: %w", j.game.name, j.system, err)
		}
		if _, err := fmt.Fprintln(o.Results, path); err != nil {
			return err
		}
	}
	return nil
}

// plan lists the archives to make, and fails if it can tell that one of them cannot be made.
func (p *packing) plan() (jobs []job, err error) {
	targets, err := targetsOf(p.Systems)
	if err != nil {
		return nil, err
	}
	p.extras, err = readExtras(p.With)
	if err != nil {
		return nil, err
	}
	if p.SDL != "" {
		if _, err := os.Stat(p.SDL); err != nil {
			return nil, fmt.Errorf("-sdl: %w; %s", err, whereToGetSDL)
		}
	}

	for _, t := range targets {
		games, err := p.findGames(t)
		if err != nil {
			return nil, err
		}
		for _, g := range games {
			j, err := p.check(t, g)
			if err != nil {
				return nil, fmt.Errorf("%s for %s: %w", g.name, t.system, err)
			}
			jobs = append(jobs, j)
		}
	}
	return jobs, nil
}

// check makes the job for one archive, if the tools, the assets and the licences are all there.
func (p *packing) check(t target, g game) (job, error) {
	beside := p.With
	if t.system == web { // a page cannot read the files beside it as a program does
		beside = nil
	}
	if err := checkAssets(g, beside); err != nil {
		return job{}, err
	}
	found, err := noticesOf(g)
	if err != nil {
		return job{}, err
	}
	if t.compiler != "" {
		if err := t.checkCompiler(); err != nil {
			return job{}, err
		}
		if err := found.addCRuntime(t); err != nil {
			return job{}, err
		}
	}
	if t.goos == "linux" && g.usesSDL() {
		if err := p.checkLibraries(openGL); err != nil {
			return job{}, err
		}
	}
	return job{target: t, game: g, notices: found}, nil
}

// archive builds a game, packs it, and returns the archive's path.
func (p *packing) archive(j job) (string, error) {
	var sdl sdlBuild
	if j.game.usesSDL() {
		var err error
		sdl, err = p.findSDL(j.target)
		if err != nil {
			return "", err
		}
		if err := j.notices.addSDL(sdl); err != nil {
			return "", err
		}
	}
	files, err := p.build(j, sdl)
	if err != nil {
		return "", err
	}
	files, err = p.contents(j, files)
	if err != nil {
		return "", err
	}
	packed, err := j.pack(files)
	if err != nil {
		return "", err
	}

	path := filepath.Join(p.Output, j.archiveName()+j.extension)
	if err := writeWhole(path, packed); err != nil {
		return "", err
	}
	p.say("  packed %.1f MB", float64(len(packed))/1e6)
	return path, nil
}

// archiveName has no extension.
func (j job) archiveName() string {
	if j.system == web {
		return j.game.name + "-web"
	}
	return j.game.name + "-" + j.goos + "-" + j.goarch
}

// build compiles the game, and returns the files that play it.
func (p *packing) build(j job, sdl sdlBuild) ([]file, error) {
	scratch, err := os.MkdirTemp("", "colonnade")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }() // it is among the system's temporary files

	program := filepath.Join(scratch, "program")
	args := slices.Concat([]string{"build", "-v", "-o", program}, j.buildFlags(p.Tags, j.game.usesSDL()), []string{j.game.ImportPath})
	compile := p.command("go", args...)
	compile.Env = slices.Concat(compile.Environ(), j.env(), sdl.env(j.target))
	if err := p.step("compiling, which takes minutes the first time", compile); err != nil {
		return nil, err
	}
	if j.system == web {
		p.say("  compressing the program")
		return webFiles(j.game, program, scratch)
	}
	content, err := os.ReadFile(program)
	return []file{{name: j.game.name + j.suffix, mode: 0o755, content: content}}, err
}

// contents adds the rest of an archive's files to the game's. Those for a desktop are in one folder, so that
// unpacking makes no litter. Those for the web are at the top, where itch.io looks for index.html.
func (p *packing) contents(j job, files []file) ([]file, error) {
	folder := ""
	if j.system != web {
		folder = j.archiveName() + "/"
		if !hasFile(p.extras, "README.txt") {
			files = append(files, file{name: "README.txt", mode: 0o644, content: j.readme()})
		}
	}
	files = append(files, file{name: "NOTICES.txt", mode: 0o644, content: j.notices.text()})

	for _, extra := range p.extras {
		top, _, _ := strings.Cut(extra.name, "/")
		if hasFile(files, top) {
			return nil, fmt.Errorf("-with: the archive already has a file %s; rename yours", top)
		}
	}
	files = append(files, p.extras...)
	for i := range files {
		files[i].name = folder + files[i].name
	}
	return files, nil
}

// hasFile ignores case, as the disk that an archive is unpacked on may.
func hasFile(files []file, name string) bool {
	return slices.ContainsFunc(files, func(f file) bool { return strings.EqualFold(f.name, name) })
}

func (j job) readme() []byte {
	const format = "Run %s to play; -help lists its flags. It needs %s.\nNOTICES.txt has the licences of the libraries in it.\n"
	return fmt.Appendf(nil, format, j.game.name+j.suffix, j.needs)
}

// writeWhole replaces a file by renaming, so that a full disk, or another run at the same time, leaves a whole archive.
func writeWhole(path string, content []byte) error {
	scratch, err := os.MkdirTemp(filepath.Dir(path), ".partial") // and not CreateTemp, whose file only its owner could read
	if err != nil {
		return err
	}
	partial := filepath.Join(scratch, filepath.Base(path))
	err = os.WriteFile(partial, content, 0o666)
	if err == nil {
		err = os.Rename(partial, path)
	}
	return errors.Join(err, os.RemoveAll(scratch))
}
