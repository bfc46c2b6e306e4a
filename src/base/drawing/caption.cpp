#include "drawing/caption.h"

#include <fmt/format.h>

#include <cmath>
#include <map>

#include "core/error.h"
#include "core/text.h"
#include "text/lettering.h"

namespace inkfield {
namespace {

constexpr std::size_t longest_caption = 2000;  // bytes

/// Removes the words from the first that holds either placeholder to the last.
std::string without(std::string text, std::string_view number, std::string_view count) {
  const std::size_t first = std::min(text.find(number), text.find(count));
  if (first == std::string::npos) return text;
  const std::size_t last = std::max(text.rfind(number) + 1, text.rfind(count) + 1);
  // Neither cut may reach into another placeholder.
  const std::size_t word = text.find_last_of(" }", first) + 1;
  const std::size_t end = text.find_first_of(" {", text.find('}', last));
  const std::size_t start = word == 0 ? 0 : text.find_last_not_of(' ', word - 1) + 1;
  return text.erase(start, end == std::string::npos ? end : end - start);
}

/// Replaces each {placeholder} with its value. A brace that is to be drawn is doubled.
std::string filled_in(std::string_view text, const std::map<std::string, std::string>& values) {
  std::string filled;
  while (!text.empty()) {
    const bool is_doubled = text.starts_with("{{") || text.starts_with("}}");
    if (is_doubled || !text.starts_with('{')) {
      filled += text.front();
      text.remove_prefix(is_doubled ? 2 : 1);
      continue;
    }
    const std::size_t close = text.find('}');
    const auto value = values.find(std::string(text.substr(1, close - 1)));
    if (close == std::string_view::npos || value == values.end()) {
      throw KeyError("text",
                     fmt::format("has {}, which is none of {{title}}, {{seed}}, {{number}}, "
                                 "{{edition}}, {{frame}} and {{frames}}; double a brace that is to "
                                 "be drawn, or fill it from a guest list",
                                 text.substr(0, std::min(close, text.size()) + 1)));
    }
    filled += value->second;
    text.remove_prefix(close + 1);
  }
  return filled;
}

}  // namespace

void check(const CaptionSettings& settings) {
  if (settings.number.has_value() != settings.edition.has_value())
    throw KeyError(settings.number ? "number" : "edition", "needs both number and edition");
  if (settings.number > settings.edition) throw KeyError("number", "is more than the edition");
}

std::string caption_text(const CaptionSettings& settings, const CaptionFacts& facts) {
  const std::map<std::string, std::string> values{
      {"title", facts.title},
      {"seed", std::to_string(facts.seed)},
      {"number", std::to_string(settings.number.value_or(0))},
      {"edition", std::to_string(settings.edition.value_or(0))},
      {"frame", std::to_string(facts.frame)},
      {"frames", std::to_string(facts.frames)}};
  if (settings.text.size() + facts.title.size() > longest_caption)
    throw KeyError("text", fmt::format("is over {} bytes, with the title", longest_caption));
  (void)filled_in(settings.text, values);  // catches a typo among the words that are left out
  std::string text = settings.text;
  // Doubled braces are drawn, whatever word they hold.
  if (!settings.number && text.find("{{number") == std::string::npos)
    text = without(text, "{number}", "{edition}");
  if (facts.frames == 0 && text.find("{{frame") == std::string::npos)
    text = without(text, "{frame}", "{frames}");
  return std::string(trimmed(filled_in(text, values)));
}

Caption typeset_caption(const CaptionSettings& settings, const std::string& text, const Page& page,
                        const std::vector<Pen>& pens) {
  const SharedFace chosen =
      settings.glyphs ? face_in(*settings.glyphs) : stroke_face_named(settings.font.value_or(""));
  if (!chosen && (settings.glyphs || settings.font))
    throw KeyError("glyphs", "is cut off or damaged; name the font again");
  const StrokeFace& face = chosen ? *chosen : plain_face();
  if (const auto letter = undrawable_in(text, face)) {
    throw KeyError(
        "text",
        fmt::format("comes to hold {}, which the stroke font cannot draw; those built in have "
                    "Latin, Greek and Cyrillic letters, and a caption is one line",
                    *letter));
  }
  if (text.empty()) return {};
  const std::size_t layer = settings.pen ? index_of(*settings.pen, names_in(pens)) : 0;
  const Box& canvas = page.canvas.box;
  const double height =
      std::min(settings.height, canvas.size().x / lettering_width(text, 1, 0, face));
  if (height < 1) throw KeyError("text", "is too long for the canvas, even in letters of 1 mm");

  // Leave room for two accents above a capital, and for a descender below.
  const double above = 1.8 * height + pens.at(layer).width;
  const double below = 0.7 * height + pens.at(layer).width;
  const double margin = page.size.y - canvas.high.y;
  if (margin < above + below) {
    throw KeyError("height", fmt::format("needs a bottom margin of {} mm, and the page has {:g}; "
                                         "widen page.margin, or use smaller letters",
                                         std::ceil(above + below), margin));
  }
  const double baseline =
      canvas.high.y + std::max(above, std::min((margin + height) / 2, 3 * height));
  const double align = static_cast<int>(settings.align) / 2.0;
  const Point anchor{canvas.low.x + align * canvas.size().x, baseline};
  // Some marks stick out of their letter's width.
  const InkArea strip{{{{canvas.low.x, canvas.high.y}, {canvas.high.x, page.size.y}}}, {}};
  Caption caption{layer, {}};
  for (const Polyline& stroke : lettering(text, anchor, height, align, 0, face))
    draw_clipped(caption.strokes, stroke, strip);
  return caption;
}

}  // namespace inkfield
