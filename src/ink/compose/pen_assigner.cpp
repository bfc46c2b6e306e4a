#include "compose/pen_assigner.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/error.h"
#include "core/limits.h"
#include "core/text.h"

namespace inkfield {

bool stands_for_a_point(const Polyline& stroke, double dot_mm) {
  constexpr double file_rounding = 0.04;  // 0.002 mm of a dot as we write it
  return stroke.size() == 2 &&
         distance(bounds(stroke).size(), {dot_mm, 0}) < file_rounding * dot_mm;
}

std::size_t PenAssigner::add(const std::string& name, const Pen& look) {
  if (layers_->size() == limits::pens) {
    throw InputError(fmt::format(
        R"(it has over the limit of {} layers; set svg.pens = "one", or put each pen's strokes in one layer)",
        limits::pens));
  }
  Pen pen = look;
  pen.name = name;
  for (int twin = 2; is_among(pen.name, pen_names(*layers_)); ++twin)
    pen.name = fmt::format("{} {}", name, twin);
  layers_->push_back({pen, {}});
  return layers_->size() - 1;
}

std::size_t PenAssigner::open_layer(std::string_view label, const Pen& look) {
  const std::string text(trimmed(one_line(label)));
  const std::size_t layer = add(text.empty() ? "layer" : name_in_label(text), look);
  layers_->back().pen.codes = parse_label(text).codes;
  layers_->back().label = text;
  return layer;
}

std::size_t PenAssigner::layer_of_color(Color color) {
  if (!by_color_.contains(color.rgb)) by_color_[color.rgb] = add(name_of_color(color), {});
  return by_color_[color.rgb];
}

void PenAssigner::take_after(std::size_t layer, const Pen& look, bool is_stroked) {
  Layer& own = (*layers_)[layer];
  if (is_stroked ? stroked_.insert(layer).second : own.strokes.empty())
    own.pen = {own.pen.name, look.color, look.width, look.opacity, {}, own.pen.codes};
}

}  // namespace inkfield
