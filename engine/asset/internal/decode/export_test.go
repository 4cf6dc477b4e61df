package decode

// Sound decodes the whole of a file that [OpenSound] accepts.
func Sound(data []byte) (*PCM, error) {
	e, err := OpenSound(data, func() {})
	if err != nil {
		return nil, err
	}
	return e.Decode(func() {})
}
