#include "formats/format.h"

#include <fmt/core.h>

#include <array>
#include <vector>

#include "core/error.h"
#include "core/files.h"
#include "core/text.h"
#include "formats/gcode.h"
#include "formats/hpgl.h"
#include "formats/pdf.h"
#include "formats/png.h"
#include "formats/svg.h"

namespace inkfield {

const Format& format_of(const std::filesystem::path& path) {
  static constexpr auto formats = std::to_array<Format>({
      {".svg", encode_svg, nullptr},
      {".pdf", encode_pdf, nullptr},
      {".png", encode_png, check_png_size},
      {".gcode", encode_gcode, nullptr},
      {".nc", encode_gcode, nullptr},
      {".hpgl", encode_hpgl, nullptr},
      {".plt", encode_hpgl, nullptr},
  });
  const std::string extension = extension_of(path);
  std::vector<std::string> known;
  for (const Format& format : formats) {
    if (format.extension == extension) return format;
    known.emplace_back(format.extension);
  }
  throw InputError(fmt::format("cannot tell the format of \"{}\"; end its name with one of {}",
                               path.string(), joined(known, ", ")));
}

}  // namespace inkfield
