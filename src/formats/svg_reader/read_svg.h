// Reading an SVG. Nothing here opens any file or address that the SVG names.

#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/corrections.h"
#include "drawing/drawing.h"
#include "formats/svg_reader/settings.h"
#include "geometry/tracer.h"

namespace inkfield {

/// What inkfield stores in its own SVGs.
struct SvgMetadata {
  std::string recipe;  // empty in other programs' files
  std::string fingerprint;
};

struct SvgContent {
  Drawing drawing;  // not yet clipped; its paper is the file's, if that gives one
  std::vector<std::string> warnings;
  Transform to_page{};  // from mm on the file's own page
};

/// An SVG that is parsed, and can be drawn on any page.
class SvgFile {
 public:
  /// `name` is for messages.
  SvgFile(std::string bytes, std::string name, const SvgSettings& settings,
          const Progress& progress, Corrections corrections = Corrections::on);

  [[nodiscard]] SvgMetadata metadata() const;
  /// Of the file's own page in mm, once it is turned. It may be beyond a page's limits.
  [[nodiscard]] Point size() const;
  /// Throws InputError if it is.
  void check_size() const;
  [[nodiscard]] bool has_usable_size() const;

  [[nodiscard]] SvgContent draw(const SvgTarget& target) const;

 private:
  struct Parsed;
  std::shared_ptr<Parsed> parsed_;
};

/// An SVG on its own page.
[[nodiscard]] SvgContent read_svg(std::string bytes, const std::string& name,
                                  const SvgSettings& settings = {});
[[nodiscard]] SvgMetadata read_svg_metadata(std::string bytes, const std::string& name);

}  // namespace inkfield
