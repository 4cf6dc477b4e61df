package data_test

import (
	"bytes"
	"compress/flate"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/engine/data"
	"github.com/colonnade-engine/colonnade/engine/internal/datafile"
)

// This file gives the store pieces of files as a faulty host or a damaged replay might.

func deflated(plain []byte) string {
	var packed bytes.Buffer
	w, _ := flate.NewWriter(&packed, flate.BestSpeed)
	_, _ = w.Write(plain)
	_ = w.Close()
	return packed.String()
}

func wholePiece(version datafile.Version, packed string) datafile.Piece {
	return datafile.Piece{Format: "sum", Path: "level.sum", Version: version, Size: len(packed), Data: packed}
}

const levelOfSeven = "\x01\x09level.sum\x01\x017" // one file: its path, its size and its bytes

func TestBadPiecesAreRefusedWithTheCause(t *testing.T) {
	store := datafile.Of(newGame(t, folderWith(t, "level.sum", "1"), 0, engine.Options{}).Sim())
	const huge = "\x01a\x80\x80\x80\x40\x00" // a file that claims 128 MiB
	for want, piece := range map[string]datafile.Piece{
		"in the format":             {Format: "map", Path: "level.sum", Size: 1, Data: "x"},
		"not the path":              {Format: "sum", Path: "./a", Size: 1, Data: "x"},
		"over the limit of 1677":    {Format: "sum", Path: "a", Size: 17 << 20, Data: "x"},
		"does not fit":              {Format: "sum", Path: "a", Offset: 5, Size: 9, Data: "x"},
		"is damaged":                wholePiece(7, "not deflated"),
		"over the limit of 128 MiB": wholePiece(7, deflated([]byte("\x02"+huge+huge))),
		"reads differently here":    wholePiece(7, deflated([]byte(levelOfSeven))),
	} {
		if err := store.AddReceived(piece); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("the error is %v, want %s", err, want)
		}
	}
}

func TestTheOldestVersionsAreForgottenButNotThoseInUse(t *testing.T) {
	g := newGame(t, folderWith(t, "level.sum", "1"), 0, engine.Options{})
	packed := deflated([]byte(levelOfSeven))
	const count = 70_000 // each counts as 4 KiB
	for version := range datafile.Version(count) {
		must(t, datafile.Of(g.Sim()).AddRecorded(wholePiece(version+1, packed)))
	}
	if files := sums.FilesOf(g.Sim()); files.Get(1) != nil || files.Get(count).Numbers[0] != 7 {
		t.Error("the wrong versions are kept")
	}
	g.run(1)
	g.wantTally(1, 1)
}

// FuzzPieces delivers any bytes as a version, and then makes it the simulation's.
func FuzzPieces(f *testing.F) {
	f.Add("t.toml", []byte("\x01\x06t.toml\x09\x09speed = 7"), true, 3, 0)
	f.Add("t.toml", []byte(deflated([]byte(levelOfSeven))), false, 100, 1)
	f.Fuzz(func(t *testing.T, path string, content []byte, deflate bool, cut, shift int) {
		app := engine.New(engine.Options{SyncTest: true})
		asset.Of(app).Mount(fstest.MapFS{"t.toml": {Data: []byte("speed = 2")}})
		asset.Of(app).OnError(func(error) {})
		tuning := data.Resource(app, "t.toml", defaultTuning())
		store := datafile.Of(app.Sim())
		store.Follow(true)

		packed := string(content)
		if deflate {
			packed = deflated(content)
		}
		cut = min(max(cut, 0), len(packed))
		head := datafile.Piece{Format: "data_test.Tuning", Path: path, Version: 7, Size: len(packed), Data: packed[:cut]}
		tail := head
		tail.Offset = cut + shift
		tail.Data = packed[cut:]
		for _, add := range []func(datafile.Piece) error{store.AddReceived, store.AddRecorded} {
			_ = add(head) // most are refused
			_ = add(tail)
		}

		app.Command(0, datafile.Edit{Format: head.Format, Path: path, Version: 7})
		if err := app.Tick(); err != nil && !strings.Contains(err.Error(), "is not the path of a data file") {
			t.Fatal(err)
		}
		must(t, tuning.Validate())
	})
}
