package engine

import (
	"reflect"
	"slices"
	"unsafe"

	"github.com/colonnade-engine/colonnade/storage/deep"
)

// maxCheckpoints bounds a timeline's memory. It is more than a window of half a second needs at 60 ticks a second.
const maxCheckpoints = 32

// tickHistory is what a [Timeline] needs to go back to any tick that is not confirmed yet: checkpoints, which are
// snapshots of some ticks, and the input of every tick since the first checkpoint.
//
//	tick          40   41   42   43   44   45   46
//	checkpoints   x                   x
//	inputs             x    x    x    x    x    x
//	                        confirmed           latest
//
// Only the first checkpoint can be older than the confirmed tick. The history is empty after a tick has been run as a
// confirmed one, so a timeline that never predicts takes no snapshots.
type tickHistory struct {
	checkpoints []*checkpoint // in the order of their ticks
	inputs      [][]Input     // inputs[0] is of the tick after the first checkpoint
	reads       []analogReads // for each of inputs, what its tick has read of the second sticks and the triggers

	// What has been dropped is reused, since a snapshot costs least to take into memory that it has already.
	spareCheckpoints []*checkpoint
	spareInputs      [][]Input

	copier deep.Copier
}

// checkpoint is the app's state after a tick.
type checkpoint struct {
	tick   uint64
	state  Snapshot
	inputs []Input // the tick's input, which System.Input reports until the next tick
}

func (h *tickHistory) empty() bool { return len(h.checkpoints) == 0 }

// firstTick returns the tick of the first checkpoint.
func (h *tickHistory) firstTick() uint64 { return h.checkpoints[0].tick }

// countUpTo returns how many checkpoints are of the given tick or of earlier ones.
func (h *tickHistory) countUpTo(tick uint64) int {
	n := len(h.checkpoints)
	for n > 0 && h.checkpoints[n-1].tick > tick {
		n--
	}
	return n
}

// latestUpTo returns the latest checkpoint that is not after a tick.
func (h *tickHistory) latestUpTo(tick uint64) *checkpoint { return h.checkpoints[h.countUpTo(tick)-1] }

// take adds a checkpoint of the app's latest tick, unless there is one.
func (h *tickHistory) take(a *App) error {
	if !h.empty() && h.latestUpTo(a.Ticks()).tick == a.Ticks() {
		return nil
	}
	if len(h.checkpoints) == maxCheckpoints {
		h.thin()
	}

	c := pop(&h.spareCheckpoints)
	if c == nil {
		c = new(checkpoint)
	}
	if err := c.state.Take(a); err != nil {
		h.spareCheckpoints = append(h.spareCheckpoints, c)
		return err
	}
	c.tick = a.Ticks()
	c.inputs = append(c.inputs[:0], a.seats.current...)
	h.checkpoints = append(h.checkpoints, c)
	return nil
}

// thin drops the checkpoint whose neighbours are closest together, so that the rest stay evenly spread.
func (h *tickHistory) thin() {
	gapWithout := func(i int) uint64 { return h.checkpoints[i+1].tick - h.checkpoints[i-1].tick }
	best := 1
	for i := 2; i < len(h.checkpoints)-1; i++ {
		if gapWithout(i) < gapWithout(best) {
			best = i
		}
	}
	h.dropCheckpoints(best, best+1)
}

// restore puts the app in the checkpoint's state. It leaves alone the input that is being gathered.
func (c *checkpoint) restore(a *App) error {
	if err := c.state.restore(a); err != nil {
		return err
	}
	a.seats.use(c.inputs)
	return nil
}

// setInput stores a copy of a tick's input. The history must reach the tick before.
func (h *tickHistory) setInput(tick uint64, inputs []Input) {
	h.forgetAfter(tick - 1)
	h.inputs = append(h.inputs, h.copyInputs(pop(&h.spareInputs), inputs))
	h.reads = append(h.reads, analogReads{})
}

// inputOf returns the stored input of a tick, which only Timeline.Amend may change.
func (h *tickHistory) inputOf(tick uint64) []Input { return h.inputs[tick-h.firstTick()-1] }

// readsOf returns the reads of a tick whose input is stored.
func (h *tickHistory) readsOf(tick uint64) *analogReads { return &h.reads[tick-h.firstTick()-1] }

// copyInputs copies inputs into the memory of dst. Commands are copied deeply, since a system may change them.
func (h *tickHistory) copyInputs(dst, inputs []Input) []Input {
	dst = append(dst[:0], inputs...)
	for seat := range dst {
		if len(inputs[seat].Commands) > 0 {
			dst[seat].Commands = h.copyCommands(inputs[seat].Commands)
		}
	}
	return dst
}

func (h *tickHistory) copyCommands(commands []any) []any {
	defer h.copier.Reset()
	copies := make([]any, len(commands))
	plan, err := deep.For(reflect.TypeFor[any]())
	if err == nil {
		// Both slices hold len(commands) values of the plan's type.
		err = h.copier.Copy(plan, unsafe.Pointer(&copies[0]), unsafe.Pointer(&commands[0]), len(commands))
	}
	if err != nil { // a command holds a function or a channel, which can only be shared
		copy(copies, commands)
	}
	return copies
}

// forgetAfter drops what is known of the ticks after the given one.
func (h *tickHistory) forgetAfter(tick uint64) {
	h.dropInputs(int(tick-h.firstTick()), len(h.inputs))
	h.dropCheckpoints(h.countUpTo(tick), len(h.checkpoints))
}

// forgetBefore drops what is needed only to reach the ticks before the given one.
func (h *tickHistory) forgetBefore(tick uint64) {
	h.dropInputs(0, int(h.latestUpTo(tick).tick-h.firstTick()))
	h.dropCheckpoints(0, h.countUpTo(tick)-1)
}

func (h *tickHistory) forgetAll() {
	h.dropInputs(0, len(h.inputs))
	h.dropCheckpoints(0, len(h.checkpoints))
}

func (h *tickHistory) dropCheckpoints(from, to int) {
	h.spareCheckpoints = append(h.spareCheckpoints, h.checkpoints[from:to]...)
	h.checkpoints = slices.Delete(h.checkpoints, from, to)
}

func (h *tickHistory) dropInputs(from, to int) {
	h.spareInputs = append(h.spareInputs, h.inputs[from:to]...)
	h.inputs = slices.Delete(h.inputs, from, to)
	h.reads = slices.Delete(h.reads, from, to)
}

// pop removes and returns the last value of a stack, or the zero value if there is none.
func pop[T any](stack *[]T) (last T) {
	if n := len(*stack); n > 0 {
		last = (*stack)[n-1]
		*stack = slices.Delete(*stack, n-1, n)
	}
	return last
}
