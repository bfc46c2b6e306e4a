// The CSS properties that matter to a pen, and how they are declared.

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace inkfield {

enum class Property : std::uint8_t {
  // clang-format off
  fill, fill_opacity, fill_rule, clip_rule, color, visibility, paint_order,
  stroke, stroke_width, stroke_opacity, stroke_dasharray, stroke_dashoffset,
  stroke_linecap, stroke_linejoin, stroke_miterlimit, marker_start, marker_mid, marker_end,
  font_family, font_weight, font_style, letter_spacing, word_spacing, text_anchor,
  dominant_baseline, writing_mode, direction, text_decoration, white_space, text_transform,
  // From here on, they are not inherited.
  display, opacity, clip_path, mask, mask_type, filter, overflow, vector_effect,
  transform, transform_origin, stop_color, stop_opacity, font_size, baseline_shift,
  alignment_baseline, width, height,
  // From here on, they are no attributes.
  transform_box, mix_blend_mode, background, animation,
  geometry,  // any that stands for a shape's attribute, such as `r`
  custom,    // any whose name starts with --
  // From here on, they lay out HTML, and a Style does not hold them.
  text_align, line_height, align_items, justify_content, max_width,
  margin_top, margin_right, margin_bottom, margin_left,
  padding_top, padding_right, padding_bottom, padding_left,
  // clang-format on
};

struct Declaration {
  Property property;
  std::string_view value;
  bool is_important = false;
  std::string_view custom_name{};
};

/// The property that an attribute of this name sets.
[[nodiscard]] std::optional<Property> property_of_attribute(std::string_view name);

/// Adds the declarations of `css`, which has no comments, with shorthands spelled out. They point
/// into `css`.
void add_declarations(std::string_view css, std::vector<Declaration>& declarations);

[[nodiscard]] std::string without_comments(std::string_view css);

/// Like `take_until`, but no separator counts within quotes or brackets.
std::string_view take_css_until(std::string_view& css, std::string_view separators);

/// Whether `text` is `word`, which is in lower case, in any case.
[[nodiscard]] bool is_keyword(std::string_view text, std::string_view word);

[[nodiscard]] std::string_view unquoted(std::string_view text);

}  // namespace inkfield
