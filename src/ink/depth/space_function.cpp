#include "depth/space_function.h"

#include "random/sampler.h"

namespace inkfield {

SpaceFunction::SpaceFunction(const Formula& formula, const Stream& stream)
    : program_({&formula, 1}, stream.scope(), random_from(stream)) {}

std::vector<double> SpaceFunction::at(std::span<const Point3> places) const {
  std::vector<double> values(places.size());
  FormulaInput input;
  FormulaLanes results{};
  for (std::size_t first = 0; first < places.size(); first += formula_lanes) {
    input.count = std::min(formula_lanes, places.size() - first);
    for (std::size_t lane = 0; lane < input.count; ++lane) {
      input[Operation::x][lane] = places[first + lane].x;
      input[Operation::y][lane] = places[first + lane].y;
      input[Operation::z][lane] = places[first + lane].z;
    }
    program_.run(input, {&results, 1});
    std::copy_n(results.begin(), input.count, &values[first]);
  }
  return values;
}

std::vector<Point3> SpaceFunction::slopes_at(std::span<const Point3> places, double step) const {
  std::vector<Point3> beside;
  beside.reserve(6 * places.size());
  for (const Point3 p : places) {
    for (const Point3 aside : {Point3{step, 0, 0}, Point3{0, step, 0}, Point3{0, 0, step}})
      beside.insert(beside.end(), {p + aside, p - aside});
  }
  const std::vector<double> v = at(beside);
  std::vector<Point3> slopes;
  for (std::size_t i = 0; i < v.size(); i += 6) {
    const Point3 slope =
        Point3{v[i] - v[i + 1], v[i + 2] - v[i + 3], v[i + 4] - v[i + 5]} * (0.5 / step);
    slopes.push_back(length(slope) < infinity ? slope : Point3{});
  }
  return slopes;
}

}  // namespace inkfield
