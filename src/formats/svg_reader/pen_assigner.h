#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "drawing/drawing.h"

namespace inkfield {

/// A layer's name as Illustrator hides it in an id: "_x31__red" is "1 red".
[[nodiscard]] std::string name_in_id(std::string_view id);

/// Gives out an SVG's pens: one for each layer, and one for each colour drawn outside the layers.
class PenAssigner {
 public:
  explicit PenAssigner(std::vector<Layer>& layers) : layers_(&layers) {}

  /// A new pen, which keeps `label`.
  [[nodiscard]] std::size_t open_layer(std::string_view label, const Pen& look);

  /// Where a stroke that looks so belongs. A pen takes after its first stroke, and after a
  /// fill only until there is one.
  [[nodiscard]] Layer& layer_for(std::optional<std::size_t> layer, const Pen& look,
                                 bool is_stroked);

 private:
  std::size_t add(const std::string& name, const Pen& look);

  std::vector<Layer>* layers_;
  std::map<std::uint32_t, std::size_t> by_color_;
  std::set<std::size_t> stroked_;
};

}  // namespace inkfield
