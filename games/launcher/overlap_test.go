package launcher

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestNoFileMayBeNamedLikeAJournalOfASave(t *testing.T) {
	folder := t.TempDir()
	db := filepath.Join(folder, "n.db")
	link := filepath.Join(folder, "link")
	if err := os.Symlink("n.db", link); err != nil {
		t.Fatal(err)
	}
	for _, ending := range []string{"-journal", "-wal", "-shm"} {
		tiny(t, "-save % -record %", db, db+ending).refused(2, "for the journal of")
	}
	if left, err := os.ReadDir(folder); err != nil || len(left) != 1 {
		t.Errorf("refused runs left %v, %v", left, err)
	}
	tiny(t, "-save % -memprofile %", link, db+"-journal").refused(2, "for the journal of")

	tiny(t, "-record %", db+"-journal").succeeded() // there is no save yet
	recording := contents(t, db+"-journal")
	tiny(t, "-replay % -save %", db+"-journal", db).refused(2, "for the journal of")
	if contents(t, db+"-journal") != recording {
		t.Error("the replay has changed")
	}

	other := scratch(t, "db")
	tiny(t, "-save %", other).succeeded()
	tiny(t, "-record %", other+"-journal").refused(2, "for the journal of")
	tiny(t, "-load % -save %", other, other+"-wal").refused(2, "for the journal of")
}

func TestOnlySavingMayWriteASaveFile(t *testing.T) {
	db := scratch(t, "db")
	tiny(t, "-save %", db).succeeded()
	before := contents(t, db)
	for _, flag := range []string{"-record", "-screenshot", "-cpuprofile", "-memprofile", "-trace"} {
		tiny(t, flag+" %", db).refused(2, "is a save file")
	}
	if contents(t, db) != before {
		t.Error("the save has changed")
	}
}

func TestAPathMeansWhatTheSystemTakesItFor(t *testing.T) {
	root := t.TempDir()
	inner := filepath.Join(root, "real", "inner")
	link := filepath.Join(root, "link")
	if err := errors.Join(os.MkdirAll(inner, 0o700), os.Symlink(inner, link)); err != nil {
		t.Fatal(err)
	}
	bystander := filepath.Join(root, "g.db")
	tiny(t, "-ticks 2 -save %", bystander).succeeded()

	t.Chdir(link)
	want := tiny(t, "-seed 1 -ticks 9 -save ../g.db")
	tiny(t, "-load ../g.db -ticks 9").sameAs(want)
	requireSlots(t, bystander, map[string]uint64{"last": 2})
	requireSlots(t, filepath.Join(root, "real", "g.db"), map[string]uint64{"last": 9})
}
