#include "svg/gradient.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "geometry/svg_syntax.h"
#include "svg/measures.h"

namespace inkfield {
namespace {

constexpr int gradient_samples = 512;
constexpr std::size_t most_gradient_steps = 64;

std::string_view inherited(const Gradient& gradient, const char* name) {
  for (const pugi::xml_node link : gradient.chain) {
    if (const pugi::xml_attribute own = link.attribute(name)) return own.value();
  }
  return {};
}

/// `place` is 0 at the gradient's start and 1 at its end.
CssColor color_at(const Gradient& gradient, std::string_view spread, double place) {
  if (spread == "repeat") place -= std::floor(place);
  if (spread == "reflect") place = std::abs(std::remainder(place, 2));
  const std::vector<GradientStop>& stops = gradient.stops;
  const auto next = std::ranges::upper_bound(stops, place, {}, &GradientStop::offset);
  if (next == stops.begin()) return next->color;
  const GradientStop& last = *std::prev(next);
  if (next == stops.end()) return last.color;
  const double share = (place - last.offset) / (next->offset - last.offset);
  return {blended({next->color.color, share}, last.color.color),
          std::lerp(last.color.alpha, next->color.alpha, share)};
}

/// The lines or circles along which a gradient's colour is the same.
struct LevelLines {
  Transform to_page;  // for a linear gradient, from a space where x is the place
  Box reach;          // of the paint, in that space
  bool is_radial = false;
  Disc start{};
  Disc end{};

  /// The places that the paint lies between.
  [[nodiscard]] std::pair<double, double> span() const {
    if (!is_radial) return {reach.low.x, reach.high.x};
    double farthest = 0;
    for (const Point corner : corners_of(reach))
      farthest = std::max(farthest, distance(corner, start.center));
    return {0, (farthest - start.radius) /
                   (end.radius - start.radius - distance(start.center, end.center))};
  }

  /// Traces a ring round the paint that comes before `place`.
  void trace(double place, Tracer& tracer) const {
    if (is_radial) {
      const Point center = mix(start.center, end.center, place);
      const double radius = std::lerp(start.radius, end.radius, place);
      tracer.move_to(center + Point{radius, 0});
      tracer.arc_to(center, {radius, 0}, {0, radius}, {0, 360}, center + Point{radius, 0});
      return;
    }
    const Point margin = reach.size() / 8;
    const auto corners = corners_of({reach.low - margin, {place, reach.high.y + margin.y}});
    tracer.move_to(corners.back());
    for (const Point corner : corners) tracer.line_to(corner);
  }
};

LevelLines contours_of(const Gradient& gradient, const GradientUser& user) {
  const bool is_in_user_units = inherited(gradient, "gradientUnits") == "userSpaceOnUse";
  const Point whole = is_in_user_units ? user.viewport : Point{1, 1};
  const double diagonal = std::sqrt(dot(whole, whole) / 2);
  const auto point = [&](const char* x, const char* y, Point fallback) {
    return Point{length_in(inherited(gradient, x), whole.x).value_or(fallback.x),
                 length_in(inherited(gradient, y), whole.y).value_or(fallback.y)};
  };
  const Point size = user.own_box.size();
  LevelLines contours{user.to_page, {}};
  if (!is_in_user_units)
    contours.to_page = user.to_page * Transform{{size.x, 0}, {0, size.y}, user.own_box.low};
  contours.to_page =
      contours.to_page *
      parse_transform(inherited(gradient, "gradientTransform")).value_or(Transform{});
  contours.is_radial = local_name(gradient.chain.front().name()) == "radialGradient";
  if (contours.is_radial) {
    contours.end = {point("cx", "cy", whole / 2),
                    length_in(inherited(gradient, "r"), diagonal).value_or(diagonal / 2)};
    contours.start = {point("fx", "fy", contours.end.center),
                      length_in(inherited(gradient, "fr"), diagonal).value_or(0)};
  } else {
    const Point from = point("x1", "y1", {});
    const Point along = point("x2", "y2", {whole.x, 0}) - from;
    contours.to_page = contours.to_page * Transform{along, quarter_turn(along), from};
  }
  return contours;
}

/// A run of places whose colours are within a range.
struct ColorRun {
  std::array<double, 4> low{1, 1, 1, 1};
  std::array<double, 4> high{};
  std::vector<CssColor> colors;
  double end = 0;

