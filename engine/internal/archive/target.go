package archive

import (
	"go/version"
	"runtime"
	"runtime/debug"
	"strings"
)

// Target names what floating-point results depend on besides the program: the operating system, the architecture, its
// instruction set level (such as GOAMD64), and the Go release. An example is "linux/amd64/v1 go1.26".
func Target() string {
	target := runtime.GOOS + "/" + runtime.GOARCH
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			if setting.Key == "GO"+strings.ToUpper(runtime.GOARCH) {
				target += "/" + setting.Value
			}
		}
	}
	return target + " " + version.Lang(runtime.Version())
}
