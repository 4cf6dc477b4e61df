package engine_test

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
)

type meterState struct{ Reading int }

// meter is attached state whose quick form is text.
type meter struct {
	app     *engine.App
	reading int
	loads   int // of the stored form
}

func newMeter(quick bool) *meter {
	m := &meter{app: engine.New(engine.Options{})}
	engine.Attach(m.app, "meter", func(s *meterState) { s.Reading = m.reading }, func(s *meterState) {
		m.reading = s.Reading
		m.loads++
	})
	if quick {
		engine.SetQuickSnapshot(m.app, "meter",
			func(text *string) { *text = strconv.Itoa(m.reading) },
			func(text *string) { m.reading, _ = strconv.Atoi(*text) },
			func(text *string, s *meterState) { s.Reading, _ = strconv.Atoi(*text) })
	}
	return m
}

func TestQuickSnapshotsMixWithPlainOnes(t *testing.T) {
	for _, c := range []struct {
		fromQuick, toQuick, viaFile bool
		loads                       int
	}{{true, true, false, 0}, {true, false, false, 1}, {false, true, false, 1}, {true, true, true, 1}, {true, false, true, 1}} {
		from := newMeter(c.fromQuick)
		to := newMeter(c.toQuick)
		from.reading = 7
		var snap engine.Snapshot
		if err := snap.Take(from.app); err != nil {
			t.Fatal(err)
		}
		from.reading = 8
		if c.viaFile {
			data, encodeErr := snap.Encode()
			_, decodeErr := snap.Decode(to.app, data)
			if err := cmp.Or(encodeErr, decodeErr); err != nil {
				t.Fatal(err)
			}
		}
		if err := snap.Restore(to.app); err != nil {
			t.Fatal(err)
		}
		if to.reading != 7 || to.loads != c.loads {
			t.Errorf("%+v: the reading is %d, after %d loads", c, to.reading, to.loads)
		}
	}
}

func TestSetQuickSnapshotRefusesMisuse(t *testing.T) {
	use := func(*string) {}
	expand := func(*string, *meterState) {}
	for want, call := range map[string]func(*engine.App){
		"no state of that name": func(a *engine.App) { engine.SetQuickSnapshot(a, "dial", use, use, expand) },
		"is not int":            func(a *engine.App) { engine.SetQuickSnapshot(a, "meter", use, use, func(*string, *int) {}) },
		"a function is nil":     func(a *engine.App) { engine.SetQuickSnapshot(a, "meter", use, nil, expand) },
		"has started": func(a *engine.App) {
			if err := a.Tick(); err != nil {
				t.Fatal(err)
			}
			engine.SetQuickSnapshot(a, "meter", use, use, expand)
		},
	} {
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("the panic is %q; want it to contain %q", got, want)
				}
			}()
			call(newMeter(false).app)
		}()
	}
}
