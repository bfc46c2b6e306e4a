#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "core/progress.h"
#include "drawing/drawing.h"
#include "formats/machines.h"

namespace inkfield {

/// What goes into a file besides the drawing.
struct FileOptions {
  std::string title;
  std::string fingerprint;
  std::string recipe;  // TOML
  double dpi = 150;
  Progress progress{};
  Machines machines{};
  /// The machine that G-code is written for, which may be one that the source does not name.
  PlotterSettings (*plotter_in_use)(const Machines&) = [](const Machines& own) {
    return own.plotter;
  };
};

struct Format {
  std::string_view extension;
  std::string (*encode)(const Drawing&, const FileOptions&);
  /// Throws, before anything is drawn, if a page is more than the format can hold. May be null.
  void (*check)(const Page&, const FileOptions&);
  /// Of settings that a file would not follow. May be null.
  std::vector<std::string> (*warnings)(const Drawing&, const FileOptions&) = nullptr;
  bool drives_a_machine = false;
};

[[nodiscard]] std::vector<std::string> format_extensions();

/// The format that a file's extension names, in any case.
[[nodiscard]] const Format& format_of(const std::filesystem::path& path);

/// Adds the warnings of each file's format, once each.
void warn_about_files(const std::vector<std::string>& paths, const Drawing& drawing,
                      const FileOptions& options, std::vector<std::string>& warnings);

}  // namespace inkfield
