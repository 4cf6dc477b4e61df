package engine

// A Driver comes between the input that a tick has gathered and its step. It may pass the input on,
// replace it, or not step at all. It may hash, snapshot and restore the app. Both slices are valid
// only during the call.
type Driver func(gathered []Input, step func([]Input) error) error

// Drive puts a driver around the app's step, and around the drivers that it has.
// The player of a replay is one.
func (a *App) Drive(driver Driver) {
	step := a.drive
	a.drive = func(gathered []Input) error { return driver(gathered, step) }
}

// Witness is [App.Drive] for a driver that passes its input on unchanged, such as a recorder. It goes
// inside every driver of Drive's, whichever came first, and so sees just the input that is stepped with.
func (a *App) Witness(witness Driver) {
	step := a.witnessed
	a.witnessed = func(inputs []Input) error { return witness(inputs, step) }
}
