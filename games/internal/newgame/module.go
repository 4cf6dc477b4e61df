package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

// This file makes the contents of a new game's module: its name, its go.mod, and copies of the starter game's files.
// clone is the path of the user's clone of the engine, on which the module depends.

var (
	word = regexp.MustCompile(`[a-z0-9]+`)
	// reserved matches the names that the go command refuses at the end of a module's path, or treats specially.
	reserved = regexp.MustCompile(`^(v[0-9]+|con|prn|aux|nul|com[0-9]|lpt[0-9]|vendor|internal|testdata)$`)
)

// nameOf makes a folder's name fit for a module, a program and a folder of saves.
func nameOf(folder string) string {
	name := strings.Join(word.FindAllString(strings.ToLower(folder), -1), "-")
	if reserved.MatchString(name) {
		return name + "-game"
	}
	return cmp.Or(name, "game")
}

// filesOf returns the new module's files, by name.
func filesOf(clone, name string) (map[string][]byte, error) {
	mod, err := goMod(clone, name)
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{"go.mod": mod, ".gitignore": fmt.Appendf(nil, "/%s\n/%[1]s.exe\n", name)}
	for _, path := range []string{"go.sum", "games/starter/main.go", "games/starter/rules.go", "games/starter/rules_test.go"} {
		content, err := os.ReadFile(filepath.Join(clone, path))
		if err != nil {
			return nil, err
		}
		renamed := bytes.Replace(content, []byte(`const name = "starter"`), fmt.Appendf(nil, "const name = %q", name), 1)
		files[filepath.Base(path)] = renamed
	}
	return files, nil
}

// goMod returns the game's go.mod. That lists all that the engine requires, so the game can import any part of the engine without
// go mod tidy, and needs no download that the clone does not.
func goMod(clone, name string) ([]byte, error) {
	if filepath.Separator == '/' && strings.Contains(clone, `\`) {
		return nil, fmt.Errorf("a go.mod cannot point to %s, which has a backslash; move the clone", clone)
	}

	cmd := exec.Command("go", "mod", "edit", "-json")
	cmd.Dir = clone
	cmd.Stderr = os.Stderr
	text, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("read the engine's go.mod: %w", err)
	}
	var engine struct {
		Module  struct{ Path string }
		Go      string
		Require []struct{ Path, Version string }
	}
	if err := json.Unmarshal(text, &engine); err != nil {
		return nil, err
	}

	// The domain keeps a game called image or time apart from the standard library.
	mod := fmt.Appendf(nil, "module example.com/%s\n\ngo %s\n\nrequire %s v0.0.0\n\nreplace %[3]s => %q\n\nrequire (\n", name, engine.Go, engine.Module.Path, clone)
	for _, module := range engine.Require {
		mod = fmt.Appendf(mod, "\t%s %s // indirect\n", module.Path, module.Version)
	}
	return append(mod, ")\n"...), nil
}
