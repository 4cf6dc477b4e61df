// Package newgame is `colonnade new`: it copies games/starter into a module of its own, which depends on the engine.
package newgame

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

// Run makes the game in a folder, and tells out how to start it.
func Run(folder string, out io.Writer) error {
	folder, err := absolute(folder)
	if err != nil {
		return err
	}
	if err := checkVacant(folder); err != nil {
		return err
	}
	engine, err := findEngine()
	if err != nil {
		return err
	}

	name := nameOf(filepath.Base(folder))
	files, err := filesOf(engine, name)
	if err != nil {
		return err
	}
	if err := write(folder, files); err != nil {
		return err
	}
	const format = "Made the game %s. Its rules are in rules.go, and its looks in main.go.\n\n  cd %s\n  %s\n  go tool colonnade dist\n"
	_, err = fmt.Fprintf(out, format, name, shellWord(folder), firstCommands(runtime.GOOS))
	return err
}

// absolute makes a path absolute. It also expands a tilde, which most shells leave alone after DIR=.
func absolute(folder string) (string, error) {
	if rest, ok := strings.CutPrefix(folder, "~/"); ok {
		home, err := os.UserHomeDir()
		return filepath.Join(home, rest), err
	}
	return filepath.Abs(folder)
}

// checkVacant fails unless the folder is new or empty.
func checkVacant(folder string) error {
	info, err := os.Stat(folder)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return err
	case !info.IsDir():
		return fmt.Errorf("%s is a file; choose a new folder or an empty one", folder)
	}
	entries, err := os.ReadDir(folder)
	for _, entry := range entries {
		if entry.Name() != ".git" { // an empty repository is a good place for a game
			return fmt.Errorf("%s is not empty; choose a new folder or an empty one", folder)
		}
	}
	return err
}

// write writes the files, by name. If one fails it leaves none, so that the command can be repeated.
func write(folder string, files map[string][]byte) error {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(folder, name), content, 0o666); err != nil {
			for name := range files {
				_ = os.Remove(filepath.Join(folder, name)) // some are not there yet
			}
			return err
		}
	}
	return nil
}

// shellWord quotes a text for a shell, if it needs that.
func shellWord(text string) string {
	if strings.Trim(strings.ToLower(text), "abcdefghijklmnopqrstuvwxyz0123456789/._-") == "" {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
