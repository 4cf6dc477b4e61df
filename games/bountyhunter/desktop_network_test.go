//go:build cgo && linux

package main

import (
	"flag"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

var pictures = flag.String("network-pictures", "", "keep pictures of the network menus in this `folder`")

func (d *desktop) keepPicture(name string) {
	if *pictures == "" {
		return
	}
	file, err := os.Create(filepath.Join(*pictures, name+".png"))
	if err == nil {
		err = png.Encode(file, d.picture())
		_ = file.Close() // it is only to be looked at
	}
	if err != nil {
		d.t.Fatal(err)
	}
}

// hear waits for the game to say something, and returns the rest of that line.
func (d *desktop) hear(text string) (rest string) {
	d.t.Helper()
	d.until(text, func() (whole bool) {
		_, rest, _ = strings.Cut(d.said(), text)
		rest, _, whole = strings.Cut(rest, "\n")
		return whole
	})
	return rest
}

// press waits after each key for the picture to change, since a menu takes its keys a frame at a time.
func (d *desktop) press(keys ...string) {
	d.t.Helper()
	for _, key := range keys {
		before := d.middle()
		d.xdotool("key", key)
		d.until("the key "+key, func() bool { return d.middle() != before })
	}
}

// middle sums up the arena, once it has come to rest.
func (d *desktop) middle() (sum uint64) {
	d.t.Helper()
	picture := d.picture()
	for y := 150; y < 620; y++ {
		for x := 200; x < 570; x++ {
			c := colorAt(picture, x, y)
			sum = sum*31 + uint64(c.R) + uint64(c.G)
		}
	}
	return sum
}

func TestHostingAndJoiningFromTheMenu(t *testing.T) {
	t.Parallel()
	const settings = "players = 3\naddress = \"127.0.0.1:0\"\n[match]\ncountdown = 0\ntime = 1000\n[bounty]\ncount = 0\n"
	host := newDesktop(t)
	guest := newDesktop(t)
	hostEnded := host.play(settings)
	guestEnded := guest.play(settings)
	for _, d := range []*desktop{host, guest} {
		d.xdotool("key", "p")
		d.await(Paused)
		d.press("End", "Up", "Return")
	}
	host.keepPicture("offline")
	host.press("Up", "Up") // round from the code's field, past Back
	host.xdotool("key", "Return")
	code := host.hear("join code: ")
	host.await(Restarted)
	host.keepPicture("lobby")

	guest.xdotool("key", "Return")
	guest.hear("that is not a join code")
	guest.xdotool("type", code)
	guest.xdotool("key", "Return")
	host.hear("the player in seat 1 has joined")
	for _, d := range []*desktop{host, guest} {
		d.await(Running)
		d.xdotool("windowfocus", "--sync", d.window)
	}
	guest.keepPicture("guest")
	guest.xdotool("key", "F4")
	guest.hear("a save cannot be loaded into a network game")

	host.xdotool("key", "p")
	guest.await(Paused)
	host.await(Paused)
	guest.keepPicture("paused")
	host.xdotool("key", "q")
	hostEnded()
	guest.hear("the host is gone: it left the match at tick")
	guest.await(Running)
	guest.keepPicture("alone")
	guest.xdotool("windowfocus", "--sync", guest.window, "key", "p")
	guest.await(Paused)
	guest.xdotool("key", "q")
	guestEnded()
}
