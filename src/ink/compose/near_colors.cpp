// Weighted k-means. It starts from colours that lie far apart, so that a small accent keeps a pen.

#include "compose/near_colors.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <vector>

namespace inkfield {
namespace {

/// Brightness and two axes of hue, which count for more than in a picture's pixels: a thin line
/// shows its hue better than its shade.
using Tint = std::array<double, 3>;

Tint tint_of(Color color) {
  const double brightness = 0.3 * color.red() + 0.59 * color.green() + 0.11 * color.blue();
  return {brightness, 0.8 * (color.blue() - brightness), color.red() - brightness};
}

double squared_gap(const Tint& a, const Tint& b) {
  double sum = 0;
  for (std::size_t i = 0; i < a.size(); ++i) sum += (a.at(i) - b.at(i)) * (a.at(i) - b.at(i));
  return sum;
}

struct UsedColor {
  Color color;
  Tint tint;
  double weight = 0;
  std::size_t center = 0;
  double gap = 0;  // squared, to that centre
};

void assign(std::span<UsedColor> colors, std::span<const Tint> centers) {
  for (UsedColor& own : colors) {
    const auto nearest = std::ranges::min_element(
        centers, {}, [&](const Tint& c) { return squared_gap(c, own.tint); });
    own.center = static_cast<std::size_t>(nearest - centers.begin());
    own.gap = squared_gap(*nearest, own.tint);
  }
}

std::vector<Tint> far_apart(std::span<UsedColor> colors, std::size_t count) {
  std::vector<Tint> centers{std::ranges::max(colors, {}, &UsedColor::weight).tint};
  assign(colors, centers);
  while (centers.size() < count) {
    centers.push_back(std::ranges::max(colors, {}, [](const UsedColor& own) {
                        return own.gap * std::sqrt(own.weight);
                      }).tint);
    for (UsedColor& own : colors)
      own.gap = std::min(own.gap, squared_gap(centers.back(), own.tint));
  }
  return centers;
}

void move_to_means(std::span<Tint> centers, std::span<const UsedColor> colors) {
  std::vector<double> weights(centers.size());
  for (const UsedColor& own : colors) {
    const double share = own.weight / (weights[own.center] += own.weight);
    Tint& center = centers[own.center];
    for (std::size_t i = 0; i < center.size(); ++i)
      center.at(i) += share * (own.tint.at(i) - center.at(i));
  }
}

}  // namespace

std::map<std::uint32_t, Color> nearest_of_few(const std::map<std::uint32_t, double>& ink_mm,
                                              std::size_t count) {
  std::vector<UsedColor> colors;
  colors.reserve(ink_mm.size());
  for (const auto& [rgb, mm] : ink_mm)
    colors.push_back({{rgb}, tint_of({rgb}), std::sqrt(mm + 0.01)});
  if (colors.empty()) return {};
  std::vector<Tint> centers = far_apart(colors, std::min(count, colors.size()));
  constexpr int rounds = 12;
  for (int round = 0; round < rounds; ++round) {
    assign(colors, centers);
    move_to_means(centers, colors);
  }
  assign(colors, centers);

  // A colour that draws much goes before one that is a little nearer the middle.
  const auto unfitness = [](const UsedColor& own) { return (own.gap + 0.005) / own.weight; };
  std::map<std::size_t, const UsedColor*> fittest;
  for (const UsedColor& own : colors) {
    const UsedColor*& best = fittest[own.center];
    if (best == nullptr || unfitness(own) < unfitness(*best)) best = &own;
  }
  std::map<std::uint32_t, Color> stand_ins;
  for (const UsedColor& own : colors) stand_ins[own.color.rgb] = fittest[own.center]->color;
  return stand_ins;
}

}  // namespace inkfield
