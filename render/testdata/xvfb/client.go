package xvfb

import (
	"encoding/binary"
	"image"
	"io"
	"net"
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"time"
)

// Window is another client's window. It speaks the X requests that xdotool has no command for.
type Window struct {
	t    testing.TB
	conn net.Conn
	id   uint32
}

// Find waits until a display shows a window of the given title.
func Find(t testing.TB, display, title string) Window {
	t.Helper()
	search := exec.CommandContext(t.Context(), "xdotool", "search", "--sync", "--onlyvisible", "--name", "^"+title+"$")
	search.Env = []string{"DISPLAY=" + display}
	found, err := search.Output()
	if err != nil {
		t.Fatalf("%v: %v", search, err)
	}
	id, err := strconv.ParseUint(strings.TrimSpace(string(found)), 10, 32)
	if err != nil {
		t.Fatal(err)
	}

	conn, err := net.Dial("unix", "/tmp/.X11-unix/X"+strings.TrimPrefix(display, ":"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = conn.Close() })
	if err := conn.SetDeadline(time.Now().Add(2 * time.Minute)); err != nil {
		t.Fatal(err)
	}
	w := Window{t, conn, uint32(id)}
	w.send([]byte{'l', 0}, []uint16{11, 0, 0, 0, 0}) // little-endian, version 11, no authority
	w.read(4 * int(binary.LittleEndian.Uint16(w.read(8)[6:])))
	return w
}

// AskToClose is the SendEvent that a window manager makes for the close button.
func (w Window) AskToClose() {
	protocols := w.atom("WM_PROTOCOLS")
	deleteWindow := w.atom("WM_DELETE_WINDOW")
	w.send([]byte{25, 0}, uint16(11), []uint32{w.id, 0},
		[]byte{33, 32, 0, 0}, []uint32{w.id, protocols, deleteWindow, 0, 0, 0, 0})
}

// Disconnect is KillClient: the server drops the window's owner, as it drops every client when the player logs out.
func (w Window) Disconnect() { w.send([]byte{113, 0}, uint16(2), w.id) }

// Destroy is DestroyWindow, which gives the owner no say.
func (w Window) Destroy() { w.send([]byte{4, 0}, uint16(2), w.id) }

// Picture is GetImage: what the server really shows.
func (w Window) Picture(width, height int) *image.NRGBA {
	w.send([]byte{73, 2}, uint16(5), w.id, []uint16{0, 0, uint16(width), uint16(height)}, ^uint32(0))
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	data := w.reply()[32:]
	for i := 0; i < len(img.Pix); i += 4 {
		copy(img.Pix[i:], []byte{data[i+2], data[i+1], data[i], 255})
	}
	return img
}

// atom is InternAtom, for a name whose length is a multiple of four.
func (w Window) atom(name string) uint32 {
	w.send([]byte{16, 0}, []uint16{uint16(2 + len(name)/4), uint16(len(name)), 0}, []byte(name))
	return binary.LittleEndian.Uint32(w.reply()[8:])
}

func (w Window) send(fields ...any) {
	for _, field := range fields {
		if err := binary.Write(w.conn, binary.LittleEndian, field); err != nil {
			w.t.Fatal(err)
		}
	}
}

func (w Window) reply() []byte {
	head := w.read(32)
	for head[0] > 1 { // an event, such as the change of keyboard that every client hears of when xdotool first types
		head = w.read(32)
	}
	if head[0] != 1 {
		w.t.Fatalf("X error %d", head[1])
	}
	return append(head, w.read(4*int(binary.LittleEndian.Uint32(head[4:])))...)
}

func (w Window) read(n int) []byte {
	data := make([]byte, n)
	if _, err := io.ReadFull(w.conn, data); err != nil {
		w.t.Fatal(err)
	}
	return data
}
