package engine

// A tick gathers each player's input, and then calls the step, which advances the simulation once with that input.
// Drivers wrap the step as middleware wraps a handler.

// A Driver is called in each tick with the gathered input and the step. It may pass the input on, replace it, or not
// call step at all. It may hash, snapshot and restore the app. The gathered slice, and the one passed to step, are
// valid only during the call.
type Driver func(gathered []Input, step func([]Input) error) error

// AddDriver puts a driver around the app's step, and around the drivers that the app has already.
// The player of a replay is a driver.
//
// remove takes the driver out again. It may be called more than once, and from inside any driver.
func (a *App) AddDriver(driver Driver) (remove func()) {
	if a.inViewer() {
		return func() {}
	}
	return a.drivers.add(&driverNode{driver: driver})
}

// AddTickObserver is [App.AddDriver] for a driver that passes its input on unchanged, such as a
// recorder. Tick observers run inside all other drivers, whichever was added first, so they see
// exactly the input that is stepped with. They see neither resimulated nor predicted ticks.
//
// In network play, a tick may have run already on a right guess. Its step then brings back the result, and runs no system.
func (a *App) AddTickObserver(observer Driver) (remove func()) {
	return a.tickObservers.add(&driverNode{driver: observer})
}

// AddInputObserver is [App.AddTickObserver] for an observer that needs only the input in most ticks. It is cheaper in
// network play, where a tick is often confirmed after later ones have run, and showing its state takes three restores.
//
// readsState may be called before the observer, with the tick's input. If it returns false, then in that tick the
// observer must read nothing of the simulation but [App.Ticks] and [App.Done]. readsState itself may read only
// App.Ticks. Whatever it returns, event taps may have been called before the observer, and not during its step.
func (a *App) AddInputObserver(observer Driver, readsState func(inputs []Input) bool) (remove func()) {
	if readsState == nil {
		misuse("AddInputObserver with", "a nil readsState", "there is nothing to ask", "pass a function, or use AddTickObserver")
	}
	return a.tickObservers.add(&driverNode{driver: observer, readsState: readsState})
}

// Drive is [App.AddDriver] for a driver that is never removed.
//
// Deprecated: use [App.AddDriver].
func (a *App) Drive(driver Driver) { a.AddDriver(driver) }

// Witness is [App.AddTickObserver] for an observer that is never removed, and whose step always runs the systems. So it
// can see what they leave in transient fields or outside the simulation. In network play, that costs a second run of
// every tick that was guessed rightly.
func (a *App) Witness(observer Driver) {
	a.tickObservers.add(&driverNode{driver: observer, watchesSystems: true})
}

// driverChain is a linked list of drivers, nested around a step function. The newest is outermost.
type driverChain struct {
	outermost *driverNode
	step      func([]Input) error // what the innermost driver calls
}

// driverNode is one driver of a chain. A removed node keeps its inner pointer,
// because its driver may be running, and may still call its step.
type driverNode struct {
	driver Driver // nil once removed
	inner  *driverNode
	step   func([]Input) error // runs the chain from inner on; made once, so that a tick allocates nothing

	readsState     func([]Input) bool // see App.AddInputObserver; nil means always
	watchesSystems bool               // see App.Witness
}

func (c *driverChain) add(node *driverNode) (remove func()) {
	if node.driver == nil {
		misuse("add the driver", "nil", "there is nothing to call", "pass a function")
	}
	node.inner = c.outermost
	node.step = func(inputs []Input) error { return c.runFrom(node.inner, inputs) }
	c.outermost = node
	return func() { c.remove(node) }
}

func (c *driverChain) remove(node *driverNode) {
	node.driver = nil
	for at := &c.outermost; *at != nil; at = &(*at).inner {
		if *at == node {
			*at = node.inner
			return
		}
	}
}

// contains reports whether any driver of the chain matches.
func (c *driverChain) contains(matches func(*driverNode) bool) bool {
	for node := c.outermost; node != nil; node = node.inner {
		if matches(node) {
			return true
		}
	}
	return false
}

// run passes a tick's input through every driver to the step.
func (c *driverChain) run(inputs []Input) error { return c.runFrom(c.outermost, inputs) }

func (c *driverChain) runFrom(node *driverNode, inputs []Input) error {
	for node != nil && node.driver == nil {
		node = node.inner
	}
	if node == nil {
		return c.step(inputs)
	}
	return node.driver(inputs, node.step)
}
