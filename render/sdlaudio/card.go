//go:build cgo

package sdlaudio

// extern void colonnadeFillAudio(void *handle, unsigned char *buffer, int size);
import "C"

import (
	"fmt"
	"runtime"
	"runtime/cgo"
	"unsafe"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/colonnade-engine/colonnade/engine/audio"
)

const (
	preferredRate = 48000 // frames a second; a frame is one sample for each channel

	// bufferFrames is the length of SDL's buffer, which lasts 21 ms at preferredRate. It is that long because the
	// mixing callback needs one of the Go scheduler's processors, and may wait 10 to 20 ms if all are busy.
	bufferFrames = 1024
)

// soundCard is an open SDL audio device. The zero value is closed.
type soundCard struct {
	id     sdl.AudioDeviceID
	output *audio.Output // the mixer's connection, which fills each buffer
	handle *cgo.Handle   // refers to this soundCard; SDL keeps the handle's address, so it is pinned
	pinner runtime.Pinner
}

// open opens the default device, and starts playing mixer on it.
func (c *soundCard) open(mixer *audio.Mixer) error {
	runtime.LockOSThread() // SDL keeps its error by thread
	defer runtime.UnlockOSThread()
	restore := silenceALSA()
	defer restore()
	sdl.SetHint(sdl.HINT_NO_SIGNAL_HANDLERS, "1") // the program handles signals itself
	if err := sdl.InitSubSystem(sdl.INIT_AUDIO); err != nil {
		return fmt.Errorf("sdlaudio: no sound: %w", err)
	}

	c.handle = new(cgo.NewHandle(c))
	c.pinner.Pin(c.handle)
	wanted := sdl.AudioSpec{
		Freq: preferredRate, Format: sdl.AUDIO_F32SYS, Channels: 2, Samples: bufferFrames,
		Callback: sdl.AudioCallback(C.colonnadeFillAudio), UserData: unsafe.Pointer(c.handle),
	}
	// Mixing at the device's own rate saves resampling twice. SDL converts the sample format and the channels if
	// need be.
	var got sdl.AudioSpec
	var err error
	c.id, err = sdl.OpenAudioDevice("", false, &wanted, &got, sdl.AUDIO_ALLOW_FREQUENCY_CHANGE)
	if c.id != 0 && (got.Freq < audio.MinRate || got.Freq > audio.MaxRate) { // the mixer cannot run at that rate, so let SDL resample
		sdl.CloseAudioDevice(c.id)
		c.id, err = sdl.OpenAudioDevice("", false, &wanted, &got, 0)
	}
	if c.id == 0 {
		c.close()
		return fmt.Errorf("sdlaudio: no sound: %w", err)
	}

	c.output = mixer.Connect(int(got.Freq))
	sdl.PauseAudioDevice(c.id, false) // a device opens paused
	return nil
}

// close stops the sound. It does nothing if the card is not open.
func (c *soundCard) close() {
	if c.handle == nil {
		return
	}
	if sdl.WasInit(sdl.INIT_AUDIO) != 0 { // closing the window first ends all of SDL
		if c.id != 0 {
			sdl.CloseAudioDevice(c.id) // waits for its thread
		}
		sdl.QuitSubSystem(sdl.INIT_AUDIO)
	}
	if c.output != nil {
		c.output.Close()
	}
	c.handle.Delete()
	c.pinner.Unpin()
	*c = soundCard{}
}

// colonnadeFillAudio is the callback that SDL's audio thread calls for each buffer.
//
//export colonnadeFillAudio
func colonnadeFillAudio(handle unsafe.Pointer, buffer *C.uchar, size C.int) {
	c := (*cgo.Handle)(handle).Value().(*soundCard)
	// The buffer is SDL's, and holds whole frames in the format that was asked for.
	c.output.Mix(unsafe.Slice((*float32)(unsafe.Pointer(buffer)), size/4)) // size is in bytes
}
