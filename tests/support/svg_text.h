#pragma once

#include <string>

namespace inkfield {

inline const std::string square_svg_page = R"(width="100mm" height="100mm" viewBox="0 0 100 100")";

/// An SVG with this content, whose root has these attributes.
[[nodiscard]] inline std::string svg_of(const std::string& body,
                                        const std::string& attributes = square_svg_page) {
  return R"(<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" )"
         R"(xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" )" +
         attributes + ">" + body + "</svg>";
}

}  // namespace inkfield
