package gpu

import "github.com/colonnade-engine/colonnade/render/internal/batch"

// light multiplies a view's area by its light. No view is lit yet.
func (p *Painter) light(*batch.Pass, framebuffer) {}
