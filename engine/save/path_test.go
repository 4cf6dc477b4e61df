//go:build unix

package save_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/colonnade-engine/colonnade/engine/save"
)

// realTempDir has no symbolic link in its path, which the system's temporary folder may have.
func realTempDir(t *testing.T) string {
	t.Helper()
	folder, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	return folder
}

func filesUnder(t *testing.T, root string) (files []string) {
	t.Helper()
	must(t, fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			files = append(files, path)
		}
		return err
	}))
	return files
}

func TestAPathMeansWhatTheSystemMeans(t *testing.T) {
	app := village(t, 1, 1)
	for _, test := range []struct{ name, from, path, want string }{
		{"a folder entered through a link", "link", "../g.db", "real/g.db"},
		{"a link and then its parent", ".", "link/../g.db", "real/g.db"},
		{"the same from the root", ".", "ROOT/link/../g.db", "real/g.db"},
		{"a link to a save that is yet to be made", ".", "dangling.db", "real/g.db"},
		{"a chain of links", "link", "chain.db", "real/g.db"},
	} {
		t.Run(test.name, func(t *testing.T) {
			root := realTempDir(t)
			must(t, os.MkdirAll(root+"/real/inner", 0o700))
			must(t, os.Symlink("real/inner", root+"/link"))
			must(t, os.Symlink("link/../g.db", root+"/dangling.db"))
			must(t, os.Symlink(root+"/dangling.db", root+"/link/chain.db"))
			t.Chdir(filepath.Join(root, test.from))
			path := strings.Replace(test.path, "ROOT", root, 1)

			must(t, trySave(path, app, "first"))
			must(t, trySave(path, app, "second"))
			equal(t, "the files", filesUnder(t, root), []string{test.want})
			equal(t, "the slots", slotNames(t, open(t, path)), []string{"second", "first"})
		})
	}
}

func TestAFileStaysWhereItWasOpened(t *testing.T) {
	root := realTempDir(t)
	must(t, os.Mkdir(root+"/elsewhere", 0o700))
	t.Chdir(root)
	file := open(t, "g.db")
	t.Chdir("elsewhere")
	_, err := file.Save(village(t, 1, 1), "a")
	must(t, errors.Join(err, file.Close()))
	equal(t, "the files", filesUnder(t, root), []string{"g.db"})
}

// pathOfLength makes the folders of a path that has so many bytes.
func pathOfLength(t *testing.T, length int) string {
	folder := realTempDir(t)
	for length-len(folder) > 200 {
		folder += "/" + strings.Repeat("f", 100)
	}
	must(t, os.MkdirAll(folder, 0o700))
	return folder + "/" + strings.Repeat("g", length-len(folder)-1)
}

func TestAPathThatIsTooLongIsRefusedAtOpen(t *testing.T) {
	app := village(t, 1, 1)
	longest := pathOfLength(t, 504)
	must(t, trySave(longest, app, "a"))
	holds(t, longest, "a", hashOf(t, app))

	for _, length := range []int{505, 700} {
		path := pathOfLength(t, length)
		link := newPath(t)
		must(t, os.Symlink(path, link))
		t.Chdir(filepath.Dir(path))
		for _, spelling := range []string{path, link, filepath.Base(path)} {
			_, err := save.Open(spelling, game)
			mentions(t, err, fmt.Sprintf("full path has %d bytes", length), "504")
		}
	}
}

func TestANameWithNoRoomForTheJournalsIsOnlyRead(t *testing.T) {
	app := village(t, 1, 1)
	short := newPath(t)
	long := filepath.Join(filepath.Dir(short), strings.Repeat("g", 250))
	_, err := save.Open(long, game)
	mentions(t, err, "-journal", "too long")

	must(t, trySave(short, app, "a"))
	must(t, os.Rename(short, long))
	holds(t, long, "a", hashOf(t, app))
	mentions(t, trySave(long, app, "a"), "-journal", "too long")
}

// withoutPrivilege makes permissions count for the rest of a test, even if root runs it.
func withoutPrivilege(t *testing.T) {
	const nobody = 65534
	if os.Geteuid() == 0 {
		must(t, syscall.Seteuid(nobody))
		t.Cleanup(func() { must(t, syscall.Seteuid(0)) })
	}
}

func TestAFileThatCannotBeOpenedGivesTheTrueCause(t *testing.T) {
	app := village(t, 1, 1)
	root := realTempDir(t)
	must(t, os.Chmod(filepath.Dir(root), 0o755))
	must(t, os.Chmod(root, 0o755))
	must(t, os.Mkdir(root+"/locked", 0o555))
	must(t, os.Symlink("loop.db", root+"/loop.db"))
	must(t, os.Symlink("gone/g.db", root+"/dangling.db"))
	must(t, trySave(root+"/secret.db", app, "a"))
	must(t, os.Chmod(root+"/secret.db", 0))
	withoutPrivilege(t)

	for path, want := range map[string]string{
		"gone/g.db":      "the folder is missing: " + root + "/gone/",
		"gone/../g.db":   "the folder is missing: " + root + "/gone/../",
		"dangling.db":    "the folder is missing: " + root + "/gone/",
		"locked/g.db":    "no file can be made in the folder " + root + "/locked: permission denied",
		"secret.db":      "the file cannot be read: permission denied",
		"secret.db/g.db": "not a directory",
		"loop.db":        "too many levels of symbolic links",
	} {
		err := trySave(root+"/"+path, app, "a")
		if !strings.HasSuffix(fmt.Sprint(err), want) {
			t.Errorf("%s: got %q, want it to end in %q", path, err, want)
		}
	}
}

func TestAPipeOrADeviceIsNeverOpened(t *testing.T) {
	app := village(t, 1, 1)
	folder := t.TempDir()
	must(t, syscall.Mkfifo(folder+"/pipe", 0o600))
	must(t, os.Symlink(os.DevNull, folder+"/device"))
	within, err := fs.Sub(os.DirFS(filepath.Dir(folder)), filepath.Base(folder))
	must(t, err)
	for _, name := range []string{"pipe", "device"} {
		_, err := save.Open(folder+"/"+name, game)
		mentions(t, err, "not an ordinary file")
		_, err = save.OpenFS(os.DirFS(folder), name, game)
		mentions(t, err, "not an ordinary file")
	}
	_, err = save.OpenFS(within, "pipe", game)
	mentions(t, err, "not an ordinary file")

	path := folder + "/g.db"
	must(t, trySave(path, app, "a"))
	file := open(t, path)
	for _, suffix := range []string{"-journal", "-wal", "-shm"} {
		must(t, syscall.Mkfifo(path+suffix, 0o600))
		_, err := file.Slots()
		mentions(t, err, "g.db"+suffix, "not an ordinary file")
		must(t, os.Remove(path+suffix))
	}
	holds(t, path, "a", hashOf(t, app))
}

func TestAFileWithTheNameOfAJournalIsNotDeleted(t *testing.T) {
	app := village(t, 1, 1)
	for _, suffix := range []string{"-journal", "-wal"} {
		path := filepath.Join(t.TempDir(), "g.db")
		must(t, trySave(path+suffix, app, "a"))
		_, err := save.Open(path, game)
		mentions(t, err, "g.db"+suffix, "would delete it")
		holds(t, path+suffix, "a", hashOf(t, app))
	}
}
