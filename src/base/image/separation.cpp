#include "image/separation.h"

#include <algorithm>
#include "core/maths.h"
#include "core/parallel.h"

namespace inkfield {
namespace {

constexpr std::size_t lattice_side = 17;

/// The colour that the pens should give. Like a print, it stops short of black and of white.
Rgb aim_for(const Rgb& photo, const Palette& palette, const ImageSettings& image) {
  Rgb aim = rgb_of(palette.paper);
  for (std::size_t c = 0; c < 3; ++c) {
    const double low = palette.darkens ? aim[c] * (1 - image.darkest) : aim[c];
    const double high = palette.lightens ? aim[c] + image.darkest * (1 - aim[c]) : aim[c];
    const double level = palette.darkens ? 1 - portable::pow(1 - photo[c], image.gamma)
                                         : portable::pow(photo[c], image.gamma);
    aim[c] = low + (high - low) * level;
  }
  return aim;
}

/// The colour is linear in each pen's share, so each in turn is set to its best, over and over.
/// `prices` are what each pen's whole share costs, as half a squared error.
void settle_shares(std::vector<double>& shares, const Rgb& aim, const Palette& palette, double most,
                   const std::vector<double>& prices) {
  constexpr int sweeps = 60;
  constexpr double thrift = 0.01;  // of two mixes that look alike, the one with less ink wins
  const std::vector<Pen>& pens = palette.pens;
  for (int sweep = 0; sweep < sweeps; ++sweep) {
    double change = 0;
    Rgb under = rgb_of(palette.paper);
    for (std::size_t pen = 0; pen < pens.size(); ++pen) {
      Rgb without = under;
      Rgb with = inked(under, pens[pen], 1);
      for (std::size_t later = pen + 1; later < pens.size(); ++later) {
        if (shares[later] == 0) continue;
        without = inked(without, pens[later], shares[later]);
        with = inked(with, pens[later], shares[later]);
      }
      double toward = 0;
      double effect = thrift;
      for (std::size_t c = 0; c < 3; ++c) {
        toward += (with[c] - without[c]) * (aim[c] - without[c]);
        effect += (with[c] - without[c]) * (with[c] - without[c]);
      }
      const double best = std::clamp((toward - prices[pen]) / effect, 0.0, most);
      change = std::max(change, std::abs(best - std::exchange(shares[pen], best)));
      under = inked(under, pens[pen], best);
    }
    if (change < 1e-4) break;
  }
}

/// How far an ink's hue lies from the aim's, squared. Lines of such an ink show as confetti.
double hue_apart(const Pen& pen, const Rgb& aim, const Palette& palette) {
  const Rgb ink = inked(rgb_of(palette.paper), pen, 1);
  const double lighter = (ink[0] + ink[1] + ink[2] - aim[0] - aim[1] - aim[2]) / 3;
  double sum = 0;
  for (std::size_t c = 0; c < 3; ++c)
    sum += (ink[c] - aim[c] - lighter) * (ink[c] - aim[c] - lighter);
  return sum;
}

/// From any other start, inks that undo each other's hue would give way to it too slowly.
void start_from_best_pen(std::vector<double>& shares, const Rgb& aim, const Palette& palette,
                         double most, const std::vector<double>& prices) {
  const Rgb paper = rgb_of(palette.paper);
  double best_gain = 0;
  for (std::size_t pen = 0; pen < shares.size(); ++pen) {
    const Rgb ink = inked(paper, palette.pens[pen], 1);
    double toward = -prices[pen];
    double effect = 1e-9;
    for (std::size_t c = 0; c < 3; ++c) {
      toward += (ink[c] - paper[c]) * (aim[c] - paper[c]);
      effect += (ink[c] - paper[c]) * (ink[c] - paper[c]);
    }
    const double share = std::clamp(toward / effect, 0.0, most);
    if (const double gain = share * (2 * toward - share * effect); gain > best_gain) {
      best_gain = gain;
      std::ranges::fill(shares, 0);
      shares[pen] = share;
    }
  }
}

std::vector<double> shares_for(const Rgb& aim, const Palette& palette, const ImageSettings& image) {
  constexpr double least_share = 0.015;  // less would be stray strokes
  const double most = std::max(image.darkest, 0.8);
  std::vector<double> shares(palette.pens.size());
  std::vector<double> prices(shares.size());
  if (image.near_inks) {
    // The prices pick the pens, and those then mix the colour as well as they can.
    for (std::size_t pen = 0; pen < shares.size(); ++pen)
      prices[pen] = 0.001 + 0.04 * hue_apart(palette.pens[pen], aim, palette);
    start_from_best_pen(shares, aim, palette, most, prices);
    settle_shares(shares, aim, palette, most, prices);
    for (std::size_t pen = 0; pen < shares.size(); ++pen)
      prices[pen] = shares[pen] < least_share ? infinity : 0;
  }
  settle_shares(shares, aim, palette, most, prices);
  return shares;
}

}  // namespace

Palette palette_of(Color paper, std::vector<Pen> pens) {
  constexpr double clearly = 0.1;
  const auto contrast = [&](const Pen& pen) { return lightness(pen.color) - lightness(paper); };
  const bool lightens =
      std::ranges::any_of(pens, [&](const Pen& pen) { return contrast(pen) > clearly; });
  const bool darkens =
      std::ranges::any_of(pens, [&](const Pen& pen) { return contrast(pen) < -clearly; });
  if (!lightens && !darkens)
    return {paper, std::move(pens), lightness(paper) >= 0.5, lightness(paper) < 0.5};
  return {paper, std::move(pens), darkens, lightens};
}

double blank_grey(const Palette& palette) {
  if (palette.darkens && palette.lightens) return lightness(palette.paper);
  return palette.darkens ? 1 : 0;
}

Rgb inked(Rgb under, const Pen& pen, double share) {
  const Rgb ink = rgb_of(pen.color);
  for (std::size_t c = 0; c < 3; ++c)
    under[c] +=
        share * (pen.opacity < 1 ? pen.opacity * under[c] * (ink[c] - 1) : ink[c] - under[c]);
  return under;
}

double mixing_error(const Rgb& color, const Palette& palette, const ImageSettings& image) {
  const Rgb aim = aim_for(color, palette, image);
  const std::vector<double> shares = shares_for(aim, palette, image);
  Rgb mixed = rgb_of(palette.paper);
  for (std::size_t pen = 0; pen < shares.size(); ++pen)
    mixed = inked(mixed, palette.pens[pen], shares[pen]);
  double sum = 0;
  for (std::size_t c = 0; c < 3; ++c) sum += (mixed[c] - aim[c]) * (mixed[c] - aim[c]);
  for (std::size_t pen = 0; pen < shares.size(); ++pen)
    sum += 0.009 * shares[pen] * hue_apart(palette.pens[pen], aim, palette);
  return sum;
}

Separation::Separation(const Palette& palette, const ImageSettings& image, const Progress& progress)
    : tables_(palette.pens.size(), std::vector<float>(lattice_side * lattice_side * lattice_side)) {
  each_in_parallel(tables_[0].size(), 16, progress.silent(), [&](std::size_t i) {
    const auto level = [](std::size_t digit) {
      return static_cast<double>(digit % lattice_side) / (lattice_side - 1);
    };
    const Rgb color{level(i / lattice_side / lattice_side), level(i / lattice_side), level(i)};
    const auto shares = shares_for(aim_for(color, palette, image), palette, image);
    for (std::size_t pen = 0; pen < shares.size(); ++pen)
      tables_[pen][i] = static_cast<float>(shares[pen]);
  });
}

float Separation::share(std::size_t pen, const std::array<std::uint8_t, 3>& color) const {
  std::size_t corner = 0;
  std::array<float, 3> beyond{};
  for (std::size_t c = 0; c < 3; ++c) {
    const float place = static_cast<float>(color[c]) * (lattice_side - 1) / 255;
    const std::size_t below = std::min(static_cast<std::size_t>(place), lattice_side - 2);
    beyond[c] = place - static_cast<float>(below);
    corner = corner * lattice_side + below;
  }
  const std::vector<float>& table = tables_[pen];
  const auto between = [](float a, float b, float share) { return a + share * (b - a); };
  const auto on_edge = [&](std::size_t i) { return between(table[i], table[i + 1], beyond[2]); };
  const auto on_face = [&](std::size_t i) {
    return between(on_edge(i), on_edge(i + lattice_side), beyond[1]);
  };
  return between(on_face(corner), on_face(corner + lattice_side * lattice_side), beyond[0]);
}

}  // namespace inkfield
