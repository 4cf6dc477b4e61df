package audio

// This file carries the failures of a sound device from the code that drives it, such as package sdlaudio, to the
// code that tells the player, such as the launcher.

// OnDeviceError sets the function that is told when the sound device cannot be opened, or stops working. Without
// one, the game only falls silent.
func (m *Mixer) OnDeviceError(report func(error)) { m.onDeviceError = report }

// ReportDeviceError passes an error to the function given to [Mixer.OnDeviceError], unless the error is nil. The
// code that plays an [Output] on a device calls it once for each failure, from the goroutine that runs the app.
func (m *Mixer) ReportDeviceError(err error) {
	if err != nil && m.onDeviceError != nil {
		m.onDeviceError(err)
	}
}
