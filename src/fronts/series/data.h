// A list, such as of guests, that gives a batch one drawing for each row.

#pragma once

#include "document/edit.h"
#include "recipe/load.h"

namespace inkfield {

struct DataRow {
  std::string origin{};  // "guests.csv:7"
  Edits edits{};
  std::vector<std::string> cells{};  // of the columns that are used
  std::string label{};               // for its files' names
};

struct DataList {
  std::vector<std::string> columns{};  // those that are used
  std::vector<DataRow> rows{{}};
  bool sets_seed = false;
  std::vector<std::string> warnings{};
};

/// A column fills `{column}` in the config's texts, or else sets the key of its name.
[[nodiscard]] DataList read_data(const std::filesystem::path& file,
                                 const std::filesystem::path& config, const Edits& edits);

/// An edit whose value comes from a file. For a key that takes text, that stays as it is.
[[nodiscard]] Edit edit_from_file(const std::string& key, const std::string& value,
                                  const std::string& origin);

}  // namespace inkfield
