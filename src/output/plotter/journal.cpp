#include "plotter/journal.h"

#include <fmt/format.h>
#include <algorithm>
#include <nlohmann/json.hpp>
#include "core/error.h"
#include "core/limits.h"

namespace inkfield {
namespace {

using Json = nlohmann::json;

constexpr int journal_version = 2;

/// The result is marked as discarded if the line is torn.
Json json_in(std::string_view line) { return Json::parse(line, nullptr, false); }

std::optional<Spans> spans_in(const Json& note) {
  if (!note.contains("left") || !note["left"].is_array()) return std::nullopt;
  Spans spans;
  for (const Json& pair : note["left"]) {
    if (!pair.is_array() || pair.size() != 2 || !pair[0].is_number() || !pair[1].is_number())
      return std::nullopt;
    const Span span{pair[0], pair[1]};
    if (span.from < 0 || span.to < span.from || spans.size() == limits::journal_spans)
      return std::nullopt;
    spans.push_back(span);
  }
  return spans;
}

std::optional<Spans> last_note_in(std::string_view lines) {
  for (std::size_t end = lines.rfind('\n'); end != std::string_view::npos;
       end = lines.rfind('\n')) {
    if (auto left = spans_in(json_in(lines.substr(end)))) return left;
    lines = lines.substr(0, end);
  }
  return std::nullopt;
}

Json head_of(const PlotInk& ink, const SheetStart& start) {
  Json pens = Json::array();
  for (const auto& [pen, strokes, label, barriers, lettering] : ink.drawing.layers) {
    pens.push_back({{"name", pen.name},
                    {"label", label},
                    {"codes", to_text(LayerLabel{{}, pen.codes, ""})},
                    {"color", to_hex(pen.color)},
                    {"width", pen.width},
                    {"offset", {pen.offset.x, pen.offset.y}},
                    {"strokes", strokes.size()}});
  }
  const auto& [size, canvas, paper] = ink.drawing.page;
  const auto& config = start.config;
  return {
      {"version", journal_version},
      {"drawing", journal_key(ink)},
      {"page", {size.x, size.y}},
      {"canvas", {canvas.box.low.x, canvas.box.low.y, canvas.box.high.x, canvas.box.high.y}},
      {"round", canvas.round},
      {"turned", ink.is_turned},
      {"homed", start.is_homed},
      {"studio",
       config ? Json{{"name", config->name}, {"text", config->text}, {"saved", config->saved_hash}}
              : Json()},
      {"pens", pens},
      {"source", ink.source_hash},
      {"edits", ink.edits},
      {"seed", ink.seed ? Json(*ink.seed) : Json()},
      {"fingerprint", ink.fingerprint},
      {"removed_mm", {ink.savings.skip_inked, ink.savings.max_coats}}};
}

Point point_at(const Json& numbers, std::size_t first = 0) {
  return {numbers.at(first), numbers.at(first + 1)};
}

Pen pen_in(const Json& json) {
  return {json.at("name"),
          parse_color(json.at("color").get<std::string>()).value_or(Color{}),
          std::clamp(json.at("width").get<double>(), 0.01, 50.0),
          1,
          point_at(json.at("offset")),
          parse_label(json.at("codes").get<std::string>()).codes};
}

/// Takes the strokes' lines off `lines`. Throws the library's exception for whatever is missing.
PlotInk ink_in(const Json& head, std::string_view& lines) {
  const Json& canvas = head.at("canvas");
  PlotInk ink{
      {{point_at(head.at("page")), {{point_at(canvas), point_at(canvas, 2)}, head.at("round")}},
       {}},
      head.at("turned"),
      head.at("source"),
      head.at("edits"),
      {},
      head.at("fingerprint"),
      {head.at("removed_mm").at(0), head.at("removed_mm").at(1)}};
  if (!head.at("seed").is_null()) ink.seed = head.at("seed").get<std::int64_t>();
  for (const Json& pen : head.at("pens")) {
    Layer& layer = ink.drawing.layers.emplace_back(Layer{pen_in(pen), {}, pen.at("label")});
    for (auto count = pen.at("strokes").get<std::size_t>(); count > 0; --count) {
      lines.remove_prefix(std::min<std::size_t>(1, lines.size()));
      const std::string_view line = lines.substr(0, lines.find('\n'));
      lines.remove_prefix(line.size());
      const Json numbers = Json::parse(line);
      Polyline& stroke = layer.strokes.emplace_back();
      for (std::size_t i = 0; i < numbers.size(); i += 2) stroke.push_back(point_at(numbers, i));
    }
  }
  return ink;
}

/// Whether a drawing keeps the rules that one of our own making would.
bool is_sound(const Drawing& drawing) {
  const Box whole = drawing.page.whole().box;
  const Box& canvas = drawing.page.canvas.box;
  const auto is_on_page = [&](const Polyline& stroke) {
    return stroke.size() > 1 &&
           std::ranges::all_of(stroke, [&](Point p) { return whole.contains(p); });
  };
  return Box{{1, 1}, {limits::page_mm, limits::page_mm}}.contains(whole.high) &&
         is_on_page({canvas.low, canvas.high}) &&
         std::min(canvas.size().x, canvas.size().y) > 0.5 &&
         drawing.layers.size() <= limits::pens &&
         std::ranges::all_of(drawing.layers, [&](const Layer& layer) {
           return std::ranges::all_of(layer.strokes, is_on_page);
         });
}

/// Returns none if the journal is damaged.
std::optional<Journal> journal_in(const Json& head, std::string_view lines) {
  try {
    Journal journal{head.at("drawing"), {}, {}};
    if (head.value("version", 1) > 1) {
      const PlotInk& ink = journal.ink.emplace(ink_in(head, lines));
      if (!is_sound(ink.drawing) || journal_key(ink) != journal.key) return std::nullopt;
    }
    const auto left = last_note_in(lines);
    if (!left) return std::nullopt;
    journal.left = *left;
    return journal;
  } catch (const Json::exception&) {
    return std::nullopt;
  }
}

}  // namespace

std::string journal_key(const PlotInk& ink) {
  return fingerprint(ink.drawing) +
         (ink.is_turned ? fmt::format(" turned {}", ink.drawing.page.size.x) : "");
}

Journal parse_journal(std::string_view text, const std::string& name) {
  const std::string_view first_line = text.substr(0, text.find('\n'));
  const Json head = json_in(first_line);
  if (head.contains("version") && head["version"].is_number() && head["version"] > journal_version)
    throw InputError(name + " was written by a newer inkfield; update this one");
  if (auto journal = journal_in(head, text.substr(first_line.size()))) return std::move(*journal);
  throw InputError(name + " is damaged, or is no journal", Remedy::restart_midway);
}

SheetStart parse_sheet_start(std::string_view head_line) {
  try {
    const Json head = Json::parse(head_line);
    SheetStart start{head.value("homed", false)};
    if (const Json config = head.value("studio", Json()); !config.is_null()) {
      StudioConfig& own = start.config.emplace();
      own.name = config.at("name");
      own.text = config.at("text");
      own.saved_hash = config.at("saved");
    }
    return start;
  } catch (const Json::exception&) {
    return {};
  }
}

void encode_journal(const PlotInk& ink, const std::function<void(std::string_view)>& put,
                    const SheetStart& start) {
  put(head_of(ink, start).dump(-1, ' ', false, Json::error_handler_t::replace) + "\n");
  for (const Layer& layer : ink.drawing.layers) {
    for (const Polyline& stroke : layer.strokes) {
      Json numbers = Json::array();  // each is written with the digits that give it back exactly
      for (const Point p : stroke) numbers.insert(numbers.end(), {p.x, p.y});
      put(numbers.dump() + "\n");
    }
  }
}

std::string encode_note(const Spans& left) {
  Json spans = Json::array();
  for (const Span span : left) spans.push_back({span.from, span.to});
  return Json{{"left", spans}}.dump() + "\n";
}

}  // namespace inkfield
