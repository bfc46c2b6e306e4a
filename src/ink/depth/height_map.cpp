#include "depth/height_map.h"

#include <fmt/format.h>

#include "core/error.h"
#include "core/limits.h"
#include "core/packing.h"
#include "core/text.h"

namespace inkfield {
namespace {

constexpr double height_steps = 65'535;
constexpr double track_steps = 50'000;

/// What the crossings before it suggest for one, on a plane through them.
std::int64_t expected_level(const std::vector<std::int64_t>& levels, std::size_t i,
                            std::size_t columns) {
  const std::int64_t left = i % columns > 0 ? levels[i - 1] : 0;
  if (i < columns) return left;
  return left + levels[i - columns] - (i % columns > 0 ? levels[i - columns - 1] : 0);
}

}  // namespace

PixelWindow crossings_in(const Crop& crop, const HeightMap& map) {
  const auto [columns, rows] = window_of(crop, map.columns - 1, map.rows - 1);
  return {{columns.begin, columns.end + 1}, {rows.begin, rows.end + 1}};
}

HeightMap reduced(const HeightMap& map, const PixelWindow& window, double most_along,
                  const Progress& progress) {
  const auto gaps = [](std::size_t count) { return static_cast<double>(count - 1); };
  const Point given{gaps(window.columns.size()), gaps(window.rows.size())};
  const double aspect = map.aspect * (given.x / gaps(map.columns)) / (given.y / gaps(map.rows));
  const double longer = std::max(aspect, 1 / aspect);
  const double along = std::min(most_along, std::sqrt(limits::ground_heights * longer));
  const Point kept{std::clamp(std::round(along * std::min(aspect, 1.0)), 1.0, given.x),
                   std::clamp(std::round(along * std::min(1 / aspect, 1.0)), 1.0, given.y)};
  HeightMap result{static_cast<std::size_t>(kept.x) + 1, static_cast<std::size_t>(kept.y) + 1,
                   aspect};
  result.heights.resize(result.columns * result.rows);
  const Point ratio{given.x / kept.x, given.y / kept.y};
  // Each is a mean under a tent that reaches to its neighbours.
  const auto under_tent = [](std::size_t index, double reach, Range range, const auto& visit) {
    const double middle = static_cast<double>(index) * reach;
    for (auto i = static_cast<std::size_t>(std::max(middle - reach + 1, 0.0));
         static_cast<double>(i) < middle + reach && i < range.size(); ++i)
      visit(range.begin + i, 1 - std::abs(static_cast<double>(i) - middle) / reach);
  };
  each_in_parallel(result.heights.size(), 256, progress, [&](std::size_t i) {
    double sum = 0;
    double known = 0;
    double all = 0;
    under_tent(i / result.columns, ratio.y, window.rows, [&](std::size_t y, double row_weight) {
      under_tent(i % result.columns, ratio.x, window.columns, [&](std::size_t x, double weight) {
        const float height = map.heights[y * map.columns + x];
        all += weight * row_weight;
        if (!std::isfinite(height)) return;
        known += weight * row_weight;
        sum += weight * row_weight * height;
      });
    });
    result.heights[i] =
        2 * known > all ? static_cast<float>(sum / known) : std::numeric_limits<float>::quiet_NaN();
  });
  return result;
}

// After its size, aspect, lowest and highest come the levels, each less what was expected. -1 is a
// hole.
std::string heights_text(const HeightMap& map) {
  double low = infinity;
  double high = -infinity;
  for (const double height : map.heights) {
    low = std::min(low, height);  // a hole is NaN, and changes neither
    high = std::max(high, height);
  }
  if (low > high)
    throw InputError("has no heights in the part that is drawn: all are marked as missing");
  std::vector<std::int64_t> levels;
  std::vector<std::int64_t> surprises;
  for (const double height : map.heights) {
    levels.push_back(std::isnan(height) ? -1
                                        : std::lround((height - low) /
                                                      std::max(high - low, 1e-300) * height_steps));
    surprises.push_back(levels.back() - expected_level(levels, surprises.size(), map.columns));
  }
  return fmt::format("{} {} {:.5g} {} {} {}", map.columns, map.rows, map.aspect, low, high,
                     packed(surprises));
}

HeightMap heights_in(std::string_view text) {
  const auto take = [&] { return number_in<double>(take_until(text, " ")).value_or(infinity); };
  const std::array head{take(), take(), take(), take(), take()};
  const auto [columns, rows, aspect, low, high] = head;
  std::vector<std::int64_t> levels = unpacked(text);
  if (!(std::min(columns, rows) >= 2 &&
        std::floor(columns) * std::floor(rows) == static_cast<double>(levels.size()) &&
        aspect > 1e-6 && aspect < 1e6 && low <= high && low > -1e38 && high < 1e38))
    return {};
  HeightMap map{static_cast<std::size_t>(columns), static_cast<std::size_t>(rows), aspect};
  for (std::size_t i = 0; i < levels.size(); ++i) {
    const auto level = static_cast<double>(levels[i] += expected_level(levels, i, map.columns));
    if (level < -1 || level > height_steps) return {};
    map.heights.push_back(level < 0
                              ? std::numeric_limits<float>::quiet_NaN()
                              : static_cast<float>(low + (high - low) * (level / height_steps)));
  }
  return map;
}

double aspect_in(std::string_view text) {
  return number_in<double>(split(text.substr(0, 100), " ").at(2)).value_or(1);
}

// Each line is its count of points, and then the steps from one to the next.
std::string track_text(const std::vector<Polyline>& lines) {
  std::vector<std::int64_t> numbers;
  for (const Polyline& line : lines) {
    numbers.push_back(std::ssize(line));
    std::array<std::int64_t, 2> last{};
    for (const Point p : line) {
      const std::array<std::int64_t, 2> own{std::lround(p.x * track_steps),
                                            std::lround(p.y * track_steps)};
      numbers.insert(numbers.end(), {own[0] - last[0], own[1] - last[1]});
      last = own;
    }
  }
  return packed(numbers);
}

std::vector<Polyline> track_in(std::string_view text) {
  const std::vector<std::int64_t> numbers = unpacked(text);
  std::vector<Polyline> lines;
  for (auto next = numbers.begin(); next != numbers.end();) {
    const std::int64_t count = *next++;
    if (count < 2 || 2 * count > numbers.end() - next) return {};
    Polyline& line = lines.emplace_back();
    for (Point at; std::ssize(line) < count; next += 2) {
      at += {static_cast<double>(next[0]), static_cast<double>(next[1])};
      if (!Box{{}, {track_steps, track_steps}}.contains(at)) return {};
      line.push_back(at / track_steps);
    }
  }
  return lines;
}

}  // namespace inkfield
