package newgame

import (
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"runtime/debug"
	"strings"
)

const engineModule = "github.com/colonnade-engine/colonnade"

// source is the copy of the engine that a new game depends on: a clone, or a version in the module cache.
// Its fields are named as the go command names them.
type source struct {
	Dir           string
	Version       string // empty for a clone
	Sum, GoModSum string // of a version, for go.sum
}

func (s source) isClone() bool { return s.Version == "" }

// findEngine returns the engine that the working folder's module uses, or is. Elsewhere it returns the version
// that this command was installed from.
func findEngine() (source, error) {
	var used struct {
		source
		Replace *source
	}
	err := askGo(&used, "list", "-m", "-json", engineModule)
	switch {
	case err != nil: // the working folder has nothing to do with the engine
	case used.Replace != nil && used.Replace.isClone():
		return source{Dir: used.Dir}, nil
	case used.Replace == nil && used.Dir != "":
		return used.source, nil
	}

	build, ok := debug.ReadBuildInfo()
	if !ok || build.Main.Path != engineModule || build.Main.Sum == "" { // only a downloaded module has a checksum
		return source{}, errors.New("cannot find the engine; run this in its clone, or in a game that uses it")
	}
	var installed source
	err = askGo(&installed, "mod", "download", "-json", engineModule+"@"+build.Main.Version)
	return installed, err
}

// askGo runs the go command, and decodes the JSON that it prints.
func askGo(answer any, args ...string) error {
	var stderr strings.Builder
	cmd := exec.Command("go", args...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return fmt.Errorf("go %s: %w\n%s%s", strings.Join(args, " "), err, out, &stderr)
	}
	return json.Unmarshal(out, answer)
}
