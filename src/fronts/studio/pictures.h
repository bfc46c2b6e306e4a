// The pictures that the page asks for.

#pragma once

#include <string>

#include "studio/json.h"

namespace inkfield {

/// The draft that `wish` describes, as a packet with the handles. An SVG's is its strokes before
/// any pass.
[[nodiscard]] std::string draft_packet(const SourceRequest& request, const PageJson& wish,
                                       const Progress& progress);

/// A small PNG of a draft.
[[nodiscard]] std::string thumbnail_of(const SourceRequest& request, bool is_large,
                                       const Progress& progress);

/// The cropped photo of the scene at `index` as a PNG, with nothing cut away by strokes.
[[nodiscard]] std::string uncut_photo_of(const SourceRequest& request, std::size_t index,
                                         const Progress& progress);

/// A view of the exact picture as a packet, with the warnings and the handles.
[[nodiscard]] std::string exact_packet(const SourceRequest& request, const std::string& view,
                                       const Progress& progress);

/// Its report, as JSON.
[[nodiscard]] std::string figures_of(const SourceRequest& request, const Progress& progress);

/// The bytes that `render` would write to a file of this name.
[[nodiscard]] std::string exact_file(const SourceRequest& request, const std::string& name,
                                     double dpi, const Progress& progress);

/// What `render` would warn of for a file of this name.
[[nodiscard]] PageJson file_warnings(const SourceRequest& request, const std::string& name,
                                     const Progress& progress);

/// A packet of the lines that the ink limit takes away.
[[nodiscard]] std::string over_limit_packet(const SourceRequest& request, const Progress& progress);

/// The path in the config of what drew the ink near a point; null if there is none.
[[nodiscard]] PageJson owner_path(const SourceRequest& request, Point point, double reach_mm,
                                  const Progress& progress);

/// Text that changes whenever one of the files is saved.
[[nodiscard]] std::string stamp_of(const Paths& files);

}  // namespace inkfield