  /// Takes a colour in, unless that would pass `range`.
  bool take(CssColor own, double range) {
    const std::array channels{own.color.red() * own.alpha, own.color.green() * own.alpha,
                              own.color.blue() * own.alpha, own.alpha};
    for (std::size_t i = 0; i < channels.size(); ++i) {
      low.at(i) = std::min(low.at(i), channels.at(i));
      high.at(i) = std::max(high.at(i), channels.at(i));
      if (high.at(i) - low.at(i) > range) return false;
    }
    colors.push_back(own);
    return true;
  }

  [[nodiscard]] CssColor mean() const {
    ColorSum sum;
    for (const CssColor own : colors) sum.add(own, 1.0 / static_cast<double>(colors.size()));
    return sum.mean();
  }
};

std::vector<ColorRun> runs_of(const Gradient& gradient, double first, double last, double range) {
  const std::string_view spread = inherited(gradient, "spreadMethod");
  if (spread != "repeat" && spread != "reflect") {
    // The colour is the same all the way beyond either end, so the samples are spent between them.
    first = std::clamp(first, -0.05, 1.05);
    last = std::clamp(last, -0.05, 1.05);
  }
  std::vector<ColorRun> runs(1);
  for (int i = 0; i < gradient_samples; ++i) {
    const CssColor own =
        color_at(gradient, spread, std::lerp(first, last, (i + 0.5) / gradient_samples));
    if (!runs.back().take(own, range)) runs.emplace_back().take(own, range);
    runs.back().end = std::lerp(first, last, (i + 1.0) / gradient_samples);
  }
  return runs;
}

}  // namespace

void ColorSum::add(CssColor paint, double weight) {
  red += weight * paint.alpha * paint.color.red();
  green += weight * paint.alpha * paint.color.green();
  blue += weight * paint.alpha * paint.color.blue();
  alpha += weight * paint.alpha;
}

CssColor ColorSum::mean() const {
  if (alpha == 0) return {{}, 0};
  return {color_of(red / alpha, green / alpha, blue / alpha), std::min(alpha, 1.0)};
}

std::vector<GradientStep> steps_of(const Gradient& gradient, const GradientUser& user, double range,
                                   const Progress& progress) {
  LevelLines contours = contours_of(gradient, user);
  const double scale = contours.to_page.scale();
  if (!std::isnormal(scale) || scale > 1e9) return {};
  const Transform from_page = contours.to_page.inverse();
  for (const Point corner : corners_of(user.painted)) contours.reach.include(from_page(corner));
  const auto [first, last] = contours.span();
  const bool has_extent = first < last && last - first < 1e6;
  if (!has_extent) return {};
  const std::vector<ColorRun> runs = runs_of(gradient, first, last, range);
  if (runs.size() > most_gradient_steps) return {};
  if (runs.size() == 1) return {{{}, runs[0].mean()}};

  Tracer tracer(contours.to_page, progress);
  std::vector<GradientStep> steps;
  for (const ColorRun& run : runs) {
    const Box around = user.painted.grown(1);
    if (&run == &runs.back()) {
      tracer.lines.push_back(corners_of(around));
    } else {
      contours.trace(run.end, tracer);
    }
    // A gradient that comes back to a colour takes the same pen for it.
    const CssColor mean = run.mean();
    const auto like = std::ranges::find_if(steps, [&](const GradientStep& step) {
      return std::max(color_distance(step.color.color, mean.color),
                      std::abs(step.color.alpha - mean.alpha)) < range / 2;
    });
    const CssColor color = like == steps.end() ? mean : like->color;
    // Each ring encloses the one before it, as far as the paint goes.
    const std::ptrdiff_t rings = steps.empty() ? 1 : 2;
    steps.push_back({cropped({tracer.lines.end() - rings, tracer.lines.end()}, around), color});
  }
  return steps;
}

}  // namespace inkfield
