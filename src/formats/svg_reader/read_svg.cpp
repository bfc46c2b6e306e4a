#include "formats/svg_reader/read_svg.h"

#include <fmt/format.h>

#include "core/error.h"
#include "core/limits.h"
#include "formats/svg.h"
#include "formats/svg_reader/first/first_reader.h"
#include "formats/svg_reader/placing.h"
#include "formats/svg_reader/xml.h"

namespace inkfield {
namespace {

SvgMetadata metadata_of(pugi::xml_node root) {
  // Elements are matched by namespace, since an editor may give that another prefix.
  const auto text_of = [&](std::string_view element) {
    const std::string query = fmt::format(
        "*[local-name() = 'metadata']/*[local-name() = '{}' and namespace-uri() = '{}']", element,
        svg_namespace);
    std::string text;
    for (const pugi::xml_node piece : root.select_node(query.c_str()).node().children())
      text += piece.value();
    return text;
  };
  return {text_of("recipe"), text_of("fingerprint")};
}

}  // namespace

struct SvgFile::Parsed {
  Parsed(std::string bytes, std::string file_name, SvgSettings given, const Progress& whole,
         Corrections wanted)
      : name(std::move(file_name)),
        settings(std::move(given)),
        progress(whole.stage("reading SVG")),
        corrections(wanted),
        document(std::move(bytes), name,
                 {corrections == Corrections::on, corrections == Corrections::on}, progress),
        page(corrections == Corrections::on
                 ? page_of(document, settings.dpi ? settings.dpi : print_dpi_of(document))
                 : first_reader::page_of(document.root)) {}

  std::string name;
  SvgSettings settings;
  Progress progress;
  Corrections corrections;
  SvgDocument document;
  SvgPage page;
};

SvgFile::SvgFile(std::string bytes, std::string name, const SvgSettings& settings,
                 const Progress& progress, Corrections corrections)
    : parsed_(std::make_shared<Parsed>(std::move(bytes), std::move(name), settings, progress,
                                       corrections)) {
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
  auto& [name, settings, progress, corrections, document, own_page] = *parsed_;
  SvgContent content;
  try {
    if (corrections == Corrections::off) {
      content.drawing = first_reader::read(document, own_page, target.page, progress);
      if (target.fit) scale_to_fill(content.drawing);
      return content;
    }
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

SvgMetadata read_svg_metadata(std::string bytes, const std::string& name) {
  pugi::xml_document document;
  return metadata_of(parse_xml(document, bytes, name, {.expands_entities = false}).root);
}

}  // namespace inkfield
