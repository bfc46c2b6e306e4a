#include "series/csv.h"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <memory>

#include "core/error.h"
#include "core/files.h"
#include "core/limits.h"
#include "core/text.h"

namespace inkfield {
namespace {

/// Unset if the text is no UTF-8.
std::optional<std::string> normalized(std::string_view text, int options) {
  utf8proc_uint8_t* bytes = nullptr;
  const utf8proc_ssize_t size = utf8proc_map(
      reinterpret_cast<const utf8proc_uint8_t*>(std::to_address(text.begin())), std::ssize(text),
      &bytes, static_cast<utf8proc_option_t>(options | UTF8PROC_STABLE | UTF8PROC_COMPOSE));
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(bytes, std::free);
  return size < 0 ? std::nullopt : std::optional(std::string(bytes, bytes + size));
}

/// With plain line ends and spaces, whole accented letters, and none of the unseen marks that
/// pasted text brings along.
std::string clean_text_of(const std::filesystem::path& path) {
  if (is_among(extension_of(path), std::vector<std::string>{".xlsx", ".xls", ".ods", ".numbers"}))
    throw InputError(
        fmt::format("{} is a spreadsheet's own file; save it as CSV in UTF-8", path.string()));
  const std::optional<std::string> text =
      normalized(read_text(path, limits::config_bytes), UTF8PROC_NLF2LF);
  if (!text)
    throw InputError(
        fmt::format("{} is not in UTF-8, so its accents cannot be told; save it as \"CSV UTF-8\"",
                    path.string()));
  std::u32string letters = code_points_of(*text);
  std::erase_if(letters,
                [](char32_t c) { return c == 0x200b || c == 0xfeff || c == 0xad || c == 0x1a; });
  std::ranges::replace_if(letters, [](char32_t c) { return c == 0xa0 || c == 0x202f; }, ' ');
  return utf8_of(letters);
}

class CsvReader {
 public:
  CsvReader(std::string_view text, char separator) : rest_(text), separator_(separator) {}

  [[nodiscard]] bool is_done() const { return rest_.empty(); }
  [[nodiscard]] bool has_open_quote() const { return has_open_quote_; }

  CsvRow take_row() {
    CsvRow row{line_, {}};
    for (char end = 0; end != '\n';) {
      row.cells.emplace_back(trimmed(take_cell()));
      std::ranges::replace(row.cells.back(), '\t', ' ');
      end = rest_.empty() ? '\n' : rest_.front();
      rest_.remove_prefix(rest_.empty() ? 0 : 1);
    }
    ++line_;
    while (!row.cells.empty() && row.cells.back().empty()) row.cells.pop_back();
    return row;
  }

 private:
  std::string take_cell() {
    const std::string ends{separator_, '\n'};
    const std::size_t start = std::min(rest_.find_first_not_of(' '), rest_.size());
    std::string_view after = rest_.substr(start);
    std::string cell;
    for (bool is_first = true; after.starts_with('"'); is_first = false) {
      const std::size_t close = after.find('"', 1);
      has_open_quote_ = has_open_quote_ || close == std::string_view::npos;
      cell.append(is_first ? "" : "\"").append(after.substr(1, close - 1));
      after.remove_prefix(std::min(close, after.size() - 1) + 1);
    }
    const std::size_t end = std::min(after.find_first_of(ends), after.size());
    // A nickname in quotes, with more after it, is a cell as it stands.
    if (!trimmed(after.substr(0, end)).empty())
      cell = std::string_view(rest_.begin(), after.begin() + end);
    line_ += static_cast<int>(std::ranges::count(cell, '\n'));
    rest_ = after.substr(end);
    return cell;
  }

  std::string_view rest_;
  char separator_;
  int line_ = 1;
  bool has_open_quote_ = false;
};

/// The reader, just past the header. A line feed as the separator stands for a single column.
std::pair<CsvReader, CsvRow> find_header(std::string_view text,
                                         const std::function<bool(const std::string&)>& is_known) {
  constexpr int most_rows_above = 50;
  std::pair best{CsvReader({}, ','), CsvRow{}};
  std::tuple<std::ptrdiff_t, std::size_t, int, bool> best_score{};
  for (const char separator : {'\n', ',', ';', '\t', '|'}) {
    CsvReader reader(text, separator);
    for (int i = 0; i < most_rows_above && !reader.is_done(); ++i) {
      const CsvRow row = reader.take_row();
      const std::tuple score{std::ranges::count_if(row.cells, is_known), row.cells.size(),
                             -row.line, separator == '\n'};
      if (std::get<0>(score) == 0 || score <= best_score) continue;
      best_score = score;
      best = {reader, row};
    }
  }
  return best;
}

}  // namespace

std::string column_key(std::string_view name) {
  const std::string folded = normalized(name, UTF8PROC_CASEFOLD).value_or("");
  const std::vector<std::string_view> words = split(folded, " _\n");
  return joined(std::vector<std::string>(words.begin(), words.end()), " ");
}

CsvTable read_csv(const std::filesystem::path& path,
                  const std::function<bool(const std::string&)>& is_known) {
  const std::string text = clean_text_of(path);
  auto [reader, header] = find_header(text, is_known);
  CsvTable table{header.cells, {}};
  while (!reader.is_done()) {
    CsvRow row = reader.take_row();
    const Location where{path.string(), row.line};
    if (reader.has_open_quote())
      throw InputError(where, "a quote opens here and never closes; the file may be cut off");
    const bool is_a_fence = row.cells.size() == 1 && row.cells[0] == "```";  // of a pasted table
    if (row.cells.empty() || row.cells == table.header || is_a_fence) continue;
    if (row.cells.size() > table.header.size())
      throw InputError(where, fmt::format("the row has {} cells, and the header only {}; put a "
                                          "cell that holds the separator in quotes",
                                          row.cells.size(), table.header.size()));
    if (table.rows.size() == limits::data_rows)
      throw InputError(where,
                       fmt::format("the list has over the limit of {} rows", limits::data_rows));
    row.cells.resize(table.header.size());
    table.rows.push_back(std::move(row));
  }
  return table;
}

std::vector<std::string> lines_in(const std::filesystem::path& path) {
  const std::string text = clean_text_of(path);
  std::vector<std::string> lines;
  for (const std::string_view line : split(text, "\n")) {
    if (!trimmed(line).empty()) lines.emplace_back(trimmed(line));
  }
  return lines;
}

}  // namespace inkfield
