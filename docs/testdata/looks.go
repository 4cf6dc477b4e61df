// What the fragments of looks.md take for granted.
package given

var app *engine.App
