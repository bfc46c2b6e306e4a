// Just enough of a browser's layout for the labels that diagram programs write in HTML: blocks, a
// flex box round one item, and words that wrap.

#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "svg/text_run.h"

namespace inkfield {

/// Letters of one style, at their place along a line.
struct HtmlRun {
  TextRunShape shape;
  std::shared_ptr<const Context> context;
  double x = 0;
  double drop = 0;  // below the line's baseline
};

/// A block, or a line of text. Lengths are in user units.
struct HtmlBox {
  Point size;              // with its margin and padding, when it is no wider than it needs to be
  Box margin{{}, {}};      // `low` is at the left and top, `high` at the right and bottom
  Box padding{{}, {}};     // likewise
  bool stretches = false;  // to the width of the box around it
  double across = 0;       // the share of that box's spare width that lies to its left
  double down = 0;         // the share of its own spare height that lies above its children
  std::shared_ptr<const Context> background{};  // whose fill is that
  std::vector<HtmlBox> children{};              // one below the other
  std::vector<HtmlRun> runs{};
  double baseline = 0;  // below its top
};

/// The content of a `<foreignObject>` of this size.
[[nodiscard]] HtmlBox lay_out_html(Walk& walk, pugi::xml_node foreign_object, Point size,
                                   const Context& context);

}  // namespace inkfield
