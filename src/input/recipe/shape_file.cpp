#include "recipe/shape_file.h"

#include <fmt/format.h>
#include <algorithm>
#include <array>

#include "compose/logo.h"
#include "core/files.h"
#include "core/limits.h"
#include "recipe/named_file.h"
#include "shape/traced.h"

namespace inkfield {
namespace {

constexpr std::array source_keys{"text",           "font", "align", "line_spacing",
                                 "letter_spacing", "svg",  "id",    "layer"};

std::string bytes_named_by(const Field& field, std::size_t limit,
                           std::vector<std::filesystem::path>& files) {
  if (field.node->as<std::string>()->empty())
    throw InputError(field.location(),
                     field.path + " is empty, as in a recipe, which keeps no file's name",
                     Remedy::set_key, field.path + "=FILE");
  const std::filesystem::path path = files.emplace_back(file_named_by(*field.node, field.path));
  std::error_code ignored;
  if (!is_regular_file(path, ignored)) {
    field.fail(fmt::format(
        "names {}, which is not a file{}", path.string(),
        field.node->position.line > 0 ? "; the path counts from the config's folder" : ""));
  }
  return read_file(path, limit);
}

Font font_for(const Shape& shape, const Field& table, std::vector<std::filesystem::path>& files) {
  const Field field = table.member("font", anything);
  if (shape.font.empty() || names_a_font_file(shape.font))
    return {bytes_named_by(field, limits::font_bytes, files)};
  const bool is_all_stored = std::ranges::all_of(source_keys, [&](const char* key) {
    const Value& value = (*table.node)[key];
    return !value.is_set() || value.position.is_stored;
  });
  if (is_all_stored && !is_built_in_font(shape.font))
    throw InputError(field.location(),
                     field.path + " names an installed font, which a stored recipe may not do",
                     Remedy::set_key, field.path + "=" + shape.font);
  try {
    return font_named(shape.font);
  } catch (const InputError& error) {
    field.fail(error.what());
  }
}

Rings lettering_of(const Shape& shape, const Font& font, const Progress& progress) {
  const std::string text = shape.text.value_or("");
  const Point size = bounds(text_outlines(text, font, shape.layout, 1)).size();
  if (!(size.x > 0 && size.y > 0)) throw KeyError("text", "has no letters; write some");
  const Rings rings =
      text_outlines(text, font, shape.layout, traced_side / std::max(size.x, size.y));
  return filled(rings, FillRule::nonzero, progress);
}

Rings logo_of(const Shape& shape, const Field& table, std::vector<std::filesystem::path>& files,
              const Progress& progress) {
  const Field field = table.member("svg", anything);
  SvgArea logo =
      read_svg_area(bytes_named_by(field, limits::logo_bytes, files), shape.svg.value_or(""),
                    {shape.id, shape.layer}, traced_side, progress);
  for (const std::string& warning : logo.warnings) field.warn(warning);
  return std::move(logo.area);
}

/// Whether a shape that is traced already names a file to trace, which may have been edited since.
bool has_its_file(const Shape& shape, const Field& table,
                  std::vector<std::filesystem::path>& files) {
  const Field field = table.member(shape.svg ? "svg" : "font", anything);
  const Position& position = field.node->position;
  if (position.source && position.line == 0) return true;  // on the command line
  if (position.is_stored || (shape.svg ? shape.svg->empty() : !names_a_font_file(shape.font)))
    return false;
  const std::filesystem::path path = file_named_by(*field.node, field.path);
  std::error_code ignored;
  if (is_regular_file(path, ignored)) return true;
  files.push_back(path);  // so that a watcher sees it come
  field.warn(
      fmt::format("{} is not there, so the outlines in \"traced\" are drawn", path.string()));
  return false;
}

}  // namespace

Shape traced(Shape shape, const Field& table, std::vector<std::filesystem::path>& files,
             const Progress& progress) {
  if (!shape.is_traced()) return shape;
  if (shape.traced && shape.traced->starts_with(source_hash(shape)) &&
      !has_its_file(shape, table, files))
    return shape;
  if (shape.text && shape.text->find("\\n") != std::string::npos) {
    table.member("text", anything)
        .warn(
            R"(the text's \n is drawn as it stands; to start a line with it, put the text in "double quotes")");
  }
  Rings rings;
  try {
    rings = shape.text ? lettering_of(shape, font_for(shape, table, files), progress)
                       : logo_of(shape, table, files, progress);
  } catch (const KeyError& error) {
    table.fail(error);
  } catch (const InputError& error) {
    if (!error.where.key.empty()) throw;
    table.member(shape.text ? "text" : "svg", anything)
        .fail(fmt::format("cannot be used: {}", error.what()));
  }
  shape.traced = traced_text(shape, rings);
  return shape;
}

}  // namespace inkfield
