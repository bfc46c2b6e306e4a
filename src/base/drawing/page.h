#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <tuple>
#include <variant>

#include "core/color.h"
#include "core/keys.h"
#include "core/limits.h"
#include "geometry/clip.h"

namespace inkfield {

struct Page {
  Point size;     // mm
  Canvas canvas;  // mm from the top left corner
  Color paper{0xffffff};

  /// The whole page as a canvas, margins included.
  [[nodiscard]] Canvas whole() const { return {{{}, size}}; }
};

enum class Paper : std::uint8_t { a0, a1, a2, a3, a4, a5, a6, letter, legal, tabloid };
constexpr auto names(Paper /*tag*/) {
  return std::array{"a0", "a1", "a2", "a3", "a4", "a5", "a6", "letter", "legal", "tabloid"};
}

enum class Orientation : std::uint8_t { landscape, portrait };
constexpr auto names(Orientation /*tag*/) { return std::array{"landscape", "portrait"}; }

enum class CanvasShape : std::uint8_t { rect, circle };
constexpr auto names(CanvasShape /*tag*/) { return std::array{"rect", "circle"}; }

struct PageSize {
  double width = 0;  // mm
  double height = 0;
};
inline auto parts(PageSize& s) { return std::tie(s.width, s.height); }
constexpr std::string_view array_form(const PageSize& /*tag*/) { return "[width, height]"; }

struct Margins {
  double top = 0;  // mm
  double right = 0;
  double bottom = 0;
  double left = 0;
};
inline auto parts(Margins& m) { return std::tie(m.top, m.right, m.bottom, m.left); }
constexpr std::string_view array_form(const Margins& /*tag*/) {
  return "[top, right, bottom, left]";
}

struct PageSettings {
  std::variant<Paper, PageSize> size = Paper::a4;
  std::optional<Orientation> orientation;
  std::variant<double, Margins> margin = 15.0;
  CanvasShape shape = CanvasShape::rect;
  Color color{0xffffff};
  std::optional<std::variant<Paper, PageSize>> designed_for{};
};

void describe(auto& table, PageSettings& page) {
  table.key("size", page.size, between(1, limits::page_mm).length().prominent(), "the sheet");
  table.key("designed_for", page.designed_for, between(1, limits::page_mm).length(),
            "the size that the config's lengths were written for; on another, the picture is "
            "scaled to cover the canvas");
  table.key("orientation", page.orientation, anything.prominent(),
            "if unset, a named size is landscape and a measured one stays as given");
  table.key("margin", page.margin, at_least(0).length().useful(0, 60).prominent(),
            "clean paper round the canvas");
  table.key("shape", page.shape, anything, "of the canvas that ink is clipped to");
  table.key("color", page.color, anything.prominent(),
            "the paper: shown in a PNG or a proof, never drawn");
}

void check(const PageSettings& settings);

[[nodiscard]] Page lay_out(const PageSettings& settings);

/// The canvas of the page that a config was designed for.
[[nodiscard]] Canvas designed_canvas(const PageSettings& settings);
/// The scale at which that just covers the page's own.
[[nodiscard]] double zoom_of(const PageSettings& settings);

}  // namespace inkfield
