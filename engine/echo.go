package engine

import (
	"reflect"
	"slices"
	"unsafe"

	"github.com/colonnade-engine/colonnade/storage/deep"
)

// echo keeps the presentation from hearing one type of event twice, while a timeline repeats ticks.
type echo interface {
	begin()
	hold(tick uint64)
	revoke(confirmed uint64)
	publish(confirmed, leeway uint64)
	forget()
}

// mark is what is remembered of an event.
type mark struct {
	tick, sum uint64
	paired    bool
}

// echoOf is the echo of one queue. Its lists are in the order of ticks.
type echoOf[T any] struct {
	out    *[]T // what the presentation reads
	before int  // its length as the running tick began

	held     []T    // sent since the last publish
	marks    []mark // of held
	standing []mark // heard, from ticks that may yet be taken back
	revoked  []mark // heard, from ticks that were, and not seen again so far

	plan    *deep.Plan
	waiting map[uint64][]int // scratch
}

// addEcho leaves out teleports, which do no harm twice, and would be drawn as flights if they were missed.
func addEcho[T any](w *World, out *[]T) {
	if t := reflect.TypeFor[T](); t != reflect.TypeFor[Teleported]() {
		plan, _ := deep.For(t) // without one, the events all look alike
		w.echoes = append(w.echoes, &echoOf[T]{out: out, plan: plan, waiting: map[uint64][]int{}})
	}
}

func (e *echoOf[T]) begin() { e.before = len(*e.out) }

func (e *echoOf[T]) hold(tick uint64) {
	sent := (*e.out)[e.before:]
	for i := range sent {
		var h deep.Hasher
		if e.plan != nil {
			_ = h.Values(e.plan, unsafe.Pointer(&sent[i]), 1) // the plan is that of T; a partial sum will do
		}
		e.marks = append(e.marks, mark{tick: tick, sum: h.Sum()})
	}
	e.held, *e.out = append(e.held, sent...), slices.Delete(*e.out, e.before, len(*e.out))
}

// upTo returns how many marks are of a tick or of earlier ones.
func upTo(marks []mark, tick uint64) int {
	n := len(marks)
	for n > 0 && marks[n-1].tick > tick {
		n--
	}
	return n
}

func (e *echoOf[T]) revoke(confirmed uint64) {
	n := upTo(e.marks, confirmed)
	e.marks, e.held = e.marks[:n], slices.Delete(e.held, n, len(e.held))
	e.revoked = append(e.revoked, e.standing[upTo(e.standing, confirmed):]...)
	e.standing = e.standing[:0]
	slices.SortStableFunc(e.revoked, func(a, b mark) int { return int(int64(a.tick - b.tick)) })
}

func (e *echoOf[T]) publish(confirmed, leeway uint64) {
	// An equal event is the best counterpart, then one of the same tick, and then any that is near.
	e.pair(leeway, func(m mark) uint64 { return m.sum })
	e.pair(leeway, func(m mark) uint64 { return m.tick })
	e.pair(leeway, func(mark) uint64 { return 0 })
	for i, m := range e.marks {
		if !m.paired {
			*e.out = append(*e.out, e.held[i])
		}
		e.standing = append(e.standing, mark{tick: m.tick, sum: m.sum})
	}
	e.marks, e.held = e.marks[:0], slices.Delete(e.held, 0, len(e.held))
	e.standing = slices.Delete(e.standing, 0, upTo(e.standing, confirmed))
	e.revoked = slices.DeleteFunc(e.revoked, func(m mark) bool { return m.tick+leeway <= confirmed })
}

// pair cancels held events against revoked ones that have the same key, and are at most leeway ticks away.
func (e *echoOf[T]) pair(leeway uint64, key func(mark) uint64) {
	if len(e.revoked) == 0 || !slices.ContainsFunc(e.marks, func(m mark) bool { return !m.paired }) {
		return
	}
	clear(e.waiting)
	for i, m := range e.revoked {
		e.waiting[key(m)] = append(e.waiting[key(m)], i)
	}
	for i, m := range e.marks {
		if m.paired {
			continue
		}
		queue := e.waiting[key(m)]
		for len(queue) > 0 && e.revoked[queue[0]].tick+leeway < m.tick {
			queue = queue[1:]
		}
		if len(queue) > 0 && e.revoked[queue[0]].tick <= m.tick+leeway {
			e.marks[i].paired, e.revoked[queue[0]].paired, queue = true, true, queue[1:]
		}
		e.waiting[key(m)] = queue
	}
	e.revoked = slices.DeleteFunc(e.revoked, func(m mark) bool { return m.paired })
}

func (e *echoOf[T]) forget() {
	e.held = nil
	e.marks = nil
	e.standing = nil
	e.revoked = nil
}
