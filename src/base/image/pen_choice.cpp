#include "image/pen_choice.h"

#include <algorithm>
#include <map>

#include "core/text.h"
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
  constexpr std::size_t side = 16;
  constexpr std::size_t most = 300;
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

  /// The best few of the sets that have one pen more than one of these, the best first.
  [[nodiscard]] std::vector<PenSet> best_additions(const std::vector<PenSet>& sets,
                                                   const Progress& progress) {
    std::vector<PenSet> larger;
    std::vector<std::pair<const PenSet, double>*> untried;
    for (const PenSet& set : sets) {
      for (std::size_t pen = 0; pen < palette_->pens.size(); ++pen) {
        if (std::ranges::binary_search(set, pen)) continue;
        PenSet& own = larger.emplace_back(set);
        own.insert(std::ranges::upper_bound(own, pen), pen);
        if (const auto [entry, is_new] = errors_.try_emplace(own); is_new)
          untried.push_back(&*entry);
      }
    }
    each_in_parallel(untried.size(), 1, progress.silent(),
                     [&](std::size_t i) { untried[i]->second = error_of(untried[i]->first); });
    std::ranges::sort(larger, {},
                      [&](const PenSet& own) { return std::pair(errors_.at(own), own); });
    larger.erase(std::ranges::unique(larger).begin(), larger.end());
    // Larger sets take longer to try, and matter less.
    larger.resize(std::min(larger.size(), std::size_t{larger[0].size() <= 4 ? 8U : 2U}));
    return larger;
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
  std::map<PenSet, double> errors_;
};

}  // namespace

/// It grows a few good sets pen by pen, and then swaps one pen at a time for as long as that helps.
std::vector<std::string> chosen_pens(const Photo& photo, const ImageSettings& image,
                                     const Palette& palette, const Progress& progress) {
  const auto count = static_cast<std::size_t>(image.choose_pens.value_or(1));
  std::vector<std::string> names = names_in(palette.pens);
  if (count >= names.size()) return names;
  PenJudge judge(photo, image, palette);
  std::vector<PenSet> sets(1);
  while (sets[0].size() < count) sets = judge.best_additions(sets, progress);
  for (PenSet earlier; std::exchange(earlier, sets[0]) != sets[0];) {
    std::vector<PenSet> smaller;
    for (const PenSet& set :
         std::span(sets).first(std::min<std::size_t>(sets.size(), count <= 4 ? 2 : 1))) {
      for (const std::size_t pen : set) std::erase(smaller.emplace_back(set), pen);
    }
    sets = judge.best_additions(smaller, progress);
  }
  std::vector<std::string> chosen;
  for (const std::size_t pen : sets[0]) chosen.push_back(names[pen]);
  return chosen;
}

}  // namespace inkfield
