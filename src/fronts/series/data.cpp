#include "series/data.h"

#include <fmt/format.h>

#include <map>
#include <utility>

#include "core/files.h"
#include "core/text.h"
#include "recipe/config_file.h"
#include "recipe/named_file.h"
#include "recipe/schema.h"
#include "series/csv.h"

namespace inkfield {
namespace {

using CellOf = std::function<std::optional<std::string>(const std::string& column)>;

/// The config's texts, by their keys.
std::map<std::string, std::string> texts_of(const std::filesystem::path& config,
                                            const Edits& edits) {
  Paths files;
  Value document = read_document(config, files);
  for (const Edit& edit : edits) {
    if (edit.key == "title" || edit.key.starts_with("caption") || edit.key.starts_with("shape"))
      apply_edit(document, edit);
  }
  std::map<std::string, std::string> texts;
  const auto add = [&](const std::string& key, const Value& value) {
    if (const auto* const text = value.as<std::string>()) texts[key] = *text;
  };
  add("title", document["title"]);
  add("caption.text", document["caption"]["text"]);
  for (std::size_t i = 0; document["shape"][i].is_set(); ++i)
    add(fmt::format("shape[{}].text", i), document["shape"][i]["text"]);
  return texts;
}

std::string with_braces_doubled(std::string_view text) {
  std::string doubled;
  for (const char c : text) doubled.append(c == '{' || c == '}' ? 2 : 1, c);
  return doubled;
}

/// Puts a cell in the place of each {column} that has one. A caption is filled in once more later,
/// so it keeps its own placeholders unless they are `overruled`, and its braces stay doubled.
std::string with_cells(std::string_view text, bool is_caption, const CellOf& cell_of,
                       const std::vector<std::string>& overruled = {}) {
  static const std::vector<std::string> captions_own{"title",   "seed",  "number",
                                                     "edition", "frame", "frames"};
  std::string filled;
  while (!text.empty()) {
    const bool is_doubled = text.starts_with("{{") || text.starts_with("}}");
    const std::size_t close =
        text.starts_with('{') && !is_doubled ? text.find('}') : std::string_view::npos;
    const std::string column(close == std::string_view::npos ? "" : text.substr(1, close - 1));
    const auto cell = column.empty() || (is_caption && is_among(column, captions_own) &&
                                         !is_among(column, overruled))
                          ? std::nullopt
                          : cell_of(column);
    if (!cell) {
      filled.append(is_doubled && is_caption ? 2 : 1, text.front());
      text.remove_prefix(is_doubled ? 2 : 1);
      continue;
    }
    filled += is_caption ? with_braces_doubled(one_line(*cell)) : *cell;
    text.remove_prefix(close + 1);
  }
  return filled;
}

/// The key that a column's name stands for, or "". The names of pens and shapes in it keep their
/// case.
std::string key_in(const std::string& header) {
  std::string lower = lower_case(header);
  if (lower == "seed" || lower == "title") return lower;
  const std::size_t first = lower.find_first_of(".[");
  const std::size_t last = lower.rfind('.');
  const std::string table = lower.substr(0, first);
  const bool is_table =
      table == "params" || std::ranges::count(config_schema(), table, &TableSchema::path) > 0;
  if (last == std::string::npos || first == 0 || last + 1 == lower.size() || !is_table) return "";
  return table + header.substr(first, last - first) +
         (table == "params" ? header : lower).substr(last);
}

Value text_from(const std::string& text, const std::string& origin) {
  return {text, {std::make_shared<const std::string>(origin)}};
}

/// Whether a cell has a whole number as programs spell it: 4.0 or 4E+00.
bool looks_exported(const std::string& cell) {
  return (cell.ends_with(".0") || cell.find_first_of("eE") != std::string::npos) &&
         number_in<double>(cell);
}

/// A table's columns, matched with what a config asks of them.
class DataReader {
 public:
  DataReader(const std::filesystem::path& file, std::map<std::string, std::string> texts)
      : file_(file.string()), texts_(std::move(texts)) {
    for (const auto& [key, text] : texts_) {
      (void)with_cells(text, key == "caption.text", [&](const std::string& column) {
        if (!is_among(column_key(column), wanted_)) wanted_.push_back(column_key(column));
        return "";
      });
    }
    table_ = read_csv(file, [&](const std::string& cell) {
      return is_among(column_key(cell), wanted_) || column_key(cell) == "number" ||
             !key_in(cell).empty();
    });
    for (const std::string& cell : table_.header) columns_.push_back(column_key(cell));
    if (is_among("number", columns_) && texts_.contains("caption.text") &&
        texts_["caption.text"].find("{number}") != std::string::npos) {
      overruled_ = {"number"};  // of a seat, most likely
      if (!is_among("number", wanted_)) wanted_.emplace_back("number");
    }
    check_header();
  }

