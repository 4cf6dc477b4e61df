// What the fragments of data.md take for granted.
package given

type Tuning struct{ Speed, Jump float32 }

var app *engine.App
