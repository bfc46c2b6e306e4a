#include "drawing/ink_mask.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>

#include "core/parallel.h"

namespace inkfield {
namespace {

SampleGrid grid_on(const Box& box, double finest_pitch_mm) {
  constexpr double most_samples = 4e8;
  const double pitch =
      std::max(finest_pitch_mm, std::sqrt(box.size().x * box.size().y / most_samples));
  return {box.low, pitch, static_cast<std::size_t>(std::round(box.size().x / pitch)),
          static_cast<std::size_t>(std::round(box.size().y / pitch))};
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

InkMask::InkMask(const Canvas& canvas, double finest_pitch_mm)
    : canvas_(canvas),
      grid_(grid_on(canvas.box, finest_pitch_mm)),
      words_in_row_(grid_.columns / 64 + 1),
      bits_(words_in_row_ * grid_.rows) {}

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
  const Segment segment{grid_.in_samples(segment_mm.from), grid_.in_samples(segment_mm.to)};
  each_row_of_capsule(segment, width_mm / 2 / grid_.pitch, grid_,
                      [&](std::size_t row, Range columns) {
                        each_word(columns, [&](std::size_t word, std::uint64_t mask) {
                          bits_[row * words_in_row_ + word] |= mask;
                        });
                      });
}

void InkMask::merge(const InkMask& other) {
  std::ranges::transform(bits_, other.bits_, bits_.begin(), std::bit_or<>{});
}

double InkMask::coverage() const {
  const double middle = (static_cast<double>(grid_.columns) - 1) / 2;
  const double radius = static_cast<double>(grid_.columns) / 2;
  std::size_t inked = 0;
  std::size_t all = 0;
  for (std::size_t row = 0; row < grid_.rows; ++row) {
    const double y = static_cast<double>(row) - middle;
    const double half = canvas_.round ? std::sqrt(std::max(0.0, radius * radius - y * y)) : radius;
    const Range columns = samples_in(middle - half, middle + half, grid_.columns);
    each_word(columns, [&](std::size_t word, std::uint64_t mask) {
      inked += static_cast<std::size_t>(std::popcount(bits_[row * words_in_row_ + word] & mask));
    });
    all += columns.size();
  }
  return static_cast<double>(inked) / static_cast<double>(all);
}

double InkMask::coverage_of(const Box& box) const {
  const Point low = grid_.in_samples(box.low);
  const Point high = grid_.in_samples(box.high);
  const Range columns = samples_in(low.x, high.x, grid_.columns);
  const Range rows = samples_in(low.y, high.y, grid_.rows);
  int inked = 0;
  for (std::size_t row = rows.begin; row < rows.end; ++row) {
    each_word(columns, [&](std::size_t word, std::uint64_t mask) {
      inked += std::popcount(bits_[row * words_in_row_ + word] & mask);
    });
  }
  return inked / std::max(static_cast<double>(columns.size() * rows.size()), 1.0);
}

}  // namespace inkfield
