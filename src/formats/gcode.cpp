#include "formats/gcode.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/error.h"
#include "core/text.h"

namespace inkfield {
namespace {

constexpr std::size_t longest_line = 79;  // GRBL's buffer

std::vector<std::string> lines_of(const GcodeLines& lines) {
  const auto* one = std::get_if<std::string>(&lines);
  return one != nullptr ? std::vector<std::string>{*one}
                        : std::get<std::vector<std::string>>(lines);
}

/// GRBL acts on !, ? and ~ and on bytes beyond ASCII at once, even within a comment.
std::string comment(std::string text) {
  std::ranges::replace_if(
      text,
      [](char c) {
        return c < ' ' || c > '}' || std::string_view("()!?%;").find(c) != std::string_view::npos;
      },
      '_');
  return "(" + text.substr(0, longest_line - 2) + ")\n";
}

}  // namespace

void check(const GcodeSettings& settings) {
  for (const auto& [key, lines] : {std::pair{"pen_up", lines_of(settings.pen_up)},
                                   {"pen_down", lines_of(settings.pen_down)}}) {
    if (trimmed(joined(lines, "")).empty())
      throw KeyError(key, "is empty, so the pen would not move");
    if (std::ranges::max(lines, {}, &std::string::size).size() > longest_line) {
      throw KeyError(key,
                     fmt::format("has a line of over {} characters; give a list of shorter ones",
                                 longest_line));
    }
  }
}

std::string encode_gcode(const Drawing& drawing, const FileOptions& options) {
  const GcodeSettings& settings = options.machines.gcode;
  const std::string lift = joined(lines_of(settings.pen_up), "\n") + "\n";
  const std::string lower = joined(lines_of(settings.pen_down), "\n") + "\n";
  const std::string feed = fmt::format(" F{:.0f}", settings.feed);
  std::string code = options.title.empty() ? "" : comment("title: " + options.title);
  const auto move = [&](std::string_view word, Point p, std::string_view more) {
    options.progress.check();
    code += fmt::format("{} X{:.3f} Y{:.3f}{}\n", word, p.x, drawing.page.size.y - p.y, more);
  };

  code += "G21 G90 G17\n" + lift;
  const Layer* previous = nullptr;
  for (std::size_t i = 0; i < drawing.layers.size(); ++i) {
    if (drawing.layers[i].strokes.empty()) continue;
    code += comment("pen: " + label_of(drawing, i));
    if (previous != nullptr && needs_stop_between(*previous, drawing.layers[i])) code += "M0\n";
    previous = &drawing.layers[i];
    for (const Polyline& stroke : drawing.layers[i].strokes) {
      move("G0", stroke.front(), "");
      code += lower;  // which may set a feed of its own
      for (std::size_t k = 1; k < stroke.size(); ++k)
        move("G1", stroke[k], k == 1 ? std::string_view(feed) : "");
      code += lift;
    }
  }
  return code + "M2\n";
}

}  // namespace inkfield
