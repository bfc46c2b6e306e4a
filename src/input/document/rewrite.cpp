#include "document/rewrite.h"

#include <fmt/format.h>
#include <algorithm>
#include <vector>
#include "core/text.h"
#include "document/rewrite_inline.h"
#include "document/splicer.h"
#include "document/toml.h"

namespace inkfield {
namespace {

bool is_under_header(const Value& value) {
  const auto* const table = value.as<Value::Table>();
  return table != nullptr && !table->is_inline;
}

/// Whether a list was written as [[headers]].
bool is_under_headers(const Value& value) { return is_under_header(value[0]); }

/// Whether a new key of the table at `path` reads best under a header.
bool wants_header(std::string_view path, const Value& value) {
  const bool is_top = path.empty() || path == "scene.";
  return is_top && (value.is<Value::Table>() || value[0].is<Value::Table>());
}

std::string key_lines(const std::string& key, const Value& value, const std::string& path);

std::string section_lines(const Value& table, const std::string& header, const std::string& path) {
  std::string plain;
  std::string sections;
  for (const Value::Member& member : std::get<Value::Table>(table.data).members) {
    std::string& lines = wants_header(path, member.value) ? sections : plain;
    lines.insert(member.key == "name" ? 0 : lines.size(),
                 key_lines(member.key, member.value, path));
  }
  return "\n" + header + "\n" + plain + sections;
}

/// A new key of the table at `path`, which is empty or ends in a dot.
std::string key_lines(const std::string& key, const Value& value, const std::string& path) {
  if (!wants_header(path, value)) return fmt::format("{} = {}\n", key, inline_text(value));
  const auto* const list = value.as<Value::List>();
  if (list == nullptr) return section_lines(value, "[" + path + key + "]", path + key + ".");
  std::string lines;
  for (const Value& entry : *list)
    lines += section_lines(entry, fmt::format("[[{}{}]]", path, key), path + key + ".");
  return lines;
}

int last_line(const Value& value) {
  if (is_under_headers(value)) return last_line(std::get<Value::List>(value.data).back());
  if (!is_under_header(value)) return value.position.end_line;
  int last = value.position.line;
  for (const Value::Member& member : std::get<Value::Table>(value.data).members)
    last = std::max(last, last_line(member.value));
  return last;
}

/// Finds the lines that must change for a text's tables to say something else.
class Rewriter {
 public:
  explicit Rewriter(Splicer& splicer) : splicer_(&splicer) {}

  /// `dotted` is the start of this table's keys, if they stand in the table round it as "a.b = 1".
  void change_table(const Value& old, const Value& wanted, const std::string& path,
                    const std::string& dotted = {}) {
    for (const Value::Member& member : members_of(old)) {
      if (!wanted[member.key].is_set()) remove(member.value);
    }
    std::string plain;
    std::string sections;
    for (const Value::Member& member : members_of(wanted)) {
      const Value& before = old[member.key];
      if (!member.value.is_set() ||
          (before.is_set() && change_member(before, member, path, dotted)))
        continue;
      if (dotted.empty() && wants_header(path, member.value)) {
        sections += key_lines(member.key, member.value, path);
      } else {
        plain += key_lines(dotted + member.key, member.value, "." + path);
      }
    }
    if (!plain.empty() && !path.empty() && dotted.empty() && !has_own_header(old)) {
      splicer_->insert_after(last_line(old),
                             fmt::format("\n[{}]\n{}", path.substr(0, path.size() - 1), plain));
    } else {
      splicer_->insert_after(
          std::max(last_key_line(old), path.empty() ? opening_comment_lines() : old.position.line),
          plain);
    }
    splicer_->insert_after(path.empty() ? splicer_->line_count() : last_line(old), sections);
  }

 private:
  static const std::vector<Value::Member>& members_of(const Value& table) {
    return std::get<Value::Table>(table.data).members;
  }

  /// Returns false if the old value had to be removed, so that the new one is still to be added.
  bool change_member(const Value& old, const Value::Member& wanted, const std::string& path,
                     const std::string& dotted) {
    const Value& value = wanted.value;
    if (says_the_same(old, value)) return true;
    // A table with no header of its own would vanish with its last key.
    if (is_under_header(old) && value.is<Value::Table>() &&
        (has_own_header(old) || !members_of(value).empty())) {
      change_table(old, value, path + wanted.key + ".",
                   starts_with_header(old) ? "" : dotted + wanted.key + ".");
    } else if (is_under_headers(old) && value[0].is<Value::Table>()) {
      change_entries(std::get<Value::List>(old.data), std::get<Value::List>(value.data),
                     path + wanted.key);
    } else if (is_under_header(old) || is_under_headers(old)) {
      remove(old);
      return false;
    } else {
      rewrite_inline(*splicer_, old, value);
    }
    return true;
  }

