#include "core/error.h"

#include <fmt/format.h>

namespace inkfield {

std::string located(const Location& where, std::string_view text) {
  std::string place = where.argument.empty() ? where.file : where.argument;
  for (const int number : {where.line, where.column}) {
    if (number > 0) place += fmt::format(":{}", number);
  }
  return fmt::format("{}{}{}", place, place.empty() ? "" : ": ", text);
}

InputError InputError::with_remark(std::string_view remark) const {
  InputError longer(fmt::format("{}{}", what(), remark));
  longer.where = where;
  return longer;
}

}  // namespace inkfield
