package save

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"time"

	"github.com/colonnade-engine/colonnade/engine/internal/archive"
	"github.com/colonnade-engine/colonnade/engine/internal/codec"
)

// This file is the plain save file, which a build without SQLite writes. It is plainMagic, a version byte, and a list of
// records with the latest first. Every change writes a whole new file, and renames that over the old one.

const (
	plainMagic   = "Colonnade saves\n"
	plainVersion = 1

	// draftSuffix names the new file while it is written. Only one program can create it, so it is also the lock.
	draftSuffix = "-saving"
	draftLife   = 10 * time.Second // a draft that has not changed for this long was left by a program that died
)

// plainStore is a [store] in a plain save file.
type plainStore struct {
	game     string
	absolute string // a path to the file that works from any working folder
	image    []byte // the whole file, if it is from OpenFS

	// convert, if it is not nil, returns the records of a file that is not a plain save file.
	convert func(data []byte) ([]record, error)
}

func isPlain(data []byte) bool { return bytes.HasPrefix(data, []byte(plainMagic)) }

// check fails unless the file is a plain save file, or is yet to be written.
func (f *plainStore) check() error {
	_, err := f.read()
	if errors.Is(err, ErrNoSlot) && f.image == nil {
		return nil
	}
	return err
}

func (f *plainStore) read() (records []record, err error) {
	data := f.image
	if data == nil {
		data, err = readOrdinary(f.absolute)
	}
	switch {
	case err != nil:
		return nil, err
	case len(data) == 0:
		return nil, errEmpty
	case !isPlain(data) && f.convert != nil:
		return f.convert(data)
	case !isPlain(data):
		return nil, errForeign
	case len(data) == len(plainMagic):
		return nil, damaged(errors.New("it ends before its version"))
	case data[len(plainMagic)] > plainVersion:
		return nil, archive.Newer("file", int(data[len(plainMagic)]), plainVersion)
	}

	w := codec.Wire{Data: data[len(plainMagic)+1:], Reading: true}
	var count uint64
	w.Uint(&count)
	if count > maxSlots {
		return nil, damaged(fmt.Errorf("it has over %d slots", maxSlots))
	}
	records = make([]record, count)
	for i := range records {
		w.Bytes(&records[i].head)
		w.Bytes(&records[i].state)
	}
	if err := w.End(); err != nil {
		return nil, damaged(err)
	}
	return records, nil
}

// list returns the file's records, and the slot that each describes.
func (f *plainStore) list() ([]record, []Slot, error) {
	records, err := f.read()
	if err != nil {
		return nil, nil, err
	}
	slots := make([]Slot, len(records))
	for i, r := range records {
		slots[i], err = decodeHead(r.head)
		if err != nil {
			return nil, nil, err
		}
	}
	return records, slots, checkGame(slots, f.game)
}

func (f *plainStore) slots() ([]Slot, error) {
	_, slots, err := f.list()
	if err != nil {
		return nil, err
	}
	return slots, nil
}

func (f *plainStore) fetch(name string) (*archive.Archive, error) {
	records, slots, err := f.list()
	if err != nil {
		return nil, err
	}
	if _, err := findSlot(slots, name); err != nil {
		return nil, err
	}
	return records[indexOf(slots, name)].archive()
}

func indexOf(slots []Slot, name string) int {
	return slices.IndexFunc(slots, func(s Slot) bool { return s.Name == name })
}

func (f *plainStore) put(info Slot, data []byte) error {
	r, err := newRecord(info, data)
	if err != nil {
		return err
	}
	return f.replace(info.Name, r)
}

func (f *plainStore) remove(name string) error { return f.replace(name) }

// replace rewrites the file without the named slot, and with any added records in front.
func (f *plainStore) replace(name string, added ...record) error {
	path, err := followLinks(f.absolute)
	if err != nil {
		return err
	}
	old, statErr := os.Stat(path)
	if statErr == nil && old.Mode()&0o222 == 0 { // renaming would replace even a read-only file
		return errors.New("the file is read-only")
	}
	draft, err := createDraft(path + draftSuffix)
	if err != nil {
		return err
	}
	if statErr == nil {
		_ = draft.Chmod(old.Mode()) // not every file system has modes
	}

	data, err := f.changed(name, added)
	if err == nil {
		_, err = draft.Write(data)
	}
	err = errors.Join(err, draft.Sync(), draft.Close())
	if err == nil {
		err = os.Rename(draft.Name(), path)
	}
	if err != nil {
		_ = os.Remove(draft.Name()) // if this fails, the draft expires
	}
	return err
}

// changed returns the contents that replace is to write.
func (f *plainStore) changed(name string, added []record) ([]byte, error) {
	records, slots, err := f.list()
	if err != nil && !errors.Is(err, ErrNoSlot) {
		return nil, err
	}
	if i := indexOf(slots, name); i >= 0 {
		records = slices.Delete(records, i, i+1)
	}
	records = append(added, records...)
	if len(records) > maxSlots {
		return nil, errTooManySlots
	}

	w := codec.Wire{Data: append([]byte(plainMagic), plainVersion)}
	w.Uint(new(uint64(len(records))))
	for i := range records {
		w.Bytes(&records[i].head)
		w.Bytes(&records[i].state)
	}
	return w.Data, w.Err
}

// createDraft waits until no other program is writing the draft at path, and creates it.
func createDraft(path string) (*os.File, error) {
	deadline := time.Now().Add(2 * draftLife)
	for time.Now().Before(deadline) {
		draft, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if !errors.Is(err, fs.ErrExist) {
			return draft, err
		}
		other, err := os.Lstat(path)
		if err == nil && time.Since(other.ModTime()).Abs() > draftLife {
			if err := removeDraft(path); err != nil {
				return nil, err
			}
		}
		time.Sleep(10 * time.Millisecond)
	}
	return nil, errors.New("another program is using the file")
}

// removeDraft removes an abandoned draft, but no other file that happens to have its name.
func removeDraft(path string) error {
	data, err := readOrdinary(path)
	if errors.Is(err, errMissing) {
		return nil
	}
	if err != nil || len(data) > 0 && !isPlain(data) {
		return fmt.Errorf("%s is in the way; move it, or save under another name", path)
	}
	return os.Remove(path)
}
