#include "document/toml_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <vector>

#include "core/error.h"
#include "core/limits.h"
#include "core/text.h"

namespace inkfield {
namespace {

std::string_view line_of(std::string_view text, std::size_t number) {
  for (; number > 1 && text.find('\n') != std::string_view::npos; --number) {
    text.remove_prefix(text.find('\n') + 1);
  }
  return trimmed(text.substr(0, text.find('\n')));
}

/// Calls `visit(at)` for each character that is in no comment, and for the first of each string.
void each_outside_strings(std::string_view text, const auto& visit) {
  for (std::size_t at = 0; at < text.size();) {
    const char c = text[at];
    visit(at);
    at = c == '#' ? text.find('\n', at)
                  : at + (c == '"' || c == '\'' ? quoted_length(text.substr(at)) : 1);
  }
}

[[noreturn]] void refuse_at(std::string_view text, std::size_t at, const std::string& name,
                            std::string_view complaint) {
  throw InputError({name, static_cast<int>(std::ranges::count(text.substr(0, at), '\n')) + 1},
                   complaint);
}

/// The last part of the key that `text` ends with: the b of "a.b = " or "[[a.'b'".
std::string_view last_word_of(std::string_view text) {
  text = text.substr(0, text.find_last_not_of(" \t=\"'") + 1);
  return text.substr(text.find_last_of(" \t\n.,[]{\"'") + 1);
}

}  // namespace

std::size_t quoted_length(std::string_view text) {
  const std::string_view quote = text.substr(0, text.starts_with(std::string(3, text[0])) ? 3 : 1);
  std::size_t at = quote.size();
  while (at < text.size() && !text.substr(at).starts_with(quote))
    at += text[0] == '"' && text[at] == '\\' ? 2 : 1;
  // A triple-quoted string may end in quotes of its own.
  return std::min(quote.size() == 3 ? text.find_first_not_of(text[0], at) : at + 1, text.size());
}

std::vector<std::size_t> comment_starts_in(std::string_view text) {
  std::vector<std::size_t> starts;
  each_outside_strings(text, [&](std::size_t at) {
    if (text[at] == '#') starts.push_back(at);
  });
  return starts;
}

void check_key_depth(std::string_view text, const std::string& name) {
  int dots = 0;
  each_outside_strings(text, [&](std::size_t at) {
    const char c = text[at];
    if (c == '=' || c == ',' || c == '\n') dots = 0;
    if (c == '.' && ++dots >= limits::key_depth)
      refuse_at(text, at, name,
                fmt::format("a key has over the limit of {} parts", limits::key_depth));
  });
}

void check_list_lengths(std::string_view text, const std::string& name) {
  constexpr std::size_t cheap_to_parse = 100'000;  // bytes
  if (text.size() < cheap_to_parse) return;
  struct List {
    std::string_view key;
    int most;
    int entries = 0;
  };
  auto lists = std::to_array<List>({{"particles", limits::particles},
                                    {"family", limits::families},
                                    {"pen", limits::pens},
                                    {"place", limits::magnets},
                                    {"obstacle", limits::obstacles}});
  const auto count_entry = [&](std::string_view key, std::size_t at) {
    for (List& list : lists) {
      if (list.key == key && ++list.entries > list.most)
        refuse_at(text, at, name,
                  fmt::format("{} has over the limit of {} entries; list fewer", key, list.most));
    }
  };
  std::vector<std::string_view> open;  // for each bracket, the key of its list, if it has one
  each_outside_strings(text, [&](std::size_t at) {
    if (open.size() > limits::toml_depth) return;  // which toml++ refuses at once
    const char c = text[at];
    if (c == '{' && !open.empty()) count_entry(open.back(), at);
    if (c == '[' || c == '{') open.push_back(c == '[' ? last_word_of(text.substr(0, at)) : "");
    if ((c != ']' && c != '}') || open.empty()) return;
    if (open.size() == 2 && open[0].empty() && text.substr(at).starts_with("]]"))
      count_entry(last_word_of(text.substr(0, at)), at);
    open.pop_back();
  });
}

std::string_view syntax_hint(std::string_view text, std::size_t line_number,
                             std::string_view fault) {
  const std::string_view line = line_of(text, line_number);
  const auto says = [&](std::string_view words) {
    return fault.find(words) != std::string_view::npos;
  };
  const auto shows = [&](std::string_view sign) {
    return line.find(sign) != std::string_view::npos;
  };
  if (says("utf-8")) return "save the file as UTF-8";
  if (says("\\u00A0")) return "retype the no-break space there as a plain one";
  if (says("after '\\r'")) return "save the file with lines that end in LF or CRLF";
  if (says("nested value depth")) return "close the brackets";
  if (says("escape sequence") || says("unicode scalar"))
    return "write / for a backslash, or use 'single quotes'";
  if (says("redefine"))
    return "give each key and [table] once; one that repeats is written [[table]]";
  if (shows("“") || shows("”") || shows("‘") || shows("’"))
    return "use straight quotes: \"like this\"";
  if (says("64 bits") || says("maximum length"))
    return "write a large number with an exponent: 1.989e30";
  if (says("saw ','"))
    return "write a decimal with a point (0.5), thousands with no comma (1000), and a list in "
           "brackets ([1, 2])";
  if (shows("= .") || shows("=.")) return "write a digit on each side of a point: 0.5 or 2.0";
  return "write key = value, with text, colours and units in quotes: margin = \"12mm\"";
}

}  // namespace inkfield
