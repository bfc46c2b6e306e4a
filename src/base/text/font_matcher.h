#pragma once

#include <compare>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "text/font.h"

namespace inkfield {

/// A font as CSS asks for it.
struct FontRequest {
  std::vector<std::string> families;  // the best first
  int weight = 400;
  bool is_italic = false;
  auto operator<=>(const FontRequest&) const = default;
};

struct MatchedFont {
  std::shared_ptr<const Font> font;
  bool is_substitute = false;  // for the first family asked for
  double slant = 0;            // by which to shear an upright font that stands in for an italic
};

/// Chooses among the installed fonts as a browser does, where `font_named` takes no substitute.
class FontMatcher {
 public:
  /// The best font for the request that has `letter`, or else just the best.
  [[nodiscard]] const MatchedFont& font_for(const FontRequest& request, char32_t letter);

 private:
  struct Candidates;

  [[nodiscard]] std::shared_ptr<Candidates> candidates_for(const FontRequest& asked);

  std::shared_ptr<void> config_;  // fontconfig's, once a font is asked for
  std::map<FontRequest, std::shared_ptr<Candidates>> candidates_;
  std::map<std::pair<std::string, int>, std::shared_ptr<const Font>> files_;
};

}  // namespace inkfield
