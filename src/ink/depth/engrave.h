#pragma once

#include "depth/outlines.h"
#include "drawing/drawing.h"
#include "sim/forces/all.h"

namespace inkfield {

/// The lines that give one pen's surfaces their tone.
struct Engraving {
  std::size_t pen = 0;
  std::vector<Polyline> strokes;
  Grid target;  // the share of the paper that they are to ink
};

/// What an engraving goes by, besides the surfaces.
struct EngravingJob {
  const std::vector<SurfaceOutline>* outlines;  // which no line crosses
  const Drawing* sheet;                         // for its paper, canvas and pens
  Light light;
  double azimuth;  // the camera's
  const Forces* forces;
  const World* world;
};

[[nodiscard]] std::vector<Engraving> engrave(const SeenSurfaces& view, const EngravingJob& job,
                                             const Progress& progress);

}  // namespace inkfield
