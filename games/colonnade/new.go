package main

import (
	"context"
	"errors"
	"flag"
	"io"

	"github.com/colonnade-engine/colonnade/games/internal/newgame"
)

var newCommand = command{
	name:      "new",
	arguments: "FOLDER",
	summary:   "Start a game of your own, in a new module",
	declare:   func(*flag.FlagSet) action { return runNew },
}

func runNew(_ context.Context, args []string, stdout, _ io.Writer) error {
	if len(args) != 1 || args[0] == "" {
		return usageError{errors.New("name one folder for the game, as in: make new DIR=../mygame, or: colonnade new ../mygame")}
	}
	return newgame.Run(args[0], stdout)
}
