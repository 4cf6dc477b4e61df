// Package render draws a game: sprites and shapes on entities, cameras, and a canvas for
// text and whatever else is simplest to draw afresh each frame.
//
// After [Install], every entity with an [engine.Position] and a [Sprite], a [Shape] or
// [Overlays] is drawn, in the simulation and in the presentation alike. An [Animation], a
// [Material], a [Shader], a [Layer], [ByY], a rotation and a scale are optional. [Hidden]
// leaves an entity out, as does disabling it. Simulated entities are interpolated between their last two ticks,
// and children are placed relative to where their parents are drawn.
//
// Components name images, fonts and shaders by the handles of package asset, so they are
// plain data. The Draw phase only builds a list, so this package needs neither cgo nor a
// display. Package render/opengl rasterises the list.
//
// Every event here, such as [WindowResized] or [ToggleFullscreen], is sent in the presentation.
//
// World coordinates have y up, and are seen through each [Camera]. Screen coordinates are
// those of the mouse: window points from the top left corner with y down, or the pixels of a
// fixed [Screen].Resolution. In both, angles are radians from +x towards +y.
//
// Lower layers are drawn first. Within a layer come entities, then everything that is ordered [ByY], then
// canvas calls in the world, then canvas calls on the screen. Among entities that tie, the simulation's come
// first, and then the lower entity index. Calls that tie keep the order in which they were made. So the way
// that entities and images are stored never affects which of two things is on top.
package render
