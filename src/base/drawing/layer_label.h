#pragma once

// A layer's label, as the official AxiDraw software reads it: "!2+H25+S40+D500 blue".

#include <optional>
#include <string>
#include <string_view>

namespace inkfield {

/// What a label tells the machine about its layer.
struct LayerCodes {
  bool pause = false;
  std::optional<int> height;
  std::optional<int> speed;
  int delay = 0;  // ms

  bool operator==(const LayerCodes&) const = default;
};

constexpr int longest_layer_delay_ms = 86'400'000;

struct LayerLabel {
  std::optional<int> number;
  LayerCodes codes;
  std::string text;  // all that follows them, with its leading space
};

/// Splits a label into its parts. A code whose value is out of range is ignored.
[[nodiscard]] LayerLabel parse_label(std::string_view label);
/// The pen name in a layer's label: "navy" for "1 navy" and for "!1+S40 navy", but "3D" for "3D".
[[nodiscard]] std::string name_in_label(const std::string& label);
/// Whether the number is a pen's, as in "2 navy", and no part of a word, as in "2B pencil",
/// "0.5mm red" or "1 mm marker".
[[nodiscard]] bool has_pen_number(const LayerLabel& label);
[[nodiscard]] std::string to_text(const LayerLabel& label);

}  // namespace inkfield
