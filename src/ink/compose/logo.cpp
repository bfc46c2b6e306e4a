#include "compose/logo.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/error.h"
#include "core/limits.h"
#include "core/suggestion.h"
#include "core/text.h"
#include "svg/walker.h"

namespace inkfield {
namespace {

void check_part(const std::optional<std::string>& wanted, std::vector<std::string> known,
                const std::string& key, const std::string& file) {
  if (!wanted || is_among(*wanted, known)) return;
  constexpr std::size_t most_listed = 20;
  if (!closest(*wanted, known)) known.resize(std::min(known.size(), most_listed));
  throw KeyError(key, fmt::format("names \"{}\", but {} shows no such {}; {}", *wanted, file, key,
                                  known.empty() ? "remove the key" : suggestion(*wanted, known)));
}

/// Off-white counts as white.
bool looks_like(const SvgShape& fill, Color paper) {
  return fill.paint.kind == Paint::Kind::plain && color_distance(fill.paint.color, paper) < 0.05;
}

/// Leaves only the fills that are no backdrop to others, and returns the colour of the paper.
Color keep_logo(SvgPicture& picture) {
  std::vector<SvgShape>& fills = picture.shapes;
  if (const std::size_t strokes =
          std::erase_if(fills, [](const SvgShape& shape) { return !shape.is_fill(); }))
    picture.losses["strokes left out (convert them to paths first)"] = strokes;
  std::size_t points = 0;
  for (const SvgShape& fill : fills) points += vertex_count(fill.lines);
  if (points > limits::outline_pieces)
    throw InputError(fmt::format("it has over the limit of {} points", limits::outline_pieces));

  Color paper = picture.background.value_or(Color{0xffffff});
  auto first = fills.begin();
  for (; fills.end() - first > 1 && first->fills_page; ++first) {
    if (first->paint.kind == Paint::Kind::plain) paper = first->paint.color;
  }
  fills.erase(fills.begin(), first);
  // A logo that is all white is meant for dark paper.
  if (std::ranges::all_of(fills, [&](const SvgShape& fill) { return looks_like(fill, paper); }))
    paper.rgb ^= 0x808080U;
  return paper;
}

Box bounds_of_fills(const SvgPicture& picture, const Progress& progress) {
  Box box;
  for (const SvgShape& fill : picture.shapes)
    box.enclose(bounds(fill.clip ? area_of(fill, SvgPlacement{}.reach, progress) : fill.lines));
  return box;
}

}  // namespace

SvgArea read_svg_area(std::string bytes, const std::string& name, const SvgPart& part, double side,
                      const Progress& progress) {
  SvgDocument document(std::move(bytes), name, {}, progress);
  const SvgPage page = page_of(document, {});
  // A recipe must not depend on the computer's fonts.
  const SvgReading reading{.text = SvgText::none};
  // The first walk only measures, since curves must be flattened at their final size.
  SvgPicture picture = read_shapes(document, page, reading, {}, progress.silent(), part);
  check_part(part.id, picture.ids, "id", name);
  check_part(part.layer, picture.group_names, "layer", name);
  Color paper = keep_logo(picture);
  const Box box = bounds_of_fills(picture, progress);
  SvgArea result;
  std::set<std::uint32_t> inks;
  if (box.size().x > 0 && box.size().y > 0) {
    const double zoom = side / std::max(box.size().x, box.size().y);
    // A thin curve may bulge further than the first walk saw.
    const SvgPlacement placement{{{zoom, 0}, {0, zoom}, box.low * -zoom},
                                 Box{{}, {}}.grown(20 * side)};
    picture = read_shapes(document, page, reading, placement, progress.silent(), part);
    paper = keep_logo(picture);
    std::vector<Coat> coats;
    for (const SvgShape& fill : picture.shapes) {
      coats.push_back({area_of(fill, placement.reach, progress), !looks_like(fill, paper)});
      if (coats.back().is_ink && fill.paint.kind == Paint::Kind::plain)
        inks.insert(fill.paint.color.rgb);
    }
    result.area = painted_area(coats, progress);
  }
  if (result.area.empty()) {
    throw KeyError("svg", fmt::format("names {}, in which nothing is filled; give its shapes a "
                                      "fill, and convert its strokes and text to paths",
                                      name));
  }
  for (const auto& [loss, count] : picture.losses)
    result.warnings.push_back(fmt::format("{}: {}: {}", name, loss, count));
  if (inks.size() > 1) {
    result.warnings.push_back(fmt::format(
        "{}: its {} colours become one area, so one on another is lost; give each a [[shape]] with "
        "an id or a layer",
        name, inks.size()));
  }
  return result;
}

}  // namespace inkfield
