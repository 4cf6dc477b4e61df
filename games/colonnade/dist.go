package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"strings"

	"github.com/colonnade-engine/colonnade/games/internal/dist"
)

var distCommand = command{
	name:      "dist",
	arguments: "[FLAGS] [PACKAGES]",
	summary:   "Pack a game for players: the one in this folder, or those named",
	declare:   declareDist,
}

func declareDist(flags *flag.FlagSet) action {
	var o dist.Options
	systems := flags.String("systems", strings.Join(dist.DefaultSystems(), ","), "a `list` of linux, windows and web")
	flags.StringVar(&o.Output, "o", "dist", "the `folder` for the archives")
	flags.StringVar(&o.Tags, "tags", "", "a `list` of build tags, such as nonetplay, noinspector and nosqlite")
	flags.StringVar(&o.SDL, "sdl", "", "an `archive` of SDL 2's source, or its development archive for mingw; it is needed only once, and not with apt")
	flags.Func("with", "a file or a folder to put beside the program, by its `path` from here; it may be repeated", func(path string) error {
		o.With = append(o.With, path)
		return nil
	})

	return func(ctx context.Context, packages []string, stdout, stderr io.Writer) error {
		for _, name := range packages {
			if strings.HasPrefix(name, "-") {
				return usageError{fmt.Errorf("put %s before the packages", name)}
			}
		}
		o.Packages = packages
		if len(packages) == 0 {
			o.Packages = []string{"."}
		}
		o.Systems = strings.Fields(strings.ReplaceAll(*systems, ",", " "))
		o.Results = stdout
		o.Progress = stderr
		return dist.Run(ctx, o)
	}
}
