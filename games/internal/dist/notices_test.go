package main

import (
	"strings"
	"testing"
)

func TestNoticesCoverWhatIsLinked(t *testing.T) {
	if testing.Short() {
		t.Skip("needs a second process")
	}
	notices, err := targets["linux"].notices("../../bountyhunter")
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"==== Go: LICENSE", "==== github.com/ByteArena/box2d", "LICENSE-SQLITE", "Simple DirectMedia Layer", "Bigelow & Holmes"} {
		if !strings.Contains(notices, want) {
			t.Errorf("the notices lack %q", want)
		}
	}
	if strings.Contains(notices, "pgregory.net/rapid") {
		t.Error("the notices have a library that only tests use")
	}
}

func TestAPackageWithoutALicenceIsRefused(t *testing.T) {
	folder := t.TempDir()
	if err := (pkg{ImportPath: "bare", Dir: folder, Standard: true}).addLicences(map[string]string{}); err == nil || !strings.Contains(err.Error(), "no licence for bare") {
		t.Errorf("the error is %v", err)
	}
}
