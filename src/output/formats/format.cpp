#include "formats/format.h"

#include <fmt/format.h>

#include <array>
#include <vector>

#include "core/error.h"
#include "core/files.h"
#include "core/text.h"
#include "formats/film_writer.h"
#include "formats/gcode.h"
#include "formats/hpgl.h"
#include "formats/pdf.h"
#include "formats/png.h"
#include "formats/svg.h"

namespace inkfield {

namespace {

constexpr auto formats = std::to_array<Format>({
    {".svg", encode_svg, nullptr},
    {".pdf", encode_pdf, nullptr},
    {".png", encode_png, check_png_size},
    {".gcode", encode_gcode, nullptr, gcode_warnings, true},
    {".nc", encode_gcode, nullptr, gcode_warnings, true},
    {".hpgl", encode_hpgl, nullptr, nullptr, true},
    {".plt", encode_hpgl, nullptr, nullptr, true},
});

}  // namespace

std::vector<std::string> format_extensions() {
  std::vector<std::string> known;
  known.reserve(formats.size());
  for (const Format& format : formats) known.emplace_back(format.extension);
  return known;
}

const Format& format_of(const std::filesystem::path& path) {
  const std::size_t index = index_of(extension_of(path), format_extensions());
  if (index < formats.size()) return formats.at(index);
  if (names_a_film(path))
    throw InputError(fmt::format(
        "{} would be a film, which is made of a whole picture by render, or of a batch's drawings",
        path.string()));
  throw InputError(fmt::format(
      "cannot tell the format of \"{}\"; end its name with one of {}, or for a film .mp4 or .gif",
      path.string(), joined(format_extensions(), ", ")));
}

void warn_about_files(const std::vector<std::string>& paths, const Drawing& drawing,
                      const FileOptions& options, std::vector<std::string>& warnings) {
  for (const std::string& path : paths) {
    const Format format = format_of(path);
    if (format.warnings == nullptr) continue;
    for (std::string& warning : format.warnings(drawing, options)) {
      if (!is_among(warning, warnings)) warnings.push_back(std::move(warning));
    }
  }
}

}  // namespace inkfield
