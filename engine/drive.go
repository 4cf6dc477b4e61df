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
func (a *App) AddDriver(driver Driver) (remove func()) { return a.drivers.add(driver) }

// AddTickObserver is [App.AddDriver] for a driver that passes its input on unchanged, such as a
// recorder. Tick observers run inside all other drivers, whichever was added first, so they see
// exactly the input that is stepped with. They see neither resimulated nor predicted ticks.
func (a *App) AddTickObserver(observer Driver) (remove func()) { return a.tickObservers.add(observer) }

// Drive is [App.AddDriver] for a driver that is never removed.
func (a *App) Drive(driver Driver) { a.AddDriver(driver) }

// Witness is [App.AddTickObserver] for an observer that is never removed.
func (a *App) Witness(observer Driver) { a.AddTickObserver(observer) }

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
}

func (c *driverChain) add(driver Driver) (remove func()) {
	if driver == nil {
		misuse("add the driver", "nil", "there is nothing to call", "pass a function")
	}
	node := &driverNode{driver: driver, inner: c.outermost}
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
