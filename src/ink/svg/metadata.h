// What inkfield adds to the SVGs that it writes.

#pragma once

#include <string>

namespace inkfield {

/// The namespace of the elements in `<metadata>`.
constexpr const char* svg_namespace = "urn:inkfield:1";

/// Marks the paths that are lettering, which later passes must not drop for being short.
constexpr const char* lettering_attribute = "inkfield:lettering";

/// What inkfield stores in its own SVGs.
struct SvgMetadata {
  std::string recipe;  // empty in other programs' files
  std::string fingerprint;
};

/// Parses no more than that takes. `name` is for messages.
[[nodiscard]] SvgMetadata read_svg_metadata(std::string bytes, const std::string& name);

}  // namespace inkfield
