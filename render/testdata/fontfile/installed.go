package fontfile

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"testing/fstest"
)

// Find returns the path of a font from the Noto packages, which .ci/packages installs, or "". It lists no folder, so
// that a test in a browser can call it too.
func Find(name string) string {
	folders := []string{
		"truetype/noto", "opentype/noto", // Debian
		"google-noto", "google-noto-sans-cjk-fonts", "google-noto-color-emoji-fonts", // Fedora
		"noto", "noto-cjk", // Arch
	}
	for _, folder := range folders {
		path := filepath.Join("/usr/share/fonts", folder, name)
		if _, err := os.Stat(path); err == nil {
			return path
		}
	}
	return ""
}

// Path is Find for a font that a test needs. On macOS and Windows, where .ci/packages installs no fonts, and under -short,
// a missing font skips the test.
func Path(tb testing.TB, name string) string {
	tb.Helper()
	path := Find(name)
	switch {
	case path != "":
	case testing.Short() || runtime.GOOS == "darwin" || runtime.GOOS == "windows":
		tb.Skip("needs the font", name)
	default:
		tb.Fatalf("the font %s is not installed; run .ci/packages test", name)
	}
	return path
}

// Installed returns a file system that holds only the font that Path finds.
func Installed(tb testing.TB, name string) fs.FS {
	tb.Helper()
	data, err := os.ReadFile(Path(tb, name))
	if err != nil {
		tb.Fatal(err)
	}
	return fstest.MapFS{name: {Data: data}}
}
