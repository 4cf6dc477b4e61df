package save

import "slices"

// Pending is a save that is being written.
type Pending struct {
	done chan struct{}
	err  error
	seen bool // Wait has returned err
}

// Done reports whether [Pending.Wait] would return at once.
func (p *Pending) Done() bool {
	select {
	case <-p.done:
		return true
	default:
		return false
	}
}

// Wait returns when the save is on the disk, or has failed and left the slot as it was.
func (p *Pending) Wait() error {
	<-p.done
	p.seen = true
	return p.err
}

// makeRoom waits until at most one save is unfinished. It then removes from the queue the saves that have succeeded,
// or whose error Wait has returned. It returns the latest save that is left, or nil.
func (f *File) makeRoom() *Pending {
	if n := len(f.queue); n >= 2 {
		<-f.queue[n-2].done
	}
	f.queue = slices.DeleteFunc(f.queue, func(p *Pending) bool { return p.Done() && (p.err == nil || p.seen) })
	if len(f.queue) == 0 {
		return nil
	}
	return f.queue[len(f.queue)-1]
}

func (f *File) waitForSaves() {
	for _, p := range f.queue {
		<-p.done
	}
}
