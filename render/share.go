package render

// This file shares the builder's two steps among helpers. Only the system's goroutine may load an image. A helper that
// meets a new one leaves its piece stalled, and that goroutine does the step again for the piece.

// buildShared does both steps on all workers.
func (b *builder) buildShared() {
	for len(b.helpers) < b.workers.Size(b.rowCount) {
		b.helpers = append(b.helpers, &worker{builder: b, images: imageFinder{assets: b.assets, recent: new(recentImages)}})
	}
	for _, w := range b.helpers {
		w.images.refresh()
	}
	b.perTask = max(1, maxChunkRows*len(b.pieces)/b.rowCount) // about a full chunk's rows

	b.workers.Run(b, b.tasks(), b.rowCount)
	if !b.roomGiven {
		b.redoStalled((*worker).cull)
		b.workers.Run(b, b.tasks(), b.rowCount) // the first step now has all its images
	}
	b.redoStalled((*worker).write)
}

func (b *builder) tasks() int { return (len(b.pieces) + b.perTask - 1) / b.perTask }

// First implements [team.Work].
func (b *builder) First(helper, task int) { b.doTask((*worker).cull, helper, task) }

// Between implements [team.Work]. The second step cannot begin while a piece is stalled, since its size is unknown.
func (b *builder) Between() (tasks int) {
	b.roomGiven = false
	for i := range b.pieces {
		if b.pieces[i].stalled {
			return 0
		}
	}
	b.giveRoom()
	b.roomGiven = true
	return b.tasks()
}

// Second implements [team.Work].
func (b *builder) Second(helper, task int) { b.doTask((*worker).write, helper, task) }

func (b *builder) doTask(step func(*worker, *piece) (done bool), helper, task int) {
	first := task * b.perTask
	for i := first; i < min(first+b.perTask, len(b.pieces)); i++ {
		p := &b.pieces[i]
		p.stalled = !step(b.helpers[helper], p)
	}
}

func (b *builder) redoStalled(step func(*worker, *piece) (done bool)) {
	for i := range b.pieces {
		if p := &b.pieces[i]; p.stalled {
			step(b.own, p)
		}
	}
}
