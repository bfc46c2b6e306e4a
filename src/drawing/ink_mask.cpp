#include "drawing/ink_mask.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>

#include "core/parallel.h"

namespace inkfield {
namespace {

constexpr double finest_pitch_mm = 0.05;
constexpr double most_samples = 4e8;

/// The whole numbers above `from`, up to `to`, that are below `count`.
Range samples_in(double from, double to, std::size_t count) {
  const auto after = [&](double at) {
    return static_cast<std::size_t>(
        static_cast<int>(std::clamp(at + 1, 0.0, static_cast<double>(count))));
  };
  return {after(from), std::max(after(from), after(to))};
}

/// Calls `visit(word, mask)` for the words of a row that hold the bits in `columns`.
void each_word(Range columns, const auto& visit) {
  constexpr std::uint64_t all = ~std::uint64_t{0};
  for (std::size_t at = columns.begin; at < columns.end; at = (at / 64 + 1) * 64) {
    const std::size_t bits = std::min(columns.end - at, 64 - at % 64);
    visit(at / 64, all >> (64 - bits) << (at % 64));
  }
}

}  // namespace

InkMask::InkMask(const Canvas& canvas)
    : canvas_(canvas),
      pitch_(std::max(finest_pitch_mm,
                      std::sqrt(canvas.box.size().x * canvas.box.size().y / most_samples))),
      columns_(static_cast<std::size_t>(std::round(canvas.box.size().x / pitch_))),
      rows_(static_cast<std::size_t>(std::round(canvas.box.size().y / pitch_))),
      words_in_row_(columns_ / 64 + 1),
      bits_(words_in_row_ * rows_) {}

Point InkMask::in_samples(Point mm) const {
  // Each sample is off centre in its cell, so that a line at a round number of mm does not graze a
  // whole row.
  constexpr Point sample_in_cell{0.4142, 0.4142};
  return (mm - canvas_.box.low) / pitch_ - sample_in_cell;
}

void InkMask::draw(const Layer& layer, const Progress& progress) {
  std::size_t done = 0;
  for (const Polyline& stroke : layer.strokes) {
    progress.report(done++, layer.strokes.size());
    for (std::size_t i = 1; i < stroke.size(); ++i) {
      progress.check();
      draw({stroke[i - 1], stroke[i]}, layer.pen.width);
    }
  }
}

void InkMask::draw(Segment segment_mm, double width_mm) {
  Point top = in_samples(segment_mm.from);
  Point bottom = in_samples(segment_mm.to);
  if (top.y > bottom.y) std::swap(top, bottom);
  const double radius = width_mm / 2 / pitch_;
  const Point side = quarter_turn(unit(bottom - top)) * radius;
  const Range rows = samples_in(top.y - radius, bottom.y + radius, rows_);
  // The inked shape is convex, so a row meets it between its outermost crossings of the two round
  // ends and the two straight sides.
  for (std::size_t row = rows.begin; row < rows.end; ++row) {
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
    each_word(samples_in(left, right, columns_), [&](std::size_t word, std::uint64_t mask) {
      bits_[row * words_in_row_ + word] |= mask;
    });
  }
}

void InkMask::merge(const InkMask& other) {
  std::ranges::transform(bits_, other.bits_, bits_.begin(), std::bit_or<>{});
}

double InkMask::coverage() const {
  const double middle = (static_cast<double>(columns_) - 1) / 2;
  const double radius = static_cast<double>(columns_) / 2;
  std::size_t inked = 0;
  std::size_t all = 0;
  for (std::size_t row = 0; row < rows_; ++row) {
    const double y = static_cast<double>(row) - middle;
    const double half = canvas_.round ? std::sqrt(std::max(0.0, radius * radius - y * y)) : radius;
    const Range columns = samples_in(middle - half, middle + half, columns_);
    each_word(columns, [&](std::size_t word, std::uint64_t mask) {
      inked += static_cast<std::size_t>(std::popcount(bits_[row * words_in_row_ + word] & mask));
    });
    all += columns.size();
  }
  return static_cast<double>(inked) / static_cast<double>(all);
}

}  // namespace inkfield
