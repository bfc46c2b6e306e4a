#include "compose/logo.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "compose/logo_colors.h"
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
    picture.losses["strokes left out (draw = true draws them)"] = strokes;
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
    box.enclose(bounds(fill.clip && fill.is_fill() ? area_of(fill, SvgPlacement{}.reach, progress)
                                                   : fill.lines));
  return box;
}

/// Reads a logo at any size.
class LogoReader {
 public:
  LogoReader(std::string bytes, const std::string& name, const LogoRequest& request,
             const Progress& progress)
      : request_(&request),
        progress_(&progress),
        document_(std::move(bytes), name,
                  {.keeps_blanks = request.is_drawn || request.is_in_register}, progress),
        page_(page_of(document_, {})) {}

  [[nodiscard]] SvgPicture read(const SvgPart& part, bool has_all, const SvgPlacement& placement,
                                double widest_line) {
    // Only a drawn logo's text may depend on the computer's fonts.
    const SvgReading reading{.text = has_all ? SvgText::outline : SvgText::none,
                             .widest_line_mm = widest_line};
    return read_shapes(document_, page_, reading, placement, progress_->silent(), part);
  }

  /// The box that is fitted. Curves must be flattened at their final size, so this walk only
  /// measures.
  [[nodiscard]] Box measure(const std::string& name) {
    SvgPicture picture =
        read(request_->part, request_->is_drawn, {}, request_->is_drawn ? 0 : infinity);
    check_part(request_->part.id, picture.ids, "id", name);
    check_part(request_->part.layer, picture.group_names, "layer", name);
    if (request_->is_in_register) picture = read({}, true, {}, 0);
    if (request_->is_drawn || request_->is_in_register) {
      drop_backdrop(picture);
    } else {
      keep_logo(picture);
    }
    return bounds_of_fills(picture, *progress_);
  }

 private:
  const LogoRequest* request_;
  const Progress* progress_;
  SvgDocument document_;
  SvgPage page_;
};

Rings area_of_logo(SvgPicture& picture, const Box& reach, std::set<std::uint32_t>& inks,
                   const Progress& progress) {
  const Color paper = keep_logo(picture);
  std::vector<Coat> coats;
  for (const SvgShape& fill : picture.shapes) {
    coats.push_back({area_of(fill, reach, progress), !looks_like(fill, paper)});
    if (coats.back().is_ink && fill.paint.kind == Paint::Kind::plain)
      inks.insert(fill.paint.color.rgb);
  }
  return painted_area(coats, progress);
}

}  // namespace

SvgArea read_svg_area(std::string bytes, const std::string& name, const LogoRequest& request,
                      const Progress& progress) {
  constexpr double widest_line_mm = 0.6;
  LogoReader reader(std::move(bytes), name, request, progress);
  const Box box = reader.measure(name);
  SvgArea result;
  std::set<std::uint32_t> inks;
  if (box.size().x > 0 && box.size().y > 0) {
    const double zoom = traced_side / std::max(box.size().x, box.size().y);
    // A thin curve may bulge further than the first walk saw.
    const SvgPlacement placement{{{zoom, 0}, {0, zoom}, box.low * -zoom},
                                 Box{{}, {}}.grown(20 * traced_side)};
    const double widest_line = widest_line_mm * traced_side / request.side_mm;
    SvgPicture picture = reader.read(request.part, request.is_drawn, placement,
                                     request.is_drawn ? widest_line : infinity);
    result.form = request.is_drawn
                      ? seen_colors(picture, placement.reach, widest_line, progress)
                      : TracedForm{area_of_logo(picture, placement.reach, inks, progress)};
    if (request.is_in_register) result.form.frame = box.size() * zoom;
    result.middle =
        request.is_in_register ? box.size() * (zoom / 2) : bounds(result.form.rings).center();
    for (const auto& [loss, count] : picture.losses)
      result.warnings.push_back(fmt::format("{}: {}: {}", name, loss, count));
  }
  if (result.form.rings.empty()) {
    throw KeyError("svg", request.is_drawn
                              ? fmt::format("names {}, in which nothing is painted", name)
                              : fmt::format("names {}, in which nothing is filled; give its shapes "
                                            "a fill, or set draw = true for its strokes and text",
                                            name));
  }
  if (inks.size() > 1) {
    result.warnings.push_back(
        fmt::format("{}: its {} colours become one area, so one on another is lost; draw = true "
                    "keeps them apart",
                    name, inks.size()));
  }
  return result;
}

}  // namespace inkfield
