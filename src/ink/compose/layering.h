// Masking, hiding and gathering the parts of a picture. Each part is a Drawing with all the pens.

#pragma once

#include <span>

#include "drawing/drawing.h"
#include "geometry/mask.h"
#include "shape/silhouette.h"

namespace inkfield {

/// Cuts a drawing's ink by a mask, which from then on is a barrier to that ink.
void apply_mask(Drawing& drawing, const Mask& mask, const Progress& progress);

/// The silhouette of some ink. Its margin counts from the ink's edge.
[[nodiscard]] Silhouette silhouette_of(const Drawing& ink, double margin_mm, double solid_mm,
                                       const Progress& progress);

/// The silhouette of an area that `ink` fills.
[[nodiscard]] Silhouette silhouette_of(const Drawing& ink, const Polygon& area, double margin_mm);

/// Takes away the ink that would touch a silhouette, and the crumbs that this leaves.
void hide(std::span<Drawing> behind, const Silhouette& silhouette, const Progress& progress);

/// Moves the ink of `parts`, in their order, into `whole`.
void gather(Drawing& whole, std::span<Drawing> parts);

}  // namespace inkfield
