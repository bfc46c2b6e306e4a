// What fontconfig knows of an installed font.

#pragma once

#include <fontconfig/fontconfig.h>

#include <string>
#include <vector>

#include "core/files.h"
#include "core/limits.h"
#include "text/font.h"

namespace inkfield {

inline std::vector<std::string> texts_in(const FcPattern* font, const char* property) {
  std::vector<std::string> texts;
  FcChar8* text = nullptr;
  while (FcPatternGetString(font, property, static_cast<int>(texts.size()), &text) == FcResultMatch)
    texts.emplace_back(reinterpret_cast<const char*>(text));
  return texts;
}

inline int integer_in(const FcPattern* font, const char* property) {
  int number = 0;
  FcPatternGetInteger(font, property, 0, &number);
  return number;
}

inline Font font_of(const FcPattern* font) {
  return font_in(read_file(texts_in(font, FC_FILE).at(0), limits::font_bytes),
                 static_cast<unsigned>(integer_in(font, FC_INDEX)));
}

}  // namespace inkfield
