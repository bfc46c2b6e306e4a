#include "geometry/ink_mask.h"

#include <algorithm>
#include <cmath>
#include <functional>

namespace inkfield {
namespace {

constexpr double finest_pitch_mm = 0.05;
constexpr double most_samples = 2e7;

/// The whole numbers in `from..to` that are below `count`.
std::pair<std::size_t, std::size_t> samples_in(double from, double to, std::size_t count) {
  const auto limit = static_cast<double>(count);
  const double begin = std::clamp(std::ceil(from), 0.0, limit);
  const double end = std::clamp(std::floor(to) + 1, begin, limit);
  return {static_cast<std::size_t>(begin), static_cast<std::size_t>(end)};
}

}  // namespace

InkMask::InkMask(const Canvas& canvas)
    : canvas_(canvas),
      pitch_(std::max(finest_pitch_mm,
                      std::sqrt(canvas.box.size().x * canvas.box.size().y / most_samples))),
      columns_(static_cast<std::size_t>(std::round(canvas.box.size().x / pitch_))),
      rows_(static_cast<std::size_t>(std::round(canvas.box.size().y / pitch_))),
      inked_(columns_ * rows_) {}

void InkMask::draw(const Layer& layer) {
  // Off centre in its cell, so that a line at a round number of mm does not graze a whole row.
  constexpr Point sample_in_cell{0.4142, 0.4142};
  const auto in_samples = [&](Point p) { return (p - canvas_.box.low) / pitch_ - sample_in_cell; };
  for (const Polyline& stroke : layer.strokes) {
    for (std::size_t i = 1; i < stroke.size(); ++i) {
      draw({in_samples(stroke[i - 1]), in_samples(stroke[i])}, layer.pen.width / 2 / pitch_);
    }
  }
}

void InkMask::draw(Segment segment, double radius) {
  const auto [top, bottom] =
      segment.from.y <= segment.to.y ? segment : Segment{segment.to, segment.from};
  const Point side = quarter_turn(unit(bottom - top)) * radius;
  const auto [first_row, end_row] = samples_in(top.y - radius, bottom.y + radius, rows_);
  // The inked shape is convex, so a row meets it between its outermost crossings of the two round
  // ends and the two straight sides.
  for (std::size_t row = first_row; row < end_row; ++row) {
    const auto y = static_cast<double>(row);
    double left = infinity;
    double right = -infinity;
    for (const Point end : {top, bottom}) {
      const double half_squared = radius * radius - (y - end.y) * (y - end.y);
      if (half_squared < 0) continue;
      left = std::min(left, end.x - std::sqrt(half_squared));
      right = std::max(right, end.x + std::sqrt(half_squared));
    }
    for (const Point start : {top + side, top - side}) {
      if (y < start.y || y >= start.y + (bottom.y - top.y)) continue;
      const double x = start.x + (bottom.x - top.x) * (y - start.y) / (bottom.y - top.y);
      left = std::min(left, x);
      right = std::max(right, x);
    }
    fill(row, left, right);
  }
}

void InkMask::fill(std::size_t row, double from, double to) {
  const auto [begin, end] = samples_in(from, to, columns_);
  std::fill_n(inked_.data() + row * columns_ + begin, end - begin, 1);
}

void InkMask::merge(const InkMask& other) {
  std::ranges::transform(inked_, other.inked_, inked_.begin(), std::bit_or<std::uint8_t>{});
}

double InkMask::coverage() const {
  const double middle = (static_cast<double>(columns_) - 1) / 2;
  const double radius = static_cast<double>(columns_) / 2;
  std::size_t inked = 0;
  std::size_t all = 0;
  for (std::size_t row = 0; row < rows_; ++row) {
    const double y = static_cast<double>(row) - middle;
    const double half = canvas_.round ? std::sqrt(std::max(0.0, radius * radius - y * y)) : radius;
    const auto [begin, end] = samples_in(middle - half, middle + half, columns_);
    const std::uint8_t* const samples = inked_.data() + row * columns_;
    inked += static_cast<std::size_t>(std::count(samples + begin, samples + end, 1));
    all += end - begin;
  }
  return static_cast<double>(inked) / static_cast<double>(all);
}

}  // namespace inkfield
