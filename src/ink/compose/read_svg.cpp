#include "compose/read_svg.h"

#include <fmt/format.h>

#include "compose/placing.h"
#include "core/error.h"
#include "core/limits.h"
#include "svg/xml.h"

namespace inkfield {
struct SvgFile::Parsed {
  Parsed(std::string bytes, std::string file_name, SvgSettings given, const Progress& whole)
      : name(std::move(file_name)),
        settings(std::move(given)),
        progress(whole.stage("reading SVG")),
        document(std::move(bytes), name, {.keeps_blanks = true}, progress),
        page(page_of(document, settings.dpi ? settings.dpi : print_dpi_of(document))) {}

  std::string name;
  SvgSettings settings;
  Progress progress;
  SvgDocument document;
  SvgPage page;
};

SvgFile::SvgFile(std::string bytes, std::string name, const SvgSettings& settings,
                 const Progress& progress)
    : parsed_(std::make_shared<Parsed>(std::move(bytes), std::move(name), settings, progress)) {
  // No scale could make a page of these.
  if (!Box{{1e-9, 1e-9}, {1e12, 1e12}}.contains(size())) check_size();
}

SvgMetadata SvgFile::metadata() const { return metadata_of(parsed_->document.root); }

Point SvgFile::size() const { return turned_size(parsed_->page.size, parsed_->settings.rotate); }

bool SvgFile::has_usable_size() const {
  return Box{{1, 1}, {limits::page_mm, limits::page_mm}}.contains(size());
}

void SvgFile::check_size() const {
  if (has_usable_size()) return;
  throw InputError(
      {parsed_->name},
      fmt::format("the page is {:g} by {:g} mm, and each side must be from 1 to {}; set "
                  "paths.fit = true, or give the <svg> a width and a height in mm",
                  size().x, size().y, limits::page_mm));
}

SvgContent SvgFile::draw(const SvgTarget& target) const {
  auto& [name, settings, progress, document, own_page] = *parsed_;
  SvgContent content;
  try {
    PlacedSvg placed = place_svg(document, own_page, settings, target, progress);
    content.to_page = placed.to_page;
    content.drawing = std::move(placed.drawing);
    if (!target.fit && !own_page.doubt.empty())
      content.warnings.push_back(name + " " + own_page.doubt);
    for (const auto& [loss, count] : placed.losses)
      content.warnings.push_back(count > 0 ? fmt::format("{}: {}: {}", name, loss, count)
                                           : fmt::format("{}: {}", name, loss));
  } catch (const InputError& error) {
    throw InputError({name}, error.what());
  }
  return content;
}

SvgContent read_svg(std::string bytes, const std::string& name, const SvgSettings& settings) {
  const SvgFile file(std::move(bytes), name, settings, no_progress);
  file.check_size();
  return file.draw({{file.size(), {{{}, file.size()}}}});
}

}  // namespace inkfield
