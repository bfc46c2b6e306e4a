#pragma once

#include <optional>
#include <string>

#include "svg/page_size.h"
#include "svg/part.h"
#include "svg/reading.h"
#include "svg/shapes.h"

namespace inkfield {

/// Where an SVG's page goes on ours.
struct SvgPlacement {
  Transform to_page{};  // from mm on the file's own page
  /// Areas are cut to this, which must hold all that is to be drawn.
  Box reach = Box{{}, {}}.grown(25'000);
};

/// The shapes that a document paints, with curves followed within 0.005 mm where they are placed.
/// With a `part`, only that is taken, and the names of all parts are listed.
[[nodiscard]] SvgPicture read_shapes(SvgDocument& document, const SvgPage& page,
                                     const SvgReading& reading, const SvgPlacement& placement,
                                     const Progress& progress,
                                     const std::optional<SvgPart>& part = {});

}  // namespace inkfield
