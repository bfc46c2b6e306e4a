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
[[nodiscard]] std::string thumbnail_of(const SourceRequest& request, const Progress& progress);

/// The cropped photo that lies furthest back as a PNG, with nothing cut away by strokes.
[[nodiscard]] std::string uncut_photo_of(const SourceRequest& request, const Progress& progress);

/// A view of the exact picture as a packet, with the report, the warnings and the handles.
[[nodiscard]] std::string exact_packet(const SourceRequest& request, const std::string& view,
                                       const Progress& progress);

/// The bytes that `render` would write to a file of this name.
[[nodiscard]] std::string exact_file(const SourceRequest& request, const std::string& name,
                                     double dpi, const Progress& progress);

/// Text that changes whenever one of the files is saved.
[[nodiscard]] std::string stamp_of(const Paths& files);

}  // namespace inkfield
