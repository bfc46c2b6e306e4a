#include "geometry/dashes.h"

#include <cmath>
#include <numeric>

namespace inkfield {
namespace {

double period_of(const DashPattern& pattern) {
  return std::accumulate(pattern.lengths.begin(), pattern.lengths.end(), 0.0);
}

void add_dashes(const Polyline& line, const DashPattern& pattern, const Progress& progress,
                std::vector<Polyline>& dashes) {
  const std::vector<double>& lengths = pattern.lengths;
  const double period = period_of(pattern);
  const double rounding = 1e-9 * period;
  std::size_t index = 0;
  // Where the current dash or gap ends, from the start of the current segment.
  double end = lengths[0] - std::fmod(std::fmod(pattern.offset, period) + period, period);
  while (end < 0 || (end == 0 && lengths[index % lengths.size()] > 0))
    end += lengths[++index % lengths.size()];

  Polyline dash;
  if (index % 2 == 0) dash.push_back(line.front());
  const auto keep_dash = [&] {
    if (pattern.has_dots || length_under(pattern.to_units, dash) > rounding) dashes.push_back(dash);
    dash.clear();
  };
  for (std::size_t i = 1; i < line.size(); ++i) {
    const double size = length(pattern.to_units.vector(line[i] - line[i - 1]));
    for (; end < size - rounding; end += lengths[index % lengths.size()]) {
      progress.check();
      const Point at = mix(line[i - 1], line[i], std::max(end, 0.0) / size);
      ++index;
      if (lengths[index % lengths.size()] == 0 && index % 2 == 1) {
        ++index;  // a gap of no length does not lift the pen
        continue;
      }
      if (dash.size() < 2 || end > rounding) dash.push_back(at);
      if (index % 2 == 1) keep_dash();
    }
    if (index % 2 == 0) dash.push_back(line[i]);
    end -= size;
  }
  if (index % 2 == 0) keep_dash();
}

}  // namespace

double length_under(const Transform& transform, const Polyline& line) {
  double sum = 0;
  for (std::size_t i = 1; i < line.size(); ++i)
    sum += length(transform.vector(line[i] - line[i - 1]));
  return sum;
}

double most_dashes(const std::vector<Polyline>& lines, const DashPattern& pattern) {
  const double period = period_of(pattern);
  double periods = 0;
  for (const Polyline& line : lines) periods += length_under(pattern.to_units, line) / period + 1;
  return periods * static_cast<double>(pattern.lengths.size()) / 2;
}

std::vector<Polyline> dashed(const std::vector<Polyline>& lines, const DashPattern& pattern,
                             const Progress& progress) {
  std::vector<Polyline> dashes;
  for (const Polyline& line : lines) add_dashes(line, pattern, progress, dashes);
  return dashes;
}

}  // namespace inkfield
