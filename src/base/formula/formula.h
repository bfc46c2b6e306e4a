// A formula as the user wrote it, and as a list of operations.

#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "core/error.h"

namespace inkfield {

enum class Operation : std::uint8_t {
  // These are given for each particle. The last is its place in its family, from 0 up.
  x,
  y,
  z,
  t,
  age,
  index,
  vx,
  vy,
  ordinal,
  number,
  param,
  // These ask the formula's scope.
  image,
  distance,
  random,
  noise,
  // These go by their operands alone.
  negate,
  add,
  subtract,
  multiply,
  divide,
  remainder,
  power,
  less,
  less_or_equal,
  equal,
  unequal,
  both,
  either,
  choose,
  min,
  max,
  abs,
  floor,
  ceil,
  sqrt,
  sin,
  cos,
  tan,
  asin,
  acos,
  atan,
  atan2,
  sinh,
  cosh,
  tanh,
  exp,
  log,
  cbrt,
};

constexpr std::size_t particle_variables = static_cast<std::size_t>(Operation::number);

struct FormulaNode {
  Operation operation = Operation::number;
  std::array<std::size_t, 3>
      operands{};  // earlier nodes; one that it does not have is the first node, which is 0
  double number = 0;
  std::string name{};      // of a param or a shape
  std::size_t offset = 0;  // in the text
};

struct Formula {
  std::string text;
  /// The last gives the result. It is null in a formula that has not been read.
  std::shared_ptr<const std::vector<FormulaNode>> nodes{};

  /// Null if it has no such node.
  [[nodiscard]] const FormulaNode* find(Operation operation) const;
  /// Whether it can give a particle another value later in its life.
  [[nodiscard]] bool changes_in_life() const;
};

struct FormulaPair {
  Formula x;
  Formula y;
};
inline auto parts(FormulaPair& p) { return std::tie(p.x, p.y); }
constexpr std::string_view array_form(const FormulaPair& /*tag*/) { return "[x, y]"; }

struct FormulaTriple {
  Formula x;
  Formula y;
  Formula z;
};
inline auto parts(FormulaTriple& p) { return std::tie(p.x, p.y, p.z); }
constexpr std::string_view array_form(const FormulaTriple& /*tag*/) { return "[x, y, z]"; }

/// The message says what is wrong, and how to mend it.
struct FormulaError : InputError {
  FormulaError(std::size_t at, const std::string& complaint) : InputError(complaint), offset(at) {}

  std::size_t offset;
};

/// Any name that it does not know is taken for a param's. Throws FormulaError.
[[nodiscard]] Formula parse_formula(std::string_view text);

/// Those of the variables and the constants.
[[nodiscard]] const std::vector<std::string>& formula_names();

}  // namespace inkfield
