package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"strings"

	"github.com/colonnade-engine/colonnade/games/internal/gobuild"
)

var warmCommand = command{
	name:      "warm",
	arguments: "[FLAGS] [PACKAGES]",
	summary:   "Compile what a game imports, sooner than a first go build would",
	declare:   declareWarm,
}

func declareWarm(flags *flag.FlagSet) action {
	var builder gobuild.Builder
	flags.StringVar(&builder.Tags, "tags", "", "a `list` of build tags")

	return func(ctx context.Context, packages []string, _, stderr io.Writer) error {
		for _, name := range packages {
			if strings.HasPrefix(name, "-") {
				return usageError{fmt.Errorf("put %s before the packages", name)}
			}
		}
		builder.Progress = stderr
		return builder.Prepare(ctx, packages...)
	}
}
