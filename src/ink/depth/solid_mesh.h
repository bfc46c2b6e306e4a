#pragma once

#include "depth/lens.h"
#include "depth/mesh.h"

namespace inkfield {

/// How a solid will be seen, which decides how fine its mesh is, and how large if it has no size.
struct SolidViewing {
  Camera camera;
  Canvas canvas;             // in the scene's own mm
  double magnification = 1;  // from those to the page's
  bool is_fitted = false;    // whether it may yet be enlarged to fill the canvas
  double nib_mm = 0.3;
};

/// A solid that holds no distributions, where it lies in its scene.
[[nodiscard]] Mesh mesh_of(const Solid& solid, const SolidViewing& viewing, const Stream& random,
                           const Progress& progress);

}  // namespace inkfield
