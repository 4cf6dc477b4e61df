package newgame

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// This file makes the contents of a new game's module: its name, its go.mod, and copies of the starter game's files.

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
func filesOf(engine source, name string) (map[string][]byte, error) {
	mod, err := goMod(engine, name)
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{"go.mod": mod, "Makefile": []byte(makefile), ".gitignore": fmt.Appendf(nil, "/%s\n/%[1]s.exe\n/dist/\n", name)}
	for _, path := range []string{"go.sum", "games/starter/main.go", "games/starter/rules.go", "games/starter/rules_test.go"} {
		content, err := os.ReadFile(filepath.Join(engine.Dir, path))
		if err != nil {
			return nil, err
		}
		renamed := bytes.Replace(content, []byte(`const name = "starter"`), fmt.Appendf(nil, "const name = %q", name), 1)
		files[filepath.Base(path)] = renamed
	}
	if engine.Sum != "" {
		files["go.sum"] = fmt.Appendf(files["go.sum"], "%s %s %s\n%[1]s %[2]s/go.mod %[4]s\n", engineModule, engine.Version, engine.Sum, engine.GoModSum)
	}
	return files, nil
}

// goMod returns the game's go.mod. That lists all that the engine requires, so the game can import any part of the engine without
// go mod tidy, and needs no download that the clone does not.
func goMod(engine source, name string) ([]byte, error) {
	dependency := fmt.Sprintf("require %s %s", engineModule, engine.Version)
	if engine.isClone() {
		if filepath.Separator == '/' && strings.Contains(engine.Dir, `\`) {
			return nil, fmt.Errorf("a go.mod cannot point to %s, which has a backslash; move the clone", engine.Dir)
		}
		dependency = fmt.Sprintf("require %s v0.0.0\n\nreplace %[1]s => %q", engineModule, engine.Dir)
	}

	var needs struct {
		Go      string
		Require []struct{ Path, Version string }
	}
	if err := askGo(&needs, "mod", "edit", "-json", filepath.Join(engine.Dir, "go.mod")); err != nil {
		return nil, fmt.Errorf("read the engine's go.mod: %w", err)
	}

	// The domain keeps a game called image or time apart from the standard library.
	mod := fmt.Appendf(nil, "module example.com/%s\n\ngo %s\n\ntool %s/games/colonnade\n\n%s\n\nrequire (\n", name, needs.Go, engineModule, dependency)
	for _, module := range needs.Require {
		mod = fmt.Appendf(mod, "\t%s %s // indirect\n", module.Path, module.Version)
	}
	return append(mod, ")\n"...), nil
}
