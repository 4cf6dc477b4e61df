package disk

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// The test binary stands in for another run of the game if these are in its environment.
const (
	otherRunPath = "SETTINGS_TEST_PATH"
	otherRunRole = "SETTINGS_TEST_ROLE"
)

func TestMain(m *testing.M) {
	if path := os.Getenv(otherRunPath); path != "" {
		fmt.Fprintln(os.Stderr, beAnotherRun(path, os.Getenv(otherRunRole)))
		os.Exit(1)
	}
	os.Exit(m.Run())
}

// beAnotherRun writes until it is killed. In the role "stall" it stops inside its first write, holding the lock.
func beAnotherRun(path, role string) error {
	k := keptAt(path)
	k.Merge = func(_, _ any) {
		fmt.Println("writing")
		if role == "stall" {
			_, _ = io.Copy(io.Discard, os.Stdin) // ends only if the test has died
		}
	}
	value, err := k.Read()
	for err == nil {
		value.(*sample).Players++
		err = k.Write(value)
	}
	return err
}

// startAnotherRun returns once the other process is inside a write.
func startAnotherRun(t *testing.T, path, role string) (kill func()) {
	t.Helper()
	if testing.Short() {
		t.Skip("needs a second process")
	}
	cmd := exec.CommandContext(t.Context(), os.Args[0])
	cmd.Env = append(os.Environ(), otherRunPath+"="+path, otherRunRole+"="+role)
	cmd.Stderr = os.Stderr
	_, err := cmd.StdinPipe()
	must(t, err)
	output, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	_, err = bufio.NewReader(output).ReadString('\n')
	must(t, err)
	return func() {
		must(t, cmd.Process.Kill())
		_ = cmd.Wait() // it reports the kill
	}
}

func waitAtMost(t *testing.T, limit time.Duration) {
	usual := maxWait
	maxWait = limit
	t.Cleanup(func() { maxWait = usual })
}

func wantFiles(t *testing.T, folder string, want ...string) {
	t.Helper()
	entries, err := os.ReadDir(folder)
	must(t, err)
	var got []string
	for _, entry := range entries {
		got = append(got, entry.Name())
	}
	if !slices.Equal(got, want) {
		t.Errorf("the folder holds %q, want %q", got, want)
	}
}

func TestALiveRunKeepsItsLockAndAKilledOneDoesNot(t *testing.T) {
	waitAtMost(t, 20*time.Millisecond)
	folder := t.TempDir()
	path := filepath.Join(folder, "kept.toml")
	kill := startAnotherRun(t, path, "stall")
	k, value, err := openKept(t, path)
	must(t, err)
	value.Name = "Bo"
	for range 2 { // the second would succeed if the first had removed the lock
		if err := k.Write(value); !strings.Contains(fmt.Sprint(err), "another run is still writing") {
			t.Errorf("got %v", err)
		}
	}

	kill()
	must(t, k.Write(value))
	wantFiles(t, folder, "kept.toml")
	if !strings.Contains(textOf(t, path), "Bo") {
		t.Errorf("the file holds %q", textOf(t, path))
	}
}

func TestARunKilledAtAnyMomentLeavesAWholeFileAndNoLeftovers(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "kept.toml")
	must(t, os.WriteFile(path, []byte("name = 'Bo'"), 0o600))
	for round := range 20 {
		kill := startAnotherRun(t, path, "repeat")
		time.Sleep(time.Duration(round) * 150 * time.Microsecond) // to kill it at another point of the write
		kill()
		if _, got, err := openKept(t, path); err != nil || got.Name != "Bo" {
			t.Fatalf("round %d: got %+v, %v", round, got, err)
		}
		wantFiles(t, folder, "kept.toml")
	}
}

func TestLeftoversOfTheFirstReleaseAreCleared(t *testing.T) {
	for _, by := range []string{"a read", "a write"} {
		for _, age := range []time.Duration{time.Hour, -time.Hour} { // a clock may have been turned back
			folder := t.TempDir()
			path := filepath.Join(folder, "kept.toml")
			k, value, err := openKept(t, path)
			must(t, err)
			for _, name := range []string{"kept.toml", "kept.toml.lock", ".kept.toml2596996162", ".kept.toml.swp", ".kept.toml2", ".other.toml2596996162"} {
				must(t, os.WriteFile(filepath.Join(folder, name), nil, 0o600))
			}
			must(t, os.Chtimes(path+".lock", time.Time{}, time.Now().Add(-age)))
			if by == "a read" {
				_, err = k.Read()
			} else {
				value.Name = "Bo"
				err = k.Write(value)
			}
			must(t, err)
			wantFiles(t, folder, ".kept.toml.swp", ".kept.toml2", ".other.toml2596996162", "kept.toml")
		}
	}
}

func TestAWriteByTheFirstReleaseIsNotDisturbed(t *testing.T) {
	waitAtMost(t, 10*time.Millisecond)
	folder := t.TempDir()
	path := filepath.Join(folder, "kept.toml")
	must(t, os.WriteFile(filepath.Join(folder, ".kept.toml2596996162"), nil, 0o600))
	must(t, os.WriteFile(path+".lock", nil, 0o600))
	must(t, os.Chtimes(path+".lock", time.Time{}, time.Now().Add(4*time.Second))) // so that it counts for longer
	k, value, err := openKept(t, path)
	must(t, err)
	value.Name = "Bo"
	if err := k.Write(value); !strings.Contains(fmt.Sprint(err), "another run is still writing") {
		t.Errorf("got %v", err)
	}
	wantFiles(t, folder, ".kept.toml2596996162", "kept.toml.lock")
}

func TestRunsThatReachAFileByDifferentLinksShareItsLock(t *testing.T) {
	waitAtMost(t, 10*time.Millisecond)
	target := filepath.Join(t.TempDir(), "target.toml")
	link := filepath.Join(t.TempDir(), "kept.toml")
	must(t, os.WriteFile(target, nil, 0o600))
	must(t, os.Symlink(target, link))
	kill := startAnotherRun(t, target, "stall")
	defer kill()
	k, value, err := openKept(t, link)
	must(t, err)
	value.Name = "Bo"
	if err := k.Write(value); !strings.Contains(fmt.Sprint(err), "another run is still writing") {
		t.Errorf("got %v", err)
	}
}
