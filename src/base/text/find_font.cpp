#include <fmt/format.h>
#include <fontconfig/fontconfig.h>
#include <algorithm>
#include <array>
#include <memory>
#include <set>
#include <tuple>

#include "core/error.h"
#include "core/files.h"
#include "core/suggestion.h"
#include "core/text.h"
#include "text/font_patterns.h"

namespace inkfield {
namespace {

const EmbeddedFile* built_in_font(std::string_view name) {
  const auto fonts = built_in_fonts();
  const auto found =
      std::ranges::find(fonts, bare_font_name(name) + ".ttf",
                        [](const EmbeddedFile& file) { return bare_font_name(file.name); });
  return found == fonts.end() ? nullptr : &*found;
}

/// All that an installed font answers to.
std::vector<std::string> names_of_font(const FcPattern* font) {
  std::vector<std::string> all = texts_in(font, FC_FULLNAME);
  for (const std::string& family : texts_in(font, FC_FAMILY)) {
    all.push_back(family);
    for (const std::string& style : texts_in(font, FC_STYLE))
      all.push_back(fmt::format("{} {}", family, style));
  }
  return all;
}

/// Orders the fonts of a family, the regular one first.
auto plainness(const FcPattern* font) {
  return std::tuple(integer_in(font, FC_SLANT),
                    std::abs(integer_in(font, FC_WIDTH) - FC_WIDTH_NORMAL),
                    std::abs(integer_in(font, FC_WEIGHT) - FC_WEIGHT_REGULAR),
                    texts_in(font, FC_FILE), integer_in(font, FC_INDEX));
}

}  // namespace

std::string bare_font_name(std::string_view name) {
  std::string bare = lower_case(name);
  std::erase_if(bare, [](char c) { return c == ' ' || c == '-' || c == '_'; });
  return bare;
}

Font font_in(std::string bytes, unsigned face) {
  if (bytes.substr(0, 12).find('\0') == std::string::npos &&
      bytes.find("<svg") != std::string::npos)
    return {{}, 0, std::make_shared<const StrokeFace>(read_svg_font(std::move(bytes))), true};
  Font font{std::move(bytes), face};
  font.is_single_line = looks_single_line(font);
  return font;
}

bool names_a_font_file(std::string_view font) {
  static const std::vector<std::string> endings{".ttf",  ".otf",   ".ttc", ".otc",
                                                ".woff", ".woff2", ".svg"};
  return font.find('/') != std::string_view::npos || is_among(extension_of(font), endings);
}

bool is_built_in_font(std::string_view name) {
  return built_in_font(name) != nullptr || stroke_face_named(name);
}

Font font_named(std::string_view name) {
  if (const EmbeddedFile* const own = built_in_font(name)) return {std::string(own->bytes)};
  if (SharedFace face = stroke_face_named(name)) return {{}, 0, std::move(face), true};
  const std::unique_ptr<FcConfig, decltype(&FcConfigDestroy)> config(FcInitLoadConfigAndFonts(),
                                                                     FcConfigDestroy);
  const FcFontSet* const set = config ? FcConfigGetFonts(config.get(), FcSetSystem) : nullptr;
  std::set<std::string> known;
  for (const BuiltInFace& face : built_in_faces()) known.emplace(face.name);
  std::vector<const FcPattern*> matches;
  for (int i = 0; set != nullptr && i < set->nfont; ++i) {
    for (const std::string& own : names_of_font(set->fonts[i])) {
      known.insert(own);
      if (bare_font_name(own) == bare_font_name(name)) matches.push_back(set->fonts[i]);
    }
  }
  if (matches.empty()) {
    const auto meant = closest(name, std::vector(known.begin(), known.end()));
    throw InputError(fmt::format(
        "names \"{}\", but no such font is installed; {}", name,
        meant
            ? fmt::format("did you mean \"{}\"?", *meant)
            : "inkfield fonts and fc-list show those that are, or name a .ttf, .otf or .svg file"));
  }
  return font_of(std::ranges::min(matches, {}, plainness));
}

std::vector<std::string> installed_font_names() {
  const std::unique_ptr<FcConfig, decltype(&FcConfigDestroy)> config(FcInitLoadConfigAndFonts(),
                                                                     FcConfigDestroy);
  const FcFontSet* const set = config ? FcConfigGetFonts(config.get(), FcSetSystem) : nullptr;
  std::set<std::string> families;
  for (int i = 0; set != nullptr && i < set->nfont; ++i) {
    const std::vector<std::string> own = texts_in(set->fonts[i], FC_FAMILY);
    if (!own.empty()) families.insert(own.front());
  }
  return {families.begin(), families.end()};
}

}  // namespace inkfield
