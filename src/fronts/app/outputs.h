#pragma once

#include <string>
#include <string_view>
#include <vector>
#include "app/file_set.h"
#include "app/source.h"

namespace inkfield {

struct OutputRequest {
  std::vector<std::string> paths{};  // if there are none, one under output/
  double dpi = FileOptions{}.dpi;
  bool split_pens = false;
  bool may_replace_source = false;
  double film_seconds = 12;
};

/// Files that have been found writable, before any long work.
struct Outputs {
  OutputRequest request;        // with the default path filled in
  Paths inputs;                 // which no output may replace, unless the request allows it
  bool is_default = false;      // nobody chose the path, so what lies there is kept
  std::vector<FileSet> sets{};  // one for each path
};

void check_dpi(double dpi);

/// Throws unless each file can be written, can hold the page of `blank`, and is none of `inputs`.
/// `default_name` is the file under output/.
[[nodiscard]] Outputs check_outputs(OutputRequest request, std::string_view default_name,
                                    const Drawing& blank, Paths inputs);

/// Writes one file for the path at `index`, and adds it to `written`.
void write_output(const Outputs& outputs, std::size_t index, const std::string& path,
                  std::string_view bytes, WrittenFiles& written);

/// Adds a drawing's files to `written`. With `split_pens` those are NAME-1-navy.svg and so on, for
/// each pen that has ink.
void add_outputs(const Outputs& outputs, const Drawing& drawing, FileOptions file,
                 const Progress& progress, WrittenFiles& written);

/// The same for a run of one drawing, which then sets aside the pens of an earlier one.
[[nodiscard]] WrittenFiles write_outputs(const Outputs& outputs, const Drawing& drawing,
                                         FileOptions file, const Progress& progress);

}  // namespace inkfield
