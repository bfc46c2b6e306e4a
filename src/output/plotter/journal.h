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

/// A config as the studio had it when it plotted, which its file may never have held.
struct StudioConfig {
  std::string name;  // of that file, beside the journal
  std::string text;
  std::string saved_hash;  // of what the file held; empty if there was none

  bool operator==(const StudioConfig&) const = default;
};

/// How a sheet was begun, which whatever carries on with it has to follow.
struct SheetStart {
  bool is_homed = false;  // from the home that the switches give
  std::optional<StudioConfig> config{};
};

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

/// From a journal's first line. One that is damaged gives the defaults.
[[nodiscard]] SheetStart parse_sheet_start(std::string_view head_line);

/// Hands `put` the lines of a journal before its notes.
void encode_journal(const PlotInk& ink, const std::function<void(std::string_view)>& put,
                    const SheetStart& start = {});
[[nodiscard]] std::string encode_note(const Spans& left);

}  // namespace inkfield
