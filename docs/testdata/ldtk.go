// What the fragments of ldtk.md take for granted.
package given

var app *engine.App
