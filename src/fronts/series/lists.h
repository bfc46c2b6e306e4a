#pragma once

// The three lists of a batch's drawings: for a spreadsheet, for a browser, and for a printer.

#include <optional>
#include <string>
#include <vector>

#include "series/folder.h"

namespace inkfield {

struct Row {
  const Entry* entry;
  const Summary* summary;
  /// What the least used pen inks over what the most used does, 0 to 1. A pen that only ever writes
  /// the caption does not count.
  double balance = 0;
};

struct Listing {
  const Series* series;
  const Folder* folder;
  std::vector<Row> rows;
  std::string command;         // that renders this series again, less its seeds and its folder
  std::string edition_folder;  // as a word of that command
};

[[nodiscard]] std::vector<Row> rows_of(const Series& series,
                                       const std::vector<std::optional<Summary>>& summaries);

void write_manifest(const Listing& listing);
void write_index(const Listing& listing);
void write_contacts(const Listing& listing);

/// For an edition. A file of that name that somebody else made goes to outdated/.
void write_certificates(const Listing& listing);
[[nodiscard]] bool are_our_certificates(const std::filesystem::path& path);

}  // namespace inkfield
