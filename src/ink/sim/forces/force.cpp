#include "sim/forces/force.h"

#include <cmath>

#include "core/text.h"

namespace inkfield {

std::vector<bool> family_mask(const FamilyNames& names, const World& world) {
  std::vector<bool> mask;
  mask.reserve(world.families.size());
  for (const std::string& family : world.families)
    mask.push_back(!names || is_among(family, *names));
  return mask;
}

Graph graph_of(std::string title, Interval distances, const std::function<double(double)>& value) {
  constexpr int samples = 200;
  Graph graph{std::move(title), {}};
  for (int i = 0; i <= samples; ++i) {
    const double at = std::lerp(distances.low, distances.high, static_cast<double>(i) / samples);
    graph.curve.push_back({at, value(at)});
  }
  return graph;
}

GridSpace neighbour_space(const World& world) {
  const Box& box = world.canvas.box;
  if (world.settings.edges == Edges::wrap) return {box, true};
  return {box.grown(std::max(box.size().x, box.size().y)), false};
}

double size_against_a4(const Canvas& canvas) {
  constexpr double a4_canvas_mm2 = 267.0 * 180.0;
  return std::sqrt(canvas.box.size().x * canvas.box.size().y / a4_canvas_mm2);
}

}  // namespace inkfield
