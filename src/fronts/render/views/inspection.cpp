#include "render/views/inspection.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "recipe/scenes.h"
#include "render/render.h"
#include "render/views/sketch.h"
#include "render/world.h"
#include "text/lettering.h"

namespace inkfield {
namespace {

constexpr std::size_t most_of_a_kind = 144;
constexpr Point panel_size{76, 50};  // mm
constexpr double title_height = 2.4;
constexpr double label_height = 1.9;

std::string figure(double value) { return fmt::format("{:.3g}", value == 0 ? 0 : value); }

class Chart {
 public:
  explicit Chart(std::size_t panels)
      : columns_(static_cast<std::size_t>(std::ceil(std::sqrt(static_cast<double>(panels))))),
        rows_((panels + columns_ - 1) / columns_) {}

  void draw(const Graph& graph) {
    const Box plot = open_panel(graph.title);
    const auto [low, high] = std::ranges::minmax(graph.curve, {}, &CurveKey<double>::value);
    const Interval values{std::min(low.value, 0.0), std::max(high.value, 0.0)};
    const Interval distances{graph.curve.front().at, graph.curve.back().at};
    const auto height = [&](double value) {
      return std::lerp(plot.high.y, plot.low.y, share(values, value));
    };
    Polyline& line = curves_.strokes.emplace_back();
    for (const auto& [at, value] : graph.curve) {
      line.push_back({std::lerp(plot.low.x, plot.high.x, share(distances, at)), height(value)});
    }
    rules_.strokes.push_back({{plot.low.x, height(0)}, {plot.high.x, height(0)}});
    label_side(plot, figure(values.low), figure(values.high));
    label_foot(plot, distances, "distance");
  }

  void draw(const Histogram& histogram) {
    const Box plot = open_panel(histogram.key);
    const double tallest = std::ranges::max(histogram.shares);
    const double pitch = plot.size().x / static_cast<double>(histogram.shares.size());
    for (std::size_t bin = 0; bin < histogram.shares.size(); ++bin) {
      const double left = plot.low.x + pitch * static_cast<double>(bin);
      const double top = plot.high.y - plot.size().y * histogram.shares[bin] / tallest;
      const int lines =
          histogram.shares[bin] > 0 ? static_cast<int>(std::ceil(0.5 * pitch / 0.3)) : 0;
      for (int line = 0; line < lines; ++line) {
        const double x = left + pitch * (0.25 + 0.5 * (line + 0.5) / lines);
        bars_.strokes.push_back({{x, plot.high.y}, {x, top}});
      }
      if (bin < histogram.names.size())
        write(histogram.names[bin], {left + pitch / 2, plot.high.y + 4}, label_height, 0.5, pitch);
    }
    label_side(plot, "0", figure(100 * tallest) + "%");
    if (!histogram.names.empty()) return;
    const double mean = std::lerp(plot.low.x, plot.high.x, share(histogram.range, histogram.mean));
    curves_.strokes.push_back({{mean, plot.low.y}, {mean, plot.high.y}});
    label_foot(
        plot, histogram.range,
        fmt::format("mean {}, deviation {}", figure(histogram.mean), figure(histogram.deviation)));
  }

  Box open_panel(const std::string& title) {
    const std::size_t row = opened_ / columns_;
    const Point corner{panel_size.x * static_cast<double>(opened_++ % columns_),
                       panel_size.y * static_cast<double>(row)};
    const Box plot{corner + Point{16, 11}, corner + panel_size - Point{3, 7}};
    write(title, {plot.low.x, plot.low.y - 2.5}, title_height, 0, plot.size().x);
    rules_.strokes.push_back(outline(plot));
    return plot;
  }

  [[nodiscard]] Drawing finish() const {
    const Point size{panel_size.x * static_cast<double>(columns_) + 4,
                     panel_size.y * static_cast<double>(rows_) + 3};
    const Canvas whole{{{}, size}, false};
    return clip_to({{size, whole, {0xffffff}}, {rules_, bars_, curves_, text_}}, whole);
  }

 private:
  static double share(Interval range, double value) {
    const double part = (value - range.low) / (range.high - range.low);
    return std::isfinite(part) ? part : 0.5;
  }

  /// Draws `text` at `height`, or smaller if it would be wider than `room`.
  void write(const std::string& text, Point anchor, double height, double align, double room) {
    add(text_, lettering(text, anchor, height * std::min(1.0, room / lettering_width(text, height)),
                         align));
  }

  void label_side(const Box& plot, const std::string& bottom, const std::string& top) {
    write(top, plot.low + Point{-1, label_height}, label_height, 1, 14);
    write(bottom, {plot.low.x - 1, plot.high.y}, label_height, 1, 14);
  }

  void label_foot(const Box& plot, Interval range, const std::string& middle) {
    const double y = plot.high.y + 4;
    write(figure(range.low), {plot.low.x, y}, label_height, 0, 9);
    write(middle, {plot.center().x, y}, label_height, 0.5, plot.size().x - 20);
    write(figure(range.high), {plot.high.x, y}, label_height, 1, 9);
  }

  std::size_t columns_;
  std::size_t rows_;
  std::size_t opened_ = 0;
  Layer rules_ = layer_of("rules", 0xb8b8b8, 0.2);
  Layer bars_ = layer_of("bars", 0x3f7cc4, 0.5);
  Layer curves_ = layer_of("curves", 0xd6402f, 0.45);
  Layer text_ = layer_of("text", 0x202020, 0.22);
};

}  // namespace

Inspection inspect(const Recipe& recipe) {
  Inspection inspection{{}, histograms_of(recipe, most_of_a_kind + 1), {}};
  const PlacedShapes shapes = shapes_of(recipe);
  for (std::size_t i = 0; i < recipe.scenes.size(); ++i) {
    const Scene& scene = recipe.scenes[i];
    for (const auto& force :
         make_forces(scene.forces, world_of(scene, context_of(recipe, i, shapes)))) {
      for (Graph& graph : force->graphs())
        inspection.graphs.push_back(
            {prefix_of(recipe.scenes[i]) + graph.title, std::move(graph.curve)});
    }
  }
  const auto cut_short = [&](auto& panels, std::string_view kind) {
    if (panels.size() <= most_of_a_kind) return;
    panels.resize(most_of_a_kind);
    inspection.warnings.push_back(
        fmt::format("only the first {} {} are shown", most_of_a_kind, kind));
  };
  cut_short(inspection.graphs, "force curves");
  cut_short(inspection.histograms, "distributions");
  return inspection;
}

Drawing chart(const Inspection& inspection) {
  const std::size_t panels = inspection.graphs.size() + inspection.histograms.size();
  Chart charts(std::max<std::size_t>(panels, 1));
  for (const Graph& graph : inspection.graphs) charts.draw(graph);
  for (const Histogram& histogram : inspection.histograms) charts.draw(histogram);
  if (panels == 0) charts.open_panel("no force curves, and no distributions");
  return charts.finish();
}

}  // namespace inkfield
