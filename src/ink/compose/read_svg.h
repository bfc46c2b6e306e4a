// Reading an SVG. Nothing here opens any file or address that the SVG names.

#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "compose/svg_settings.h"
#include "drawing/drawing.h"
#include "geometry/tracer.h"
#include "svg/metadata.h"

namespace inkfield {

struct SvgContent {
  Drawing drawing;  // not yet clipped; its paper is the file's, if that gives one
  std::vector<std::string> warnings;
  Transform to_page{};  // from mm on the file's own page
};

[[nodiscard]] inline std::size_t bytes_of(const SvgContent& content) {
  return bytes_of(content.drawing);
}

/// An SVG that is parsed, and can be drawn on any page.
class SvgFile {
 public:
  /// `name` is for messages.
  SvgFile(std::string bytes, std::string name, const SvgSettings& settings,
          const Progress& progress);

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

}  // namespace inkfield
