package gobuild

import (
	_ "embed" // for the script
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
)

// QuickCFlags are flags for the C compiler that make go-sdl2 and go-gl compile several times faster, to the same code.
// They are quoted so that both CGO_CFLAGS and an answer of pkg-config can hold them.
const QuickCFlags = noSuggestions + " " + noIntrinsics

// noSuggestions keeps gcc from searching for spelling corrections that nobody reads.
//
// cgo learns whether a C name is a type by compiling "name *__cgo_undefined__2;". For a function or a value that fails,
// on an undeclared variable, and gcc then compares the variable's name with every name that it knows. With this macro
// the line is still a declaration for a type, and is a plain syntax error for all else. If cgo changes the line, the
// macro is unused.
const noSuggestions = `'-D__cgo_undefined__2=const colonnade_probe'`

// noIntrinsics keeps the processor's intrinsics out of SDL's headers, which are parsed several times for each Go file.
const noIntrinsics = "-DSDL_DISABLE_IMMINTRIN_H -DSDL_DISABLE_MM3DNOW_H -DSDL_DISABLE_MMINTRIN_H -DSDL_DISABLE_XMMINTRIN_H " +
	"-DSDL_DISABLE_EMMINTRIN_H -DSDL_DISABLE_PMMINTRIN_H -DSDL_DISABLE_ARM_NEON_H"

//go:embed pkg-config.sh
var pkgConfigScript []byte

// wrapPkgConfig makes a go command call pkg-config.sh in place of pkg-config. The script's flags reach the C compiler
// without entering the build cache's key, as CGO_CFLAGS would. Where it cannot be used, the build is only slower.
func (s *settings) wrapPkgConfig(cmd *exec.Cmd) (remove func()) {
	if runtime.GOOS == "windows" || s.PkgConfig != "pkg-config" { // there is no shell, or the user has chosen a program
		return func() {}
	}
	folder, err := os.MkdirTemp(s.TempDir, "colonnade-build-")
	if err != nil {
		return func() {}
	}
	script, err := filepath.Abs(filepath.Join(folder, "pkg-config")) // the go command runs it in another folder
	if err == nil {
		err = os.WriteFile(script, pkgConfigScript, 0o700)
	}
	if err == nil && !strings.Contains(script, `"`) { // the go command reads quotes, but no escapes
		cmd.Env = append(cmd.Env, `PKG_CONFIG="`+script+`"`, "COLONNADE_QUICK_CFLAGS="+QuickCFlags)
	}
	return func() { _ = os.RemoveAll(folder) } // a temporary file that stays does no harm
}
