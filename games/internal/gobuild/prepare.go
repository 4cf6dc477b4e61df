package gobuild

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"
)

// listed is what go list says of a package.
type listed struct {
	ImportPath, Name string
	Stale            bool // it is not in the build cache
	CgoFiles         []string
}

// urgency is high for a package that takes long by itself. If it began last, the other cores would wait for it.
func (p listed) urgency() int {
	if p.ImportPath == "modernc.org/sqlite/lib" { // the longest compilation of all
		return math.MaxInt
	}
	return len(p.CgoFiles)
}

// Prepare compiles the packages and all that they import, but no main package. It is silent unless that takes a while.
// A mistake in the source gives an [*Error].
func (b *Builder) Prepare(ctx context.Context, packages ...string) error {
	if err := b.readSettings(ctx); err != nil {
		return err
	}
	stale, err := b.listStale(ctx, packages)
	if err != nil || len(stale) == 0 {
		return err
	}

	if b.compile(ctx, stale) == nil {
		return nil
	}
	// The cause is buried among the commands that were printed. A plain build repeats only what failed, and says only that.
	_, err = run(ctx, b.command(ctx, "build", stale...))
	return err
}

// listStale returns the import paths of the packages to compile, in the order in which to begin them.
func (b *Builder) listStale(ctx context.Context, packages []string) ([]string, error) {
	// Without EmbedFiles, go list does not look for those files, and so takes every package that has some for stale.
	args := append([]string{"-deps", "-json=ImportPath,Name,Stale,CgoFiles,EmbedFiles", "--"}, packages...)
	out, err := run(ctx, b.command(ctx, "list", args...))
	if err != nil {
		return nil, err
	}
	var stale []listed
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		var next listed
		if err := decoder.Decode(&next); err != nil {
			return nil, fmt.Errorf("read go list: %w", err)
		}
		// A space marks a variant for one program's profile-guided optimisation, which cannot be asked for by name.
		if next.Stale && next.Name != "main" && !strings.Contains(next.ImportPath, " ") {
			stale = append(stale, next)
		}
	}

	// The go command prefers the packages that are named first.
	slices.SortStableFunc(stale, func(a, b listed) int { return cmp.Compare(b.urgency(), a.urgency()) })
	paths := make([]string, len(stale))
	for i, p := range stale {
		paths[i] = p.ImportPath
	}
	return paths, nil
}

// compile builds the packages, and shows how far it has come.
func (b *Builder) compile(ctx context.Context, packages []string) error {
	// -x is the only flag with which the go command says that it has begun a package's C, or has finished a package.
	cmd := b.command(ctx, "build", append([]string{"-json", "-x"}, packages...)...)
	removeScript := b.settings.wrapPkgConfig(cmd)
	defer removeScript()

	events, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	newProgress(b.Progress, packages).follow(events)
	return cmd.Wait()
}
