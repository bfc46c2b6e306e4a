#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "drawing/drawing.h"

namespace inkfield {

/// Whether a stroke is a dot of that length, and not just any short stroke, which may be part of a
/// line.
[[nodiscard]] bool stands_for_a_point(const Polyline& stroke, double dot_mm);

/// Gives out an SVG's pens: one for each layer, and one for each colour drawn outside the layers.
class PenAssigner {
 public:
  explicit PenAssigner(std::vector<Layer>& layers) : layers_(&layers) {}

  /// Adds a layer that keeps `label`, with a new pen, and returns its index.
  [[nodiscard]] std::size_t open_layer(std::string_view label, const Pen& look);

  /// The index of a colour's own layer, which is added if there is none.
  [[nodiscard]] std::size_t layer_of_color(Color color);

  /// A pen takes its look from its first stroked shape, or from its first filled one until there is
  /// a stroked one.
  void take_after(std::size_t layer, const Pen& look, bool is_stroked);

 private:
  std::size_t add(const std::string& name, const Pen& look);

  std::vector<Layer>* layers_;
  std::map<std::uint32_t, std::size_t> by_color_;
  std::set<std::size_t> stroked_;
};

}  // namespace inkfield
