// Package audio mixes a game's effects and music.
//
// The [Mixer] belongs to the presentation, which gets its own copy of the simulation's events.
// A tick that the sync test rolls back and repeats is heard once.
//
//	audio.PlayOn[Fired](app, asset.SoundAt("shot.wav"))
//	audio.Install(app).PlayMusic(asset.SoundAt("theme.ogg"))
//
// A playing sound is a [Voice] on a [Bus]. Its loudness is the product of its own volume, its
// bus's and the master's. Every change is spread over 10 ms, so that none clicks, and a limiter
// turns down a mix that would clip. A volume, pan or pitch that is out of range is clamped.
//
// An [Output] pulls samples at its own pace, so a late frame does not interrupt them; package
// sdlaudio connects one to the sound card. Without one, voices still run their time, in silence.
// Use everything except Output.Mix from the goroutine that runs the app. Once a sound has loaded, neither
// playing nor mixing it allocates.
package audio
