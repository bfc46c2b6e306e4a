#pragma once

// How a config says "a number, or one chosen like this". sampler.h does the choosing.

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <variant>
#include <vector>

#include "core/keys.h"
#include "formula/formula.h"
#include "geometry/curve.h"
#include "geometry/point3.h"

namespace inkfield {

struct Interval {
  double low = -infinity;
  double high = infinity;
};
inline auto parts(Interval& i) { return std::tie(i.low, i.high); }
constexpr std::string_view array_form(const Interval& /*tag*/) { return "[low, high]"; }

struct Uniform {
  double min = 0;
  double max = 1;
  bool log = false;
  double bias = 0;
};

void describe(auto& table, Uniform& form) {
  table.key("min", form.min, anything.required(), "the lowest value");
  table.key("max", form.max, anything.required(), "the highest value");
  table.key("log", form.log, anything, "spread by ratio: 1 to 10 is as likely as 10 to 100");
  table.key("bias", form.bias, between(-1, 1),
            "moves the mean from the middle toward min (-1) or max (1)");
}
void check(const Uniform& form);

struct Choice {
  std::vector<double> values;
  std::vector<double> weights;  // equal, if there are none
};

void describe(auto& table, Choice& form) {
  table.key("values", form.values, anything.required(), "to choose from");
  table.key("weights", form.weights, at_least(0), "one for each value, of any sum; equal if empty");
}
void check(const Choice& form);

struct Density {
  Curve density;
};

void describe(auto& table, Density& form) {
  table.key("density", form.density, anything.required(),
            "how likely each value is, in straight lines between the pairs");
}
void check(const Density& form);
/// Checks that a curve's values can serve as likelihoods: none is negative, and not all are zero.
void check_likelihoods(const Curve& curve, const std::string& key);

struct Normal {
  double mean = 0;
  double deviation = 1;
};

void describe(auto& table, Normal& form) {
  table.key("mean", form.mean, anything.required(), "the middle of the bell");
  table.key("deviation", form.deviation, at_least(0).required(), "the standard deviation");
}

/// A property of a particle, scaled to run from 0 to 1.
enum class Trait : std::uint8_t { radius, x, y, index, noise, age, image };
constexpr auto names(Trait /*tag*/) {
  return std::array{"radius", "x", "y", "index", "noise", "age", "image"};
}

struct Lookup {
  Trait by = Trait::index;
  Curve curve;
  double wavelength = 60;  // world units
  bool stepped = false;    // each key holds until the next, as pens must
};

void describe_wavelength(auto& table, double& wavelength, bool by_noise) {
  table.key("wavelength", wavelength,
            above(0).only(by_noise, R"(with by = "noise")").useful(5, 300),
            "the size of the noise's patches");
}

void describe(auto& table, Lookup& form) {
  table.key("by", form.by, anything.required(), "the trait, 0 to 1, that picks the position");
  table.key("curve", form.curve, anything.required(), "the value at each position");
  describe_wavelength(table, form.wavelength, form.by == Trait::noise);
}
void check(const Lookup& form);

struct Computed {
  Formula formula;
  Curve steps{};  // for pens: each key's value holds from its position to the next
};

void describe(auto& table, Computed& form) {
  table.key("formula", form.formula, anything.required(),
            "of the params, and of a particle's place and age");
}

struct Distribution {
  using Form = std::variant<double, Uniform, Choice, Density, Normal, Lookup, Computed>;

  Distribution() = default;
  /// This constructor is implicit, so that settings can be written `speed = 0.3` or
  /// `speed = Uniform{1, 2}`.
  template <std::convertible_to<Form> AnyForm>
  Distribution(AnyForm any_form) : form(std::move(any_form)) {}  // NOLINT(*-explicit-*)

  Form form = 0.0;
  std::optional<Interval> clamp;
  double hold = 0;
};

void describe_hold(auto& table, double& hold) {
  table.key("hold", hold, between(0, 1), "the chance of repeating the particle before");
}

/// Declares the keys that every form takes.
void describe_modifiers(auto& table, Distribution& d) {
  table.key("clamp", d.clamp, anything.or_infinite(), "values beyond these ends become the ends");
  describe_hold(table, d.hold);
}

/// The range of values that a distribution can give, clamp included.
[[nodiscard]] Interval support(const Distribution& distribution);

/// Whether a trait changes during a particle's life.
constexpr bool changes_in_life(Trait trait) { return trait == Trait::age || trait == Trait::image; }
[[nodiscard]] std::optional<Trait> trait_of(const Distribution& distribution);
/// Null for any other form.
[[nodiscard]] const Formula* formula_of(const Distribution& distribution);
[[nodiscard]] bool changes_in_life(const Distribution& distribution);

/// Two numbers, each of which may be a distribution.
struct RandomPoint {
  Distribution x;
  Distribution y;
};
inline auto parts(RandomPoint& p) { return std::tie(p.x, p.y); }
constexpr std::string_view array_form(const RandomPoint& /*tag*/) { return "[x, y]"; }

struct RandomPoint3 {
  Distribution x;
  Distribution y;
  Distribution z;
};
inline auto parts(RandomPoint3& p) { return std::tie(p.x, p.y, p.z); }
constexpr std::string_view array_form(const RandomPoint3& /*tag*/) { return "[x, y, z]"; }

inline RandomPoint exactly(Point p) { return {p.x, p.y}; }

/// The value of a distribution that is already a plain number.
inline double fixed(const Distribution& d) { return std::get<double>(d.form); }
inline Point fixed(const RandomPoint& p) { return {fixed(p.x), fixed(p.y)}; }
inline Point3 fixed(const RandomPoint3& p) { return {fixed(p.x), fixed(p.y), fixed(p.z)}; }

/// A name, or one chosen by weight or by a trait.
struct NameChoice {
  std::vector<std::string> values;
  std::vector<double> weights;
  std::optional<Trait> by;
  std::vector<CurveKey<std::string>> curve;
  double wavelength = Lookup{}.wavelength;
  double hold = 0;
  std::optional<Formula> formula;

  [[nodiscard]] bool has_curve() const { return by || formula; }
};

[[nodiscard]] NameChoice always(std::string name);

void describe(auto& table, NameChoice& choice) {
  const Allowed pen = name_of(Refers::pen);
  table.key("by", choice.by, anything, "choose by this trait instead of by weight");
  table.key("formula", choice.formula, anything.only(!choice.by, "without by"),
            "or by this formula");
  table.key("curve", choice.curve, pen.required().only(choice.has_curve(), "with by or a formula"),
            "the pen to use from each position on");
  table.key("values", choice.values, pen.required().only(!choice.has_curve(), "without by"),
            "pens to choose from");
  table.key("weights", choice.weights, at_least(0).only(!choice.has_curve(), "without by"),
            "one for each pen; equal if empty");
  describe_wavelength(table, choice.wavelength, choice.by == Trait::noise);
  describe_hold(table, choice.hold);
}
void check(const NameChoice& choice);

/// Turns a choice of names into a distribution of indices into `all`, which must hold every name.
[[nodiscard]] Distribution as_indices(const NameChoice& choice, std::span<const std::string> all);

}  // namespace inkfield
