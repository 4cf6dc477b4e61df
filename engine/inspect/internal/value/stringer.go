package value

import (
	"fmt"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/colonnade-engine/colonnade/engine/inspect/internal/choice"
)

// This file names integers by their String methods. Such a method is the game's code, and gets values that it may not
// expect, so it runs on a goroutine of its own. The game waits for it, but only briefly.

const (
	patience    = 20 * time.Millisecond // how long the game waits for String
	probes      = 256                   // how many values of a type are tried, in search of its names
	negatives   = 8                     // how many of them are below zero, if the type is signed
	minFormula  = 32                    // this many names that differ only in their numbers come from a formula
	maxLateText = 1024                  // the results of slow calls that are kept for a type
)

var (
	stringerType = reflect.TypeFor[fmt.Stringer]()
	numerals     = regexp.MustCompile(`0x[[:xdigit:]]+|-?\d+`)
	unknownName  = regexp.MustCompile(`(?i)^\W*(unknown|invalid|undefined)?\W*$`)

	stringers sync.Map // from a reflect.Type to its *stringer, which is nil if the type has no String method
)

// stringer calls the String method of one integer type.
type stringer struct {
	t reflect.Type

	mutex  sync.Mutex
	busy   bool            // a call is under way, so no other may start
	probed []string        // the texts of the values that have been tried, from the lowest on
	menu   []choice.Choice // the names among probed
	late   map[any]string  // the results of calls that outlasted the game's patience
}

// stringerOf returns nil unless t is an integer type with a String method.
func stringerOf(t reflect.Type) *stringer {
	if t.PkgPath() == "" || scalarKind(t) != "integer" {
		return nil
	}
	known, ok := stringers.Load(t)
	if !ok {
		var s *stringer
		if reflect.PointerTo(t).Implements(stringerType) {
			s = &stringer{t: t, late: map[any]string{}}
		}
		known, _ = stringers.LoadOrStore(t, s)
	}
	return known.(*stringer)
}

// stringOf returns what an integer's String method gives. It returns "" if there is none, if it panics, or if it is still running.
func stringOf(v reflect.Value) string {
	s := stringerOf(v.Type())
	if s == nil {
		return ""
	}
	own := Own(v)
	key := own.Interface()
	s.mutex.Lock()
	text, known := s.late[key]
	s.mutex.Unlock()
	if known {
		return text
	}

	result := make(chan string, 1)
	s.run(func(overdue func() bool) {
		text := callString(own)
		result <- text
		s.mutex.Lock()
		defer s.mutex.Unlock()
		if len(s.late) == maxLateText {
			clear(s.late)
		}
		if overdue() {
			s.late[key] = text
		}
	})
	if len(result) == 0 {
		return ""
	}
	return <-result
}

// run starts work, unless earlier work is still running, and waits until it ends or is overdue.
func (s *stringer) run(work func(overdue func() bool)) {
	s.mutex.Lock()
	wasBusy := s.busy
	s.busy = true
	s.mutex.Unlock()
	if wasBusy {
		return
	}

	deadline := time.Now().Add(patience)
	done := make(chan struct{})
	go func() {
		defer close(done)
		work(func() bool { return !time.Now().Before(deadline) })
		s.mutex.Lock()
		defer s.mutex.Unlock()
		s.busy = false
	}()
	select {
	case <-done:
	case <-time.After(time.Until(deadline)):
	}
}

func callString(v reflect.Value) (text string) {
	defer func() { _ = recover() }() // a value on which String panics has no name
	s, _ := reflect.TypeAssert[fmt.Stringer](v.Addr())
	return Cut(s.String(), maxSummary)
}

// names returns the menu of an enumeration, as far as it is known. Each call goes on with the search, until that is complete.
func (s *stringer) names() []choice.Choice {
	if s.nextProbe() < probes {
		s.run(s.probe)
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.menu == nil {
		s.menu = s.menuFrom(s.probed)
	}
	return s.menu
}

func (s *stringer) nextProbe() int {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return len(s.probed)
}

// probe tries further values. It stops once it is overdue, since the game is then running beside it.
func (s *stringer) probe(overdue func() bool) {
	for n := s.nextProbe(); n < probes; n++ {
		text := ""
		if v, ok := s.candidate(n); ok {
			text = callString(v)
		}
		s.mutex.Lock()
		s.probed = append(s.probed, text)
		s.menu = nil
		s.mutex.Unlock()
		if overdue() {
			return
		}
	}
}

// candidate returns the nth value to try, and whether the type can hold it. The values run up from 0, and then down from -1.
func (s *stringer) candidate(n int) (reflect.Value, bool) {
	if first := probes - negatives; n >= first && reflect.Zero(s.t).CanInt() {
		n = first - n - 1
	}
	v, err := parse(s.t, strconv.Itoa(n))
	return v, err == nil
}

// menuFrom picks the names from the candidates' texts. It leaves out what String methods give for other values: nothing,
// a formula such as "Kind(7)" or "7ms", a word such as "unknown", or an earlier name again. The result is not nil.
func (s *stringer) menuFrom(texts []string) []choice.Choice {
	formulas := map[string]int{}
	for _, text := range texts {
		formulas[numerals.ReplaceAllString(text, "#")]++
	}
	menu := []choice.Choice{}
	seen := map[string]bool{"": true}
	unnamed := 0
	for n, text := range texts {
		formula := numerals.ReplaceAllString(text, "#")
		repeats := formulas[formula] >= minFormula
		if seen[text] || strings.HasSuffix(formula, "(#)") || repeats && (formula != text || n > 0 && unknownName.MatchString(text)) {
			unnamed++
			continue
		}
		seen[text] = true
		v, _ := s.candidate(n)
		menu = append(menu, choice.Choice{Name: text, Value: v.Interface()})
	}

	// A type that names every value is a set of flags or a quantity.
	if len(menu) < 2 || len(texts) == probes && unnamed == 0 || !isWordy(menu) {
		return menu[:0]
	}
	return menu
}

// isWordy reports whether a menu is short, or most of its names begin with something other than a digit, as a hash does not.
func isWordy(menu []choice.Choice) bool {
	numeric := 0
	for _, c := range menu {
		if c.Name[0] >= '0' && c.Name[0] <= '9' {
			numeric++
		}
	}
	return len(menu) < minFormula || 2*numeric < len(menu)
}
