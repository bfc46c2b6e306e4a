// A table as spreadsheets save it.

#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace inkfield {

struct CsvRow {
  int line = 0;  // in the file, from 1
  std::vector<std::string> cells;
};

struct CsvTable {
  std::vector<std::string> header;
  std::vector<CsvRow> rows;  // none is blank, and each has a cell for each column
};

/// A column's name as it is compared: in any case, and with spaces or underscores.
[[nodiscard]] std::string column_key(std::string_view name);

/// The header is the row, near the top, in which the most cells are `is_known`; that also tells
/// what parts the cells. The header is empty if there is no such row.
[[nodiscard]] CsvTable read_csv(const std::filesystem::path& path,
                                const std::function<bool(const std::string&)>& is_known);

/// A text file's lines that are not blank.
[[nodiscard]] std::vector<std::string> lines_in(const std::filesystem::path& path);

}  // namespace inkfield