  void change_entries(const Value::List& old, const Value::List& wanted, const std::string& path) {
    const std::size_t same = same_at_end(old, wanted);
    const std::size_t paired = std::min(old.size(), wanted.size()) - same;
    for (std::size_t i = 0; i < paired; ++i) change_table(old[i], wanted[i], path + ".");
    for (std::size_t i = paired; i + same < old.size(); ++i) remove(old[i]);
    for (std::size_t i = paired; i + same < wanted.size(); ++i)
      splicer_->insert_after(paired > 0 ? last_line(old[paired - 1]) : old[0].position.line - 1,
                             section_lines(wanted[i], "[[" + path + "]]", path + "."));
  }

  void remove(const Value& old) {
    if (is_under_headers(old)) {
      for (const Value& entry : std::get<Value::List>(old.data)) remove(entry);
    } else if (is_under_header(old)) {
      const int line = old.position.line;
      if (has_own_header(old))
        splicer_->remove_lines(line > 1 && splicer_->line_text(line - 1).empty() ? line - 1 : line,
                               line);
      for (const Value::Member& member : members_of(old)) remove(member.value);
    } else {
      splicer_->remove_lines(old.position.line, old.position.end_line);
    }
  }

  [[nodiscard]] bool starts_with_header(const Value& table) const {
    return splicer_->line_text(table.position.line).starts_with('[');
  }

  /// A table such as [a] may be there only through a header [a.b].
  [[nodiscard]] bool has_own_header(const Value& table) const {
    return starts_with_header(table) &&
           std::ranges::none_of(members_of(table), [&](const Value::Member& member) {
             return member.value.position.line == table.position.line;
           });
  }

  /// The last line of the keys that stand under this table's own header, or 0.
  [[nodiscard]] int last_key_line(const Value& table) const {
    int last = 0;
    for (const Value::Member& member : members_of(table)) {
      const Value& value = member.value;
      if (!is_under_headers(value) && !(is_under_header(value) && starts_with_header(value)))
        last =
            std::max(last, is_under_header(value) ? last_key_line(value) : value.position.end_line);
    }
    return last;
  }

  [[nodiscard]] int opening_comment_lines() const {
    int count = 0;
    while (count < splicer_->line_count() && splicer_->line_text(count + 1).starts_with('#'))
      ++count;
    return count;
  }

  Splicer* splicer_;
};

}  // namespace

bool says_the_same(const Value& a, const Value& b) {
  if (a.is<Value::Table>() && b.is<Value::Table>()) {
    const auto is_in = [](const Value& one, const Value& other) {
      return std::ranges::all_of(std::get<Value::Table>(one.data).members,
                                 [&](const Value::Member& member) {
                                   return other[member.key].is_set() == member.value.is_set();
                                 });
    };
    return is_in(b, a) && std::ranges::all_of(std::get<Value::Table>(a.data).members,
                                              [&](const Value::Member& member) {
                                                return says_the_same(member.value, b[member.key]);
                                              });
  }
  if (a.is<Value::List>() && b.is<Value::List>())
    return std::ranges::equal(std::get<Value::List>(a.data), std::get<Value::List>(b.data),
                              says_the_same);
  if (a.is<double>() || b.is<double>()) return a.number() == b.number();
  return to_toml(a) == to_toml(b);
}

std::string rewritten(std::string_view text, const Value& wanted) {
  // The work is done with plain line ends, and a file from Windows then gets its own back.
  const bool has_returns = text.find("\r\n") != std::string_view::npos;
  std::string plain(text);
  std::erase(plain, '\r');
  if (!plain.empty() && !plain.ends_with('\n')) plain += '\n';
  Splicer splicer(plain);
  Rewriter(splicer).change_table(parse_toml(plain, ""), wanted, "");
  std::string changed;
  for (const char c : splicer.result())
    changed += c == '\n' && has_returns ? "\r\n" : std::string(1, c);
  return changed;
}

std::optional<std::string> with_entries_swapped(std::string_view text, const Value& list,
                                                std::size_t first) {
  if (!is_under_header(list[first]) || !is_under_header(list[first + 1])) return std::nullopt;
  std::vector<std::string> lines;
  while (!text.empty()) lines.emplace_back(take_until(text, "\n"));
  const auto block_of = [&](const Value& entry) {
    auto start = lines.begin() + entry.position.line - 1;
    auto remarks = start;
    while (remarks != lines.begin() && trimmed(*(remarks - 1)).starts_with('#')) --remarks;
    // Those at the very top are about the whole config.
    return std::pair(remarks == lines.begin() ? start : remarks, lines.begin() + last_line(entry));
  };
  const auto [a, a_end] = block_of(list[first]);
  const auto [b, b_end] = block_of(list[first + 1]);
  if (b < a_end) return std::nullopt;
  std::string swapped;
  for (const auto& [from, to] :
       {std::pair(lines.begin(), a), {b, b_end}, {a_end, b}, {a, a_end}, {b_end, lines.end()}}) {
    for (auto line = from; line != to; ++line) swapped.append(*line).push_back('\n');
  }
  return swapped;
}

}  // namespace inkfield
