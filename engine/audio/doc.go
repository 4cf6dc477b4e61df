// Package audio mixes a game's effects and music.
//
// The [Mixer] belongs to the presentation, the app's world for what is shown and not simulated, which gets its
// own copy of the simulation's events. When the sync test, a check of determinism, rolls a tick back and
// repeats it, the tick's sounds play only once.
//
//	audio.PlayOn[Fired](app, asset.SoundAt("shot.wav"))
//	audio.Install(app).PlayMusic(asset.SoundAt("theme.ogg"))
//
// A playing sound is a [Voice] on a [Bus]. Its loudness is the product of its own volume, its
// bus's and the master's. Every change is spread over 10 ms, to avoid clicks, and a limiter
// turns down a mix that would clip. A volume, pan or pitch that is out of range is clamped.
//
// An [Output] pulls samples at its own pace, so a late frame does not interrupt the sound. Package sdlaudio
// connects an output to the sound card. Without an output, voices are silent, but still last as long as they
// would have. Use everything except Output.Mix from the goroutine that runs the app.
//
// A sound of over ten seconds is streamed: the output decodes it as it plays. A shorter effect is resampled when it
// is first heard, and from then on neither playing nor mixing it allocates.
package audio
