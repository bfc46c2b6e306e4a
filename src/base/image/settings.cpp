#include "image/settings.h"

namespace inkfield {

void check(const ImageSettings& image) {
  const auto [left, top, width, height] = image.crop;
  constexpr double whole = 1 + 1e-9;
  if (!(width > 0 && height > 0 && left + width <= whole && top + height <= whole)) {
    throw KeyError("crop",
                   "must lie within the photo and not be empty; its last two numbers are a width "
                   "and a height, as in [0.2, 0.1, 0.6, 0.7]");
  }
  if (const auto* const ends = std::get_if<LevelEnds>(&image.levels);
      ends != nullptr && ends->black >= ends->white)
    throw KeyError("levels", "must have black below white, as in [0.1, 0.9]");
  const auto check_shares = [](const char* key, const std::vector<Polyline>& lines) {
    if (!Box{{-1, -1}, {2, 2}}.encloses(bounds(lines)) && !bounds(lines).is_empty())
      throw KeyError(key, "counts in shares of the photo, from [0, 0] at its top left to [1, 1]");
  };
  if (const auto* const places = std::get_if<Polyline>(&image.origin))
    check_shares("origin", {*places});
  if (image.keep) check_shares("keep", *image.keep);
  if (image.drop) check_shares("drop", *image.drop);
}

}  // namespace inkfield
