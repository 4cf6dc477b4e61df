package save

import "slices"

// Pending is a save that is being written.
type Pending struct {
	done chan struct{} // closed once the save has finished, and err is set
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

// makeRoom is called before a new save joins f.queue, which lists the saves in the order in which they are written.
// It waits until at most one is unfinished, so that snapshots do not pile up in memory. It then forgets those that
// have succeeded, or whose error Wait has returned.
//
// It returns the last save in the queue, which the new save must wait for before it writes. With an empty queue
// there is nothing to wait for, and it returns nil.
func (f *File) makeRoom() *Pending {
	if n := len(f.queue); n >= 2 {
		<-f.queue[n-2].done // saves finish in order, so all the earlier ones are done too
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
