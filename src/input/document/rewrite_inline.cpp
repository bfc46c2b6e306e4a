#include "document/rewrite_inline.h"

#include <fmt/format.h>
#include <algorithm>
#include <vector>
#include "document/rewrite.h"
#include "document/toml.h"

namespace inkfield {
namespace {

class InlineRewriter {
 public:
  InlineRewriter(Splicer& splicer, int key_line) : splicer_(&splicer), key_line_(key_line) {}

  void change(const Value& old, const Value& wanted) {
    if (says_the_same(old, wanted)) return;
    if (old[0].is_set() && wanted[0].is_set()) {
      change_list(std::get<Value::List>(old.data), std::get<Value::List>(wanted.data));
    } else if (has_key_to_keep(old, wanted)) {
      change_table(old, wanted);
    } else {
      splicer_->replace(start_of(old), end_of(old), inline_text(wanted), key_line_);
    }
  }

 private:
  /// Dotted keys, as in { a.b = 1, a.c = 2 }, make a table that stands in no one place.
  static bool has_key_to_keep(const Value& old, const Value& wanted) {
    const auto* const table = old.as<Value::Table>();
    const auto is_kept = [&](const Value::Member& member) { return wanted[member.key].is_set(); };
    const auto is_dotted = [](const Value::Member& member) {
      const auto* const inner = member.value.as<Value::Table>();
      return inner != nullptr && !inner->is_inline;
    };
    return table != nullptr && std::ranges::any_of(table->members, is_kept) &&
           std::ranges::none_of(table->members, is_dotted);
  }

  void change_table(const Value& old, const Value& wanted) {
    std::vector<Value::Member> members = std::get<Value::Table>(old.data).members;
    std::ranges::sort(members, {}, [&](const Value::Member& m) { return start_of(m.value); });
    bool follows_a_key = false;
    for (std::size_t i = 0; i < members.size(); ++i) {
      const Value::Member& member = members[i];
      if (wanted[member.key].is_set()) {
        change(member.value, wanted[member.key]);
        follows_a_key = true;
      } else if (follows_a_key) {
        cut(end_of(members[i - 1].value), end_of(member.value));
      } else {
        cut(splicer_->start_of(member.key_position),
            splicer_->start_of(members[i + 1].key_position));
      }
    }
    for (const Value::Member& member : std::get<Value::Table>(wanted.data).members) {
      if (member.value.is_set() && !old[member.key].is_set())
        splicer_->insert(end_of(members.back().value),
                         fmt::format(", {} = {}", member.key, to_toml(member.value)));
    }
  }

  void change_list(const Value::List& old, const Value::List& wanted) {
    const std::size_t same = same_at_end(old, wanted);
    const std::size_t paired = std::min(old.size(), wanted.size()) - same;
    for (std::size_t i = 0; i < paired; ++i) change(old[i], wanted[i]);
    for (std::size_t i = paired; i + same < old.size(); ++i) remove_entry(old, i);
    std::vector<std::string> added;
    for (std::size_t i = paired; i + same < wanted.size(); ++i) added.push_back(to_toml(wanted[i]));
    if (added.empty()) return;
    if (paired > 0) return add_after(old[paired - 1], added);
    for (const std::string& entry : added) splicer_->insert(start_of(old[0]), entry + ", ");
  }

  void remove_entry(const Value::List& list, std::size_t index) {
    const Value& entry = list[index];
    if (has_its_own_lines(entry))
      return splicer_->remove_lines(entry.position.line, entry.position.end_line);
    const std::size_t next = next_sign(end_of(entry));
    if (text()[next] == ',') {
      cut(start_of(entry), end_of(entry));
      cut(next, past_blanks(next + 1));
    } else if (index > 0 && list[index - 1].position.end_line == entry.position.line) {
      cut(end_of(list[index - 1]), end_of(entry));
    } else {
      cut(start_of(entry), end_of(entry));
    }
  }

  void add_after(const Value& entry, const std::vector<std::string>& added) {
    if (!has_its_own_lines(entry)) {
      for (const std::string& own : added) splicer_->insert(end_of(entry), ", " + own);
      return;
    }
    if (text()[next_sign(end_of(entry))] != ',') splicer_->insert(end_of(entry), ",");
    const std::size_t line = splicer_->start_of(entry.position.line);
    const std::string_view indent = text().substr(line, start_of(entry) - line);
    for (const std::string& own : added)
      splicer_->insert_after(entry.position.end_line, fmt::format("{}{},\n", indent, own));
  }

  /// Whether an entry's lines hold any comma that it has, and otherwise only comments.
  [[nodiscard]] bool has_its_own_lines(const Value& entry) const {
    if (past_blanks(splicer_->start_of(entry.position.line)) != start_of(entry)) return false;
    const std::size_t next = next_sign(end_of(entry));
    const std::size_t next_line = splicer_->start_of(entry.position.end_line + 1);
    return text()[next] == ',' ? next < next_line && next_sign(next + 1) >= next_line
                               : next >= next_line;
  }

  /// The first offset from `at` on that holds neither a blank, a line's end nor a comment.
  [[nodiscard]] std::size_t next_sign(std::size_t at) const {
    for (at = past_blanks(at); text().at(at) == '#' || text()[at] == '\n';)
      at = past_blanks(text().find('\n', at) + 1);
    return at;
  }
  [[nodiscard]] std::size_t past_blanks(std::size_t at) const {
    return text().find_first_not_of(" \t", at);
  }

  [[nodiscard]] std::string_view text() const { return splicer_->text(); }
  [[nodiscard]] std::size_t start_of(const Value& v) const {
    return splicer_->start_of(v.position);
  }
  [[nodiscard]] std::size_t end_of(const Value& v) const { return splicer_->end_of(v.position); }
  void cut(std::size_t from, std::size_t to) { splicer_->replace(from, to, "", key_line_); }

  Splicer* splicer_;
  int key_line_;
};

}  // namespace

std::string inline_text(const Value& value) {
  if (!value[0].is<Value::Table>()) return to_toml(value);
  std::string lines = "[\n";
  for (const Value& entry : std::get<Value::List>(value.data))
    lines += "  " + to_toml(entry) + ",\n";
  return lines + "]";
}

std::size_t same_at_end(const Value::List& old, const Value::List& wanted) {
  const auto differing =
      std::mismatch(old.rbegin(), old.rend(), wanted.rbegin(), wanted.rend(), says_the_same);
  return static_cast<std::size_t>(differing.first - old.rbegin());
}

void rewrite_inline(Splicer& splicer, const Value& old, const Value& wanted) {
  InlineRewriter(splicer, old.position.line).change(old, wanted);
}

}  // namespace inkfield
