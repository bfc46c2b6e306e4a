#include "recipe/shape_file.h"

#include <fmt/format.h>
#include <algorithm>
#include <array>

#include "compose/logo.h"
#include "core/files.h"
#include "core/limits.h"
#include "depth/files/projection.h"
#include "depth/files/route_file.h"
#include "geometry/thinner.h"
#include "recipe/named_file.h"
#include "shape/traced.h"

namespace inkfield {
namespace {

constexpr std::array source_keys{"text",  "font",         "font_size",      "single_line",
                                 "align", "line_spacing", "letter_spacing", "svg",
                                 "id",    "layer"};

Font font_for(const std::string& name, const Field& table,
              std::vector<std::filesystem::path>& files) {
  const Field field = table.member("font", anything);
  if (name.empty() || names_a_font_file(name))
    return font_in(read_file(existing_file(field, files), limits::font_bytes));
  const bool is_all_stored = std::ranges::all_of(source_keys, [&](const char* key) {
    const Value& value = (*table.node)[key];
    return !value.is_set() || value.position.is_stored;
  });
  if (is_all_stored && !is_built_in_font(name))
    throw InputError(field.location(),
                     field.path + " names an installed font, which a stored recipe may not do",
                     Remedy::set_key, field.path + "=" + name);
  try {
    return font_named(name);
  } catch (const InputError& error) {
    field.fail(error.what());
  }
}

std::string lettering_of(const Shape& shape, Font font, const Progress& progress) {
  if (!font.strokes) font.is_single_line = shape.single_line.value_or(font.is_single_line);
  const std::string text = shape.text.value_or("");
  const Point size = bounds(text_outlines(text, font, shape.layout, 1)).size();
  if (!(font.is_single_line ? std::max(size.x, size.y) > 0 : size.x > 0 && size.y > 0))
    throw KeyError("text", "has no letters; write some");
  const double em = shape.font_size ? traced_em : traced_side / std::max(size.x, size.y);
  TracedForm form{text_outlines(text, font, shape.layout, em)};
  if (font.is_single_line) {
    form.stroke_em = em;
    for (Polyline& stroke : form.rings) stroke = thinned(stroke, 2e-4 * em);
    std::erase_if(form.rings, [](const Polyline& stroke) { return stroke.size() < 2; });
  } else {
    form.rings = filled(form.rings, FillRule::nonzero, progress);
  }
  return traced_text(shape, form, shape.font_size ? Point{} : bounds(form.rings).center());
}

std::string logo_of(const Shape& shape, const Field& table, const PageSettings& page,
                    std::vector<std::filesystem::path>& files, const Progress& progress) {
  const Field field = table.member("svg", anything);
  const double given = std::min(support(shape.width.value_or(infinity)).high,
                                support(shape.height.value_or(infinity)).high) *
                       zoom_of(page);
  const LogoRequest request{{shape.id, shape.layer},
                            shape.draw,
                            shape.in_register == true,
                            given < infinity ? given : 0.7 * lay_out(page).canvas.box.size().y};
  const SvgArea logo = read_svg_area(read_file(existing_file(field, files), limits::logo_bytes),
                                     shape.svg.value_or(""), request, progress);
  for (const std::string& warning : logo.warnings) field.warn(warning);
  return traced_text(shape, logo.form, logo.middle);
}

Rings track_of(const Field& table, std::vector<std::filesystem::path>& files) {
  const Field field = table.member("route", anything);
  const std::filesystem::path path = existing_file(field, files);
  Rings lines = flattened(naming_file(field, path, [&] { return read_route(path); }));
  const Point size = bounds(lines).size();
  for (Polyline& line : lines) {
    for (Point& p : line) p = p * (traced_side / std::max(size.x, size.y));
    line = thinned(line, 0.05);
    line.resize(std::max<std::size_t>(line.size(), 3),
                Point(line.back()));  // a traced line has three points
  }
  return lines;
}

/// Whether a shape that is traced already names a file to trace, which may have been edited since.
bool has_its_file(const Shape& shape, const Field& table,
                  std::vector<std::filesystem::path>& files) {
  const Field field = table.member(shape.route ? "route" : shape.svg ? "svg" : "font", anything);
  const std::optional<std::string>& name = shape.route ? shape.route : shape.svg;
  const Position& position = field.node->position;
  if (position.source && position.line == 0) return true;  // on the command line
  if (position.is_stored || (name ? name->empty() : !names_a_font_file(shape.font))) return false;
  const std::filesystem::path path = file_named_by(*field.node, field.path);
  std::error_code ignored;
  if (is_regular_file(path, ignored)) return true;
  files.push_back(path);  // so that a watcher sees it come
  field.warn(
      fmt::format("{} is not there, so the outlines in \"traced\" are drawn", path.string()));
  return false;
}

}  // namespace

Shape traced(Shape shape, const Field& table, const PageSettings& page,
             std::vector<std::filesystem::path>& files, const Progress& progress) {
  if (!shape.is_traced()) return shape;
  if (shape.traced && shape.traced->starts_with(source_hash(shape)) &&
      !has_its_file(shape, table, files))
    return shape;
  if (shape.text && shape.text->find("\\n") != std::string::npos) {
    table.member("text", anything)
        .warn(
            R"(the text's \n is drawn as it stands; to start a line with it, put the text in "double quotes")");
  }
  if (shape.route) {
    const Rings track = track_of(table, files);
    shape.traced = traced_text(shape, {track}, bounds(track).center());
    return shape;
  }
  try {
    shape.traced = shape.text ? lettering_of(shape, font_for(shape.font, table, files), progress)
                              : logo_of(shape, table, page, files, progress);
  } catch (const KeyError& error) {
    table.fail(error);
  } catch (const InputError& error) {
    if (!error.where.key.empty()) throw;
    table.member(shape.text ? "text" : "svg", anything)
        .fail(fmt::format("cannot be used: {}", error.what()));
  }
  return shape;
}

void embed_caption_font(CaptionSettings& caption, const std::string& title, const Field& table,
                        std::vector<std::filesystem::path>& files) {
  if (!caption.font) return;
  caption.glyphs.reset();
  if (stroke_face_named(*caption.font)) return;
  try {
    const Font font = font_for(*caption.font, table, files);
    if (!font.is_single_line)
      throw KeyError("font",
                     "has outlines, and a caption is in single strokes; choose one of those that "
                     "inkfield fonts lists, or make the text a [[shape]]");
    const std::string letters = caption.text + title + " 0123456789/";
    caption.glyphs = glyphs_text(face_for(letters, font), letters);
  } catch (const KeyError& error) {
    table.fail(error);
  }
}

}  // namespace inkfield
