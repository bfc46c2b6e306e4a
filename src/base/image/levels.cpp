#include "image/levels.h"

#include <algorithm>
#include <numeric>

#include "core/maths.h"
#include "image/cutout.h"

namespace inkfield {
namespace {

using Histogram = std::array<double, 256>;

struct ToneCurve {
  LevelEnds ends;
  double exponent = 1;
  double floor = 0;  // that black is raised to

  [[nodiscard]] double stretched(double grey) const {
    return std::clamp((grey - ends.black) / (ends.white - ends.black), 0.0, 1.0);
  }

  /// The lights are lifted least, since a face on a dark ground is often lit well enough.
  [[nodiscard]] double at(double grey) const {
    grey = stretched(grey);
    const double lifted = grey + (portable::pow(grey, exponent) - grey) * (1 - 0.9 * grey);
    return lifted + floor * (1 - lifted) * (1 - lifted);
  }
};

/// The grey that so much of a histogram lies below.
double grey_at_share(const Histogram& counts, double share) {
  double left = share * std::accumulate(counts.begin(), counts.end(), 0.0);
  std::size_t grey = 0;
  for (; grey + 1 < counts.size() && counts[grey] < left; ++grey) left -= counts[grey];
  return static_cast<double>(grey) / 255;
}

/// Stretches the greys to black and white, and then lifts the shadows until most of the middle of
/// the picture is clear of them.
ToneCurve automatic_curve(const Photo& photo, const ImageSettings& image, const Palette& palette) {
  const Photo grey = in_grey(photo);
  const Grid kept = kept_shares(image, {{}, {1, 1}}, photo.width, photo.height);
  Histogram all{};
  Histogram middle{};
  for (std::size_t i = 0; i < kept.values.size(); ++i) {
    const Point away = kept.middle_of(i % photo.width, i / photo.width) - Point{0.5, 0.45};
    const double central = std::max(1 - 3 * dot(away, away), 0.0);
    all[(*grey.samples)[i]] += kept.values[i];
    middle[(*grey.samples)[i]] += kept.values[i] * central * central;
  }
  // A plain picture has nothing to bring out but its noise.
  constexpr double least_range = 0.04;
  ToneCurve curve{{grey_at_share(all, 0.003), grey_at_share(all, 0.997)}};
  const double range = curve.ends.white - curve.ends.black;
  if (range < least_range || image.style == PhotoStyle::lines) return {};
  // A photo with nearly the whole range is left as its maker had it.
  const double share = std::clamp((0.72 - range) / 0.27, 0.0, 1.0);
  curve.ends = {std::min(curve.ends.black * share, std::max(curve.ends.white - 0.25, 0.0)),
                1 - (1 - curve.ends.white) * share};

  // A backdrop that is nearly the paper's own grey would get a few stray lines.
  constexpr double backdrop = 0.08;
  if (const double light = grey_at_share(all, 1 - backdrop); palette.darkens && light > 0.94)
    curve.ends.white = std::min(curve.ends.white, light - 0.025);
  if (const double dark = grey_at_share(all, backdrop); !palette.darkens && dark < 0.06)
    curve.ends.black = std::max(curve.ends.black, dark + 0.025);
  if (curve.ends.white - curve.ends.black < least_range) return {};

  const auto exponent_to_lift = [&](double part, double wanted) {
    const double now = std::clamp(curve.stretched(grey_at_share(middle, part)), 0.01, 0.99);
    return portable::log(wanted) / portable::log(now);
  };
  curve.exponent =
      std::clamp(std::min(exponent_to_lift(0.55, 0.43), exponent_to_lift(0.75, 0.55)), 0.36, 1.0);

  // What is still nearly all dark would be a slab of ink, and take an age.
  double mean = 0;
  for (std::size_t i = 0; i < all.size(); ++i)
    mean += all[i] * curve.at(static_cast<double>(i) / 255);
  mean /= std::accumulate(all.begin(), all.end(), 0.0);
  if (palette.darkens) curve.floor = std::clamp(1.5 * (0.36 - mean), 0.0, 0.32);
  return curve;
}

}  // namespace

Photo leveled(const Photo& photo, const ImageSettings& image, const Palette& palette) {
  const auto* const ends = std::get_if<LevelEnds>(&image.levels);
  if (ends == nullptr && std::get<LevelsWord>(image.levels) == LevelsWord::none) return photo;
  const ToneCurve curve =
      ends != nullptr ? ToneCurve{*ends} : automatic_curve(photo, image, palette);
  std::array<std::uint8_t, 256> table{};
  for (std::size_t i = 0; i < table.size(); ++i) {
    table[i] = static_cast<std::uint8_t>(std::round(255 * curve.at(static_cast<double>(i) / 255)));
  }
  auto samples = std::make_shared<std::vector<std::uint8_t>>(*photo.samples);
  for (std::uint8_t& sample : *samples) sample = table[sample];
  return {photo.width, photo.height, photo.channels, samples};
}

}  // namespace inkfield
