// Package render draws a game: shapes on entities, a camera, and a canvas for
// text and whatever else is simplest to draw afresh each frame.
//
// After [Install], every entity with an [engine.Position] and a [Shape] is
// drawn, in the simulation and in the presentation alike. A [Material], a
// [Layer], a rotation and a scale are optional, and [Hidden] leaves it out, as does
// disabling the entity or its Shape. Simulated entities are drawn between their
// last two ticks, and children where their parents are drawn.
//
// The Draw phase only builds a list of instances, so this package needs neither
// cgo nor a display. Package render/opengl rasterises the list.
//
// World coordinates have y up, and are seen through the [Camera]. Screen
// coordinates are window points from the top left corner with y down, as mouse
// positions are. In both, angles are radians from +x towards +y.
//
// Lower layers are drawn first. Within a layer the world comes before the
// screen, and the world is drawn as simulated entities, then presentation
// entities, then canvas calls. Entities go by index and calls in the order
// made, so nothing that happens to tables or rows changes which of two is on top.
package render
