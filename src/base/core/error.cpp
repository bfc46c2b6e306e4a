#include "core/error.h"

#include <fmt/format.h>
#include <cctype>

namespace inkfield {

std::string located(const Location& where, std::string_view text) {
  std::string place = where.argument.empty() ? where.file : where.argument;
  for (const int number : {where.line, where.column}) {
    if (number > 0) place += fmt::format(":{}", number);
  }
  return fmt::format("{}{}{}", place, place.empty() ? "" : ": ", text);
}

InputError InputError::with_remark(std::string_view remark) const {
  InputError longer(fmt::format("{}{}", what(), remark), remedy, detail);
  longer.where = where;
  return longer;
}

std::string with_remedy(std::string message, std::string remedy) {
  if (remedy.empty()) return message;
  if (!message.ends_with('.')) return message + "; " + remedy;
  remedy[0] = static_cast<char>(std::toupper(remedy[0]));
  return message + " " + remedy + ".";
}

}  // namespace inkfield
