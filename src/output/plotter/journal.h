// The file that lets a stopped plot carry on; docs/formats.md has its format. It is lines of JSON:
// a head, a line for each stroke, and notes of what is left to draw, of which the last whole one
// counts.

#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>
#include "paths/prepare.h"
#include "plotter/job.h"

namespace inkfield {

/// The strokes of a plot, and what they were made from.
struct PlotInk {
  Drawing drawing;
  bool is_turned = false;            // whether the page lies turned on the bed
  std::string source_hash{};         // of the bytes of the source's files
  std::vector<std::string> edits{};  // those that can change strokes, as "key = value"
  // The rest are for the report.
  std::optional<std::int64_t> seed{};
  std::string fingerprint{};
  Savings savings{};
};

/// A hash that changes with the strokes, their order and the way that the page lies, and not with
/// pens' settings.
[[nodiscard]] std::string journal_key(const PlotInk& ink);

struct Journal {
  std::string key;
  std::optional<PlotInk> ink;  // none in version 1, which has only the key
  Spans left;
};

/// `name` is for messages.
[[nodiscard]] Journal parse_journal(std::string_view text, const std::string& name);

/// Hands `put` the lines of a journal before its notes.
void encode_journal(const PlotInk& ink, const std::function<void(std::string_view)>& put);
[[nodiscard]] std::string encode_note(const Spans& left);

}  // namespace inkfield
