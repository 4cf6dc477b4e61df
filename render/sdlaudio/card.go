//go:build cgo

package sdlaudio

// extern void colonnadeFillAudio(void *handle, unsigned char *buffer, int size);
import "C"

import (
	"cmp"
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
	handle *cgo.Handle // refers to this soundCard; SDL keeps the handle's address, so it is pinned
	pinner runtime.Pinner

	// output is the mixer's connection, which fills each buffer. It outlasts a device that fails, so that the next
	// device carries on from the same place in each sound.
	output *audio.Output
	rate   int32                     // the output's
	unused [2 * bufferFrames]float32 // where discard mixes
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
		Freq: cmp.Or(c.rate, preferredRate), Format: sdl.AUDIO_F32SYS, Channels: 2, Samples: bufferFrames,
		Callback: sdl.AudioCallback(C.colonnadeFillAudio), UserData: unsafe.Pointer(c.handle),
	}
	// Mixing at the device's own rate saves resampling twice. SDL converts the sample format and the channels if
	// need be.
	allowed := sdl.AUDIO_ALLOW_FREQUENCY_CHANGE
	if c.output != nil {
		allowed = 0 // the output keeps its rate
	}
	var got sdl.AudioSpec
	var err error
	c.id, err = sdl.OpenAudioDevice("", false, &wanted, &got, allowed)
	if c.id != 0 && (got.Freq < audio.MinRate || got.Freq > audio.MaxRate) { // the mixer cannot run at that rate, so let SDL resample
		sdl.CloseAudioDevice(c.id)
		c.id, err = sdl.OpenAudioDevice("", false, &wanted, &got, 0)
	}
	if c.id == 0 {
		c.closeDevice()
		return fmt.Errorf("sdlaudio: no sound: %w", err)
	}

	if c.output == nil {
		c.output = mixer.Connect(int(got.Freq))
		c.rate = got.Freq
	}
	sdl.PauseAudioDevice(c.id, false) // a device opens paused
	return nil
}

// failed reports whether SDL has given up on the open device, as it does after a failed write or an unplugging.
func (c *soundCard) failed() bool {
	return c.id != 0 && sdl.WasInit(sdl.INIT_AUDIO) != 0 && sdl.GetAudioDeviceStatus(c.id) == sdl.AUDIO_STOPPED
}

// discard mixes sound that nobody will hear, so that voices keep time between one device and the next.
func (c *soundCard) discard(seconds float32) {
	for frames := int(seconds * float32(c.rate)); frames > 0; frames -= bufferFrames {
		c.output.Mix(c.unused[:2*min(frames, bufferFrames)])
	}
}

// close stops the sound, and disconnects the mixer.
func (c *soundCard) close() {
	c.closeDevice()
	if c.output != nil {
		c.output.Close()
	}
	*c = soundCard{}
}

// closeDevice closes SDL's device, if one is open, and keeps the output.
func (c *soundCard) closeDevice() {
	if c.handle == nil {
		return
	}
	if sdl.WasInit(sdl.INIT_AUDIO) != 0 { // closing the window first ends all of SDL
		if c.id != 0 {
			sdl.CloseAudioDevice(c.id) // waits for its thread
		}
		sdl.QuitSubSystem(sdl.INIT_AUDIO)
	}
	c.handle.Delete()
	c.pinner.Unpin()
	c.handle = nil
	c.id = 0
}

// colonnadeFillAudio is the callback that SDL's audio thread calls for each buffer.
//
//export colonnadeFillAudio
func colonnadeFillAudio(handle unsafe.Pointer, buffer *C.uchar, size C.int) {
	c := (*cgo.Handle)(handle).Value().(*soundCard)
	// The buffer is SDL's, and holds whole frames in the format that was asked for.
	c.output.Mix(unsafe.Slice((*float32)(unsafe.Pointer(buffer)), size/4)) // size is in bytes
}
