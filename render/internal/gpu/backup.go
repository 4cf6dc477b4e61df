package gpu

import "image"

// This file saves targets from a lost context. All other textures can be made again from the draw list, but a game may
// fill a target once and show it ever after. So the pixels of a target that has come to rest are read back.

// maxBackupDelay is the most frames that a target rests before it is read back. A read waits for the device to finish,
// so the delay doubles with each one, and a target that is drawn every few frames soon causes no more.
const maxBackupDelay = 128

// backup is the copy of a target in main memory.
type backup struct {
	pixels []byte // nil until the first read
	idle   int    // the frames since a camera last drew into the target
	delay  int    // the target is read when idle passes this
	fresh  bool   // no camera has drawn since the read
}

// BackUpTargets ends a frame on a device that may be lost. It reads back the targets that are no longer drawn into.
func (p *Painter) BackUpTargets() error {
	for _, t := range p.targets {
		b := &t.backup
		if b.fresh || p.err != nil {
			continue
		}
		if b.idle <= b.delay {
			b.idle++
			continue
		}
		if b.pixels == nil {
			b.pixels = make([]byte, 4*t.drawn.size.X*t.drawn.size.Y)
		}
		p.drawInto(t.drawn)
		p.device.Read(t.drawn.size, b.pixels)
		p.check("read a target")
		b.fresh = true
		b.delay = min(2*b.delay+1, maxBackupDelay)
	}
	return p.err
}

// RestoreTargets gives a new painter the targets that the painter of a lost device had read back.
func (p *Painter) RestoreTargets(lost *Painter) error {
	for owner, old := range lost.targets {
		if old.backup.pixels == nil || owner.Released {
			continue
		}
		t := p.target(owner)
		t.backup = old.backup
		p.writeTexture(t.drawn.texture, 0, image.Rectangle{Max: t.drawn.size}, t.backup.pixels)
	}
	return p.err
}
