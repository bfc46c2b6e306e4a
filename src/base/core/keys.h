#pragma once

// The vocabulary of key declarations. A settings struct lists its keys once:
//
//   void describe(auto& table, Magnets& m) {
//     table.key("exponent", m.exponent, between(1, 8), "how fast the pull fades with distance");
//   }
//
// The reader, the writer and the schema in recipe/ each walk that list. Beside it may stand
//   void check(const Magnets&)   for rules that span keys; it throws KeyError
//   auto names(Metric)           for an enum: its words, in order
//   auto parts(Point&)           for a value written as a short array, with `array_form(Point)`

#include <cstdint>
#include <limits>
#include <string_view>

namespace inkfield {

constexpr double infinity = std::numeric_limits<double>::infinity();

/// What a name in the config must refer to.
enum class Refers : std::uint8_t {
  nothing,
  family,
  pen,
  image,
  shape,            // as a mask, on the page
  simulated_shape,  // which particles start in or feel, so that `fit` may not move them
  height,           // the z of a formula
};

/// When a distribution is read, which decides what it may depend on.
enum class Drawn : std::uint8_t {
  once,      // for a shape or a rule: there is no particle for `by` or `hold` to look at
  at_birth,  // for each particle or magnet
  for_life,  // and again at every step, if it goes by age or by the image
};

/// What a key accepts. For a list, the rules apply to each element.
struct Allowed {
  double low = -infinity;
  double high = infinity;
  bool low_excluded = false;
  bool infinite_ok = false;
  bool is_length = false;  // on the page: mm, or text with a unit
  bool is_required = false;
  bool is_multiline = false;
  bool is_inline = false;         // written as { ... } rather than under a [header]
  bool yields_to_tables = false;  // a list of tables that is declared later has the same name
  Refers refers = Refers::nothing;
  Drawn drawn = Drawn::once;
  bool applies = true;
  std::string_view applies_when;
  double useful_low = 0;  // the ends of its slider; equal if the legal range serves
  double useful_high = 0;
  bool is_prominent = false;  // among the few keys of its table that shape a picture most

  [[nodiscard]] constexpr Allowed useful(double from, double to) const {
    return with(&Allowed::useful_low, from).with(&Allowed::useful_high, to);
  }
  [[nodiscard]] constexpr Allowed prominent() const { return with(&Allowed::is_prominent, true); }
  [[nodiscard]] constexpr Allowed length() const { return with(&Allowed::is_length, true); }
  [[nodiscard]] constexpr Allowed required() const { return with(&Allowed::is_required, true); }
  [[nodiscard]] constexpr Allowed multiline() const { return with(&Allowed::is_multiline, true); }
  [[nodiscard]] constexpr Allowed in_line() const { return with(&Allowed::is_inline, true); }
  [[nodiscard]] constexpr Allowed or_infinite() const { return with(&Allowed::infinite_ok, true); }
  [[nodiscard]] constexpr Allowed at_birth() const {
    return with(&Allowed::drawn, Drawn::at_birth);
  }
  [[nodiscard]] constexpr Allowed for_life() const {
    return with(&Allowed::drawn, Drawn::for_life);
  }

  /// A key that does not apply earns a warning when given, and is left out when written.
  /// `when` completes "it applies only ...".
  [[nodiscard]] constexpr Allowed only(bool condition, std::string_view when) const {
    return with(&Allowed::applies, condition).with(&Allowed::applies_when, when);
  }

  [[nodiscard]] constexpr bool admits(double value) const {
    return (low_excluded ? value > low : value >= low) && value <= high;
  }

  template <class T>
  [[nodiscard]] constexpr Allowed with(T Allowed::* field, T value) const {
    Allowed changed = *this;
    changed.*field = value;
    return changed;
  }
};

constexpr Allowed anything{};

constexpr Allowed at_least(double low) { return anything.with(&Allowed::low, low); }
constexpr Allowed above(double low) { return at_least(low).with(&Allowed::low_excluded, true); }
constexpr Allowed between(double low, double high) {
  return at_least(low).with(&Allowed::high, high);
}
constexpr Allowed name_of(Refers kind) { return anything.with(&Allowed::refers, kind); }

}  // namespace inkfield
