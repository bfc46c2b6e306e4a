#include "image/pen_choice.h"

#include <algorithm>

#include "image/cutout.h"
#include "image/levels.h"

namespace inkfield {
namespace {

struct Swatch {
  Rgb color{};
  double weight = 0;
};

/// The photo's commonest colours, each the mean of a small box of them.
std::vector<Swatch> swatches_of(const Photo& photo, const ImageSettings& image) {
  constexpr std::size_t side = 12;
  constexpr std::size_t most = 160;
  const Grid kept = kept_shares(image, {{}, {1, 1}}, photo.width, photo.height);
  std::vector<Swatch> swatches(side * side * side);
  for (std::size_t i = 0; i < kept.values.size(); ++i) {
    const auto sample = [&](std::size_t c) {
      return (*photo.samples)[i * photo.channels + c % photo.channels];
    };
    std::size_t bin = 0;
    for (std::size_t c = 0; c < 3; ++c) bin = bin * side + sample(c) * side / 256;
    for (std::size_t c = 0; c < 3; ++c)
      swatches[bin].color[c] += kept.values[i] * (sample(c) / 255.0);
    swatches[bin].weight += kept.values[i];
  }
  std::erase_if(swatches, [](const Swatch& swatch) { return swatch.weight == 0; });
  std::ranges::stable_sort(swatches, std::greater<>(), &Swatch::weight);
  swatches.resize(std::min(swatches.size(), most));
  for (Swatch& swatch : swatches) {
    for (double& level : swatch.color) level = std::min(level / swatch.weight, 1.0);
  }
  return swatches;
}

using PenSet = std::vector<std::size_t>;

class PenJudge {
 public:
  PenJudge(const Photo& photo, const ImageSettings& image, const Palette& palette)
      : swatches_(swatches_of(leveled(photo, image, palette), image)),
        image_(&image),
        palette_(&palette) {}

  /// A set with the one more pen that suits it best, and its error.
  [[nodiscard]] std::pair<double, PenSet> best_addition(const PenSet& set,
                                                        const Progress& progress) const {
    std::vector<std::pair<double, PenSet>> trials(palette_->pens.size(), {infinity, set});
    each_in_parallel(trials.size(), 1, progress.silent(), [&](std::size_t pen) {
      if (std::ranges::binary_search(set, pen)) return;
      auto& [error, larger] = trials[pen];
      larger.insert(std::ranges::upper_bound(larger, pen), pen);
      error = error_of(larger);
    });
    return std::ranges::min(trials);
  }

 private:
  [[nodiscard]] double error_of(const PenSet& set) const {
    Palette own = *palette_;
    own.pens.clear();
    for (const std::size_t pen : set) own.pens.push_back(palette_->pens[pen]);
    double sum = 0;
    for (const Swatch& swatch : swatches_)
      sum += swatch.weight * mixing_error(swatch.color, own, *image_);
    return sum;
  }

  std::vector<Swatch> swatches_;
  const ImageSettings* image_;
  const Palette* palette_;
};

}  // namespace

/// It adds the best pen again and again, and then swaps one at a time for as long as that helps.
std::vector<std::string> chosen_pens(const Photo& photo, const ImageSettings& image,
                                     const Palette& palette, const Progress& progress) {
  const auto count = static_cast<std::size_t>(image.choose_pens.value_or(1));
  std::vector<std::string> names;
  for (const Pen& pen : palette.pens) names.push_back(pen.name);
  if (count >= names.size()) return names;
  const PenJudge judge(photo, image, palette);
  std::pair<double, PenSet> best;
  while (best.second.size() < count) best = judge.best_addition(best.second, progress);
  for (std::size_t turn = 0, in_vain = 0; in_vain < count; ++turn, ++in_vain) {
    PenSet fewer = best.second;
    fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(turn % count));
    if (auto other = judge.best_addition(fewer, progress); other.first < best.first) {
      best = std::move(other);
      in_vain = SIZE_MAX;
    }
  }
  std::vector<std::string> chosen;
  for (const std::size_t pen : best.second) chosen.push_back(names[pen]);
  return chosen;
}

}  // namespace inkfield
