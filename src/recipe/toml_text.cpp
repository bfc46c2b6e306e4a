#include "recipe/toml_text.h"

#include <fmt/core.h>

#include <algorithm>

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

}  // namespace

std::size_t quoted_length(std::string_view text) {
  const std::string_view quote = text.substr(0, text.starts_with(std::string(3, text[0])) ? 3 : 1);
  std::size_t at = quote.size();
  while (at < text.size() && !text.substr(at).starts_with(quote))
    at += text[0] == '"' && text[at] == '\\' ? 2 : 1;
  // A long string may end in quotes of its own.
  return std::min(quote.size() == 3 ? text.find_first_not_of(text[0], at) : at + 1, text.size());
}

void check_key_depth(std::string_view text, const std::string& name) {
  int dots = 0;
  for (std::size_t at = 0; at < text.size();) {
    const char c = text[at];
    if (c == '=' || c == ',' || c == '\n') dots = 0;
    if (c == '.' && ++dots >= limits::key_depth) {
      throw InputError(fmt::format("{}:{}: a key has over the limit of {} parts", name,
                                   std::ranges::count(text.substr(0, at), '\n') + 1,
                                   limits::key_depth));
    }
    at = c == '#' ? text.find('\n', at)
                  : at + (c == '"' || c == '\'' ? quoted_length(text.substr(at)) : 1);
  }
}

std::string_view mend_for(std::string_view text, std::size_t line_number, std::string_view fault) {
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
  if (says("saw ','")) return "write a decimal with a point (0.5), and a list in brackets ([1, 2])";
  return "write key = value, with text, colours and units in quotes: margin = \"12mm\"";
}

}  // namespace inkfield
