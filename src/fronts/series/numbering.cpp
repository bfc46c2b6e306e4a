#include "series/numbering.h"

#include <fmt/format.h>

#include "core/error.h"
#include "recipe/check.h"

namespace inkfield {
namespace {

/// Only the filled-in text can tell, since braces may be doubled and words left out.
bool shows_number(CaptionSettings caption, const Recipe& recipe) {
  const CaptionFacts facts{recipe.title, recipe.seed, 1, recipe.frame ? recipe.frame->count : 0};
  caption.number = caption.edition = 2;
  const std::string second = caption_text(caption, facts);
  caption.number = 1;
  return caption_text(caption, facts) != second;
}

}  // namespace

std::optional<CaptionSettings> caption_with_number(Recipe recipe, int prints) {
  if (recipe.caption && shows_number(*recipe.caption, recipe)) return std::nullopt;
  const bool has_own = recipe.caption.has_value();
  CaptionSettings caption = recipe.caption.value_or(CaptionSettings{});
  caption.text = (has_own ? caption.text + "  " : "") + "{number}/{edition}";
  caption.number = caption.edition = prints;
  for (;; caption.height -= 0.5) {
    try {
      recipe.caption = caption;
      (void)caption_of(recipe);
      return caption;
    } catch (const KeyError& error) {
      // Smaller letters are better than a wider margin, which would make another picture.
      if (!has_own && caption.height > 1) continue;
      throw InputError(
          fmt::format("an edition's numbers go in the caption, but {} {}", error.key, error.what()),
          Remedy::no_edition);
    }
  }
}

}  // namespace inkfield