  DataList read() && {
    list_.rows.clear();
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      if (!is_used(i)) continue;
      list_.columns.push_back(table_.header[i]);
      list_.sets_seed = list_.sets_seed || key_set_by(i) == "seed";
    }
    for (const CsvRow& row : table_.rows) list_.rows.push_back(row_from(row));
    return std::move(list_);
  }

 private:
  [[nodiscard]] bool fills_texts(std::size_t column) const {
    return is_among(columns_[column], wanted_);
  }
  /// A column of titles such as "Dr" may fill a text, and is then not the picture's.
  [[nodiscard]] std::string key_set_by(std::size_t column) const {
    return fills_texts(column) && columns_[column] != "seed" ? "" : key_in(table_.header[column]);
  }
  [[nodiscard]] bool is_used(std::size_t column) const {
    return fills_texts(column) || !key_set_by(column).empty();
  }

  void check_header() const {
    if (table_.header.empty() && wanted_.empty())
      throw InputError({file_},
                       "no column is used: write {name} in one of the config's texts for a column "
                       "called name, or call a column by a key, such as seed");
    for (const std::string& column : wanted_) {
      if (is_among(column, columns_)) continue;
      throw InputError(
          {file_},
          fmt::format("the config has {{{0}}}, but no column is headed \"{0}\"; {1}", column,
                      table_.header.empty() ? "put that above the column, in a row of headers"
                                            : "the columns are: " + joined(table_.header, ", ")));
    }
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      if (is_used(i) && std::ranges::count(columns_, columns_[i]) > 1)
        throw InputError(
            {file_}, fmt::format("two columns are headed \"{}\"; rename one", table_.header[i]));
    }
    if (table_.rows.empty()) throw InputError({file_}, "there is no row under the header");
    static const std::vector<std::string> totals{"total", "total:", "totals", "grand total"};
    const CsvRow& last = table_.rows.back();
    if (table_.rows.size() > 1 && is_among(lower_case(last.cells[0]), totals))
      throw InputError(
          {file_, last.line},
          "the last row looks like a total; delete it, or move it up if it is to be drawn");
  }

  DataRow row_from(const CsvRow& row) {
    DataRow data{fmt::format("{}:{}", file_, row.line)};
    std::vector<std::string> empty;
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      const std::string& cell = row.cells[i];
      if (is_used(i)) data.cells.push_back(cell);
      if (fills_texts(i) && cell.empty()) empty.push_back(table_.header[i]);
      if (fills_texts(i) && looks_exported(cell) && !std::exchange(has_warned_of_numbers_, true))
        list_.warnings.push_back(
            fmt::format("{}: \"{}\" is drawn as it stands; for whole numbers, format the column "
                        "without decimals",
                        data.origin, cell));
      const std::string key = key_set_by(i);
      if ((data.label.empty() || columns_[i] == "name") &&
          (fills_texts(i) || key.ends_with("text") || key == "title"))
        data.label = cell;
      if (!key.empty() && !cell.empty())
        data.edits.push_back(edit_from_file(key, cell, data.origin));
    }
    if (!empty.empty()) {
      const std::string fault =
          fmt::format("{}: the row has nothing under \"{}\"", data.origin, joined(empty, "\", \""));
      if (empty.size() == wanted_.size())
        throw InputError(fault + "; fill that in, or delete the row");
      list_.warnings.push_back(fault);
    }
    for (const auto& [key, text] : texts_) {
      const std::string filled = with_cells(
          text, key == "caption.text",
          [&](const std::string& column) {
            return row.cells[index_of(column_key(column), columns_)];
          },
          overruled_);
      if (filled != text)
        data.edits.insert(data.edits.begin(), {key, text_from(filled, data.origin)});
    }
    return data;
  }

  std::string file_;
  std::map<std::string, std::string> texts_;
  std::vector<std::string>
      wanted_;  // by the texts; these and the next are as `column_key` gives them
  std::vector<std::string> columns_;
  std::vector<std::string> overruled_;
  CsvTable table_;
  DataList list_;
  bool has_warned_of_numbers_ = false;
};

}  // namespace

DataList read_data(const std::filesystem::path& file, const std::filesystem::path& config,
                   const Edits& edits) {
  return DataReader(file, texts_of(config, edits)).read();
}

Edit edit_from_file(const std::string& key, const std::string& value, const std::string& origin) {
  const std::string last = key.substr(key.rfind('.') + 1);
  if (last == "text" || last == "title" || is_among(last, file_keys()))
    return {key, text_from(value, origin)};
  return parse_edit(key + "=" + value, origin + ":");
}

}  // namespace inkfield
