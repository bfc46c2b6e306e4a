#include "document/kinds.h"

#include <fmt/format.h>

#include "core/text.h"

namespace inkfield {

std::string range_text(const Allowed& allowed) {
  if (allowed.high < infinity && allowed.low_excluded)
    return fmt::format(" above {} and up to {}", allowed.low, allowed.high);
  if (allowed.high < infinity) return fmt::format(" from {} to {}", allowed.low, allowed.high);
  if (allowed.low == -infinity) return "";
  return fmt::format(" {} {}", allowed.low_excluded ? "above" : "of at least", allowed.low);
}

std::string one_of(const std::vector<std::string>& words) {
  return "one of \"" + joined(words, "\", \"") + "\"";
}

std::string kind_of(bool /*tag*/, const Allowed& /*allowed*/) { return "true or false"; }

std::string kind_of(double /*tag*/, const Allowed& allowed) {
  return allowed.is_length ? "a length" + range_text(allowed) + " mm"
                           : "a number" + range_text(allowed);
}

std::string kind_of(const std::string& /*tag*/, const Allowed& allowed) {
  if (allowed.refers == Refers::family) return "a family's name in quotes";
  if (allowed.refers == Refers::pen) return "a pen's name in quotes";
  if (allowed.refers == Refers::shape || allowed.refers == Refers::simulated_shape)
    return "a shape's name in quotes";
  return "text in quotes";
}

std::string kind_of(const Color& /*tag*/, const Allowed& /*allowed*/) {
  return R"(a colour such as "#1b2a49" or "navy")";
}

std::string kind_of(const Photo& /*tag*/, const Allowed& /*allowed*/) {
  return "pixels, as inkfield writes them";
}

std::string kind_of(const Distribution& /*tag*/, const Allowed& allowed) {
  return kind_of(0.0, allowed) + ", or a distribution";
}

std::string kind_of(const NameChoice& /*tag*/, const Allowed& allowed) {
  return kind_of(std::string(), allowed) + ", or a choice of pens";
}

std::string kind_of(const Formula& /*tag*/, const Allowed& /*allowed*/) {
  return "a formula in quotes, or a number";
}

}  // namespace inkfield
