#include "text/font_matcher.h"

#include <fontconfig/fontconfig.h>

#include <algorithm>
#include <span>

#include "core/text.h"
#include "text/font_patterns.h"

namespace inkfield {
namespace {

bool has_letter(const FcPattern* font, char32_t letter) {
  FcCharSet* letters = nullptr;
  return FcPatternGetCharSet(font, FC_CHARSET, 0, &letters) == FcResultMatch &&
         FcCharSetHasChar(letters, letter) == FcTrue;
}

/// Whether a font is of the family that is asked for first. Any font is, if that is only a kind.
bool is_first_choice(const FcPattern* font, const FontRequest& request) {
  static const std::vector<std::string> kinds{"serif",     "sans-serif", "sans",   "monospace",
                                              "system-ui", "cursive",    "fantasy"};
  if (request.families.empty()) return true;
  const std::string wanted = lower_case(request.families.front());
  return is_among(wanted, kinds) ||
         is_among(request.families.front(), texts_in(font, FC_POSTSCRIPT_NAME)) ||
         std::ranges::any_of(texts_in(font, FC_FAMILY),
                             [&](const std::string& own) { return lower_case(own) == wanted; });
}

/// Illustrator names a face by its PostScript name, as in "DejaVuSerif-Bold".
FontRequest with_face_spelled_out(FontRequest request, FcConfig* config) {
  const FcFontSet* const installed = FcConfigGetFonts(config, FcSetSystem);
  if (request.families.empty() || installed == nullptr) return request;
  for (const FcPattern* const font :
       std::span(installed->fonts, static_cast<std::size_t>(installed->nfont))) {
    const std::vector<std::string> families = texts_in(font, FC_FAMILY);
    if (families.empty() || is_among(request.families.front(), families) ||
        !is_among(request.families.front(), texts_in(font, FC_POSTSCRIPT_NAME)))
      continue;
    request.families.front() = families.front();
    request.weight = FcWeightToOpenType(integer_in(font, FC_WEIGHT));
    request.is_italic = request.is_italic || integer_in(font, FC_SLANT) != FC_SLANT_ROMAN;
    break;
  }
  return request;
}

}  // namespace

struct FontMatcher::Candidates {
  std::shared_ptr<FcFontSet> fonts;  // the best first; null if none is installed
  std::map<int, MatchedFont> loaded{};
};

std::shared_ptr<FontMatcher::Candidates> FontMatcher::candidates_for(const FontRequest& asked) {
  if (!config_) config_ = std::shared_ptr<FcConfig>(FcInitLoadConfigAndFonts(), FcConfigDestroy);
  auto* const config = static_cast<FcConfig*>(config_.get());
  const FontRequest request = with_face_spelled_out(asked, config);
  const std::unique_ptr<FcPattern, void (*)(FcPattern*)> pattern(FcPatternCreate(),
                                                                 FcPatternDestroy);
  // A browser's default is Times.
  for (const std::string& family :
       request.families.empty() ? std::vector<std::string>{"Times New Roman"} : request.families)
    FcPatternAddString(pattern.get(), FC_FAMILY, reinterpret_cast<const FcChar8*>(family.c_str()));
  FcPatternAddInteger(pattern.get(), FC_WEIGHT,
                      FcWeightFromOpenType(std::clamp(request.weight, 1, 1000)));
  FcPatternAddInteger(pattern.get(), FC_SLANT,
                      request.is_italic ? FC_SLANT_ITALIC : FC_SLANT_ROMAN);
  FcPatternAddString(pattern.get(), FC_LANG, reinterpret_cast<const FcChar8*>("en"));
  FcConfigSubstitute(config, pattern.get(), FcMatchPattern);
  FcDefaultSubstitute(pattern.get());
  FcResult result{};
  FcFontSet* const fonts = FcFontSort(config, pattern.get(), FcTrue, nullptr, &result);
  auto candidates = std::make_shared<Candidates>();
  if (fonts != nullptr) candidates->fonts.reset(fonts, FcFontSetDestroy);
  return candidates;
}

const MatchedFont& FontMatcher::font_for(const FontRequest& request, char32_t letter) {
  std::shared_ptr<Candidates>& candidates = candidates_[request];
  if (!candidates) candidates = candidates_for(request);
  const int count = candidates->fonts ? candidates->fonts->nfont : 0;
  int index = 0;
  while (index < count && !has_letter(candidates->fonts->fonts[index], letter)) ++index;
  if (index == count) index = 0;

  MatchedFont& match = candidates->loaded[index];
  if (match.font) return match;
  if (count == 0) return match = {std::make_shared<Font>(font_named(default_font)), true};
  const FcPattern* const font = candidates->fonts->fonts[index];
  auto& file = files_[{texts_in(font, FC_FILE).at(0), integer_in(font, FC_INDEX)}];
  if (!file) file = std::make_shared<Font>(font_of(font));
  const bool is_upright = integer_in(font, FC_SLANT) == FC_SLANT_ROMAN;
  return match = {file, !is_first_choice(font, request),
                  request.is_italic && is_upright ? 0.25 : 0};
}

}  // namespace inkfield
