package dev

import (
	"cmp"
	"context"
	"crypto/sha256"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"sync"
	"time"

	"github.com/colonnade-engine/colonnade/games/internal/dev/internal/process"
)

// This file builds the game in the background.

// build is one that is running.
type build struct {
	cancel context.CancelFunc
	result chan buildResult
}

// finished delivers the result. For a nil build it never does.
func (b *build) finished() <-chan buildResult {
	if b == nil {
		return nil
	}
	return b.result
}

type buildResult struct {
	program program  // zero after an error
	project *project // what the source now consists of; nil if that is not known
	took    time.Duration
	err     error
}

// program is a game's executable file. Each has a folder of its own, since Windows cannot replace one that is running.
type program struct {
	path   string
	digest string
}

func (p program) remove() {
	if p.path != "" {
		removeQuietly(filepath.Dir(p.path))
	}
}

func (s *session) startBuild(ctx context.Context) {
	ctx, cancel := context.WithCancel(ctx)
	started := &build{cancel: cancel, result: make(chan buildResult, 1)}
	s.build = started
	s.settled = nil
	if s.headers.update(s.edited) {
		s.mustList = true
	}
	clear(s.edited)
	known := s.watcher.project
	mustList := s.mustList
	go func() {
		defer cancel()
		started.result <- s.runBuild(ctx, known, mustList)
	}()
}

// runBuild runs on its own goroutine. Of the session, it uses only the options, the folder and the builder.
func (s *session) runBuild(ctx context.Context, known *project, mustList bool) (result buildResult) {
	start := time.Now()
	// An edit may have brought new modules or embedded files. If listing them fails, so does the build, which says why.
	var listing sync.WaitGroup
	found := known
	if mustList {
		listing.Go(func() { found, _ = s.list(ctx) })
	}
	result.program, result.err = s.compile(ctx, known.programName())
	listing.Wait()

	result.project = found
	if found != nil {
		result.err = cmp.Or(result.err, found.check())
	}
	if result.err != nil {
		result.program.remove()
		result.program = program{}
	}
	result.took = time.Since(start)
	return result
}

// compile builds the program. The caller removes it after an error too.
func (s *session) compile(ctx context.Context, name string) (built program, err error) {
	folder, err := os.MkdirTemp(s.folder.path, "program-")
	if err != nil {
		return program{}, err
	}
	built.path = filepath.Join(folder, name)
	if runtime.GOOS == "windows" {
		built.path += ".exe"
	}

	err = s.confined("build", func(confine func(*exec.Cmd)) error {
		s.builder.Adjust = confine
		return s.builder.Build(ctx, s.Package, built.path)
	})
	if err != nil {
		return built, err
	}
	built.digest, err = digestOf(built.path)
	return built, err
}

// confined calls work, which passes each of its go commands to confine before it starts that. Afterwards nothing is
// left of those commands: neither a compiler nor a temporary file, even if they were killed.
//
// The temporary files of a job always have one path, since the builder remembers it.
func (s *session) confined(job string, work func(confine func(*exec.Cmd)) error) error {
	scratch := filepath.Join(s.folder.path, job)
	if err := os.MkdirAll(scratch, 0o700); err != nil {
		return err
	}
	defer removeQuietly(scratch)
	group, err := process.NewGroup()
	if err != nil {
		return err
	}
	defer group.Kill()

	return work(func(cmd *exec.Cmd) {
		cmd.Env = append(cmd.Environ(), "GOTMPDIR="+scratch, "TMPDIR="+scratch) // the second is for the C compiler
		group.Add(cmd)
	})
}

func digestOf(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }() // it was only read
	digest := sha256.New()
	_, err = io.Copy(digest, file)
	return string(digest.Sum(nil)), err
}
