#include "tone/bands.h"

#include <algorithm>
#include <cmath>

namespace inkfield {

std::vector<std::vector<Samples>> by_band(std::span<const Samples> ink, double height, float reach,
                                          std::size_t overlap, const Progress& progress) {
  constexpr std::size_t stretch = 24;
  std::vector<std::vector<Samples>> bands(static_cast<std::size_t>(std::ceil(height / band_nibs)));
  const auto band_at = [&](float y) {
    return std::min(static_cast<std::size_t>(static_cast<int>(std::max(y, 0.0F))) / band_nibs,
                    bands.size() - 1);
  };
  for (const Samples& whole : ink) {
    progress.check();
    for (std::size_t first = 0; first < whole.size(); first += stretch) {
      const Samples part = whole.part({first, std::min(first + stretch + overlap, whole.size())});
      float top = part.y[0];
      float bottom = top;
      for (const float y : part.y) {
        top = std::min(top, y);
        bottom = std::max(bottom, y);
      }
      for (std::size_t band = band_at(top - reach); band <= band_at(bottom + reach); ++band)
        bands[band].push_back(part);
    }
  }
  return bands;
}

}  // namespace inkfield
