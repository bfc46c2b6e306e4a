// Plain loops, which the compiler turns into each instruction set's vectors.

#include "formula/lanes_kernel.h"

#include <cmath>

#include "formula/functions.h"
#include "formula/sine.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "formula/lanes_kernel.cpp"
#include <hwy/foreach_target.h>  // compiles this file once for each instruction set
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace inkfield::HWY_NAMESPACE {
namespace {

HWY_INLINE double truth(bool holds) { return holds ? 1 : 0; }

void apply_operation(Operation operation, const double* HWY_RESTRICT first,
                     const double* HWY_RESTRICT second, const double* HWY_RESTRICT third,
                     double* HWY_RESTRICT result, std::size_t count) {
  const auto each = [&](auto work) HWY_ATTR {
    for (std::size_t i = 0; i < formula_lanes; ++i) result[i] = work(first[i], second[i]);
  };
  switch (operation) {
    case Operation::negate: return each([](double a, double) { return -a; });
    case Operation::add: return each([](double a, double b) { return a + b; });
    case Operation::subtract: return each([](double a, double b) { return a - b; });
    case Operation::multiply: return each([](double a, double b) { return a * b; });
    case Operation::divide: return each([](double a, double b) { return a / b; });
    case Operation::less: return each([](double a, double b) { return truth(a < b); });
    case Operation::less_or_equal: return each([](double a, double b) { return truth(a <= b); });
    case Operation::equal: return each([](double a, double b) { return truth(a == b); });
    case Operation::unequal: return each([](double a, double b) { return truth(a != b); });
    case Operation::both: return each([](double a, double b) { return truth(a != 0 && b != 0); });
    case Operation::either: return each([](double a, double b) { return truth(a != 0 || b != 0); });
    case Operation::min:
      return each([](double a, double b) { return a < b || std::isnan(a) ? a : b; });
    case Operation::max:
      return each([](double a, double b) { return a > b || std::isnan(a) ? a : b; });
    case Operation::abs: return each([](double a, double) { return std::abs(a); });
    case Operation::floor: return each([](double a, double) { return std::floor(a); });
    case Operation::ceil: return each([](double a, double) { return std::ceil(a); });
    case Operation::sqrt: return each([](double a, double) { return std::sqrt(a); });
    case Operation::choose:
      for (std::size_t i = 0; i < formula_lanes; ++i)
        result[i] = first[i] != 0 ? second[i] : third[i];
      return;
    case Operation::sin:
    case Operation::cos: {
      const std::uint64_t quarters = operation == Operation::cos ? 1 : 0;
      std::uint64_t large = 0;
      for (std::size_t i = 0; i < formula_lanes; ++i) {
        result[i] = quick_sine(first[i], quarters);
        large |= std::bit_cast<std::uint64_t>(largest_quick_angle - std::abs(first[i]));
      }
      if (large >> 63U == 0) return;  // no difference was negative
      break;
    }
    default: break;
  }
  for (std::size_t i = 0; i < count; ++i) result[i] = call_function(operation, first[i], second[i]);
}

}  // namespace
}  // namespace inkfield::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace inkfield {

HWY_EXPORT(apply_operation);

void apply_in_lanes(Operation operation, std::array<const FormulaLanes*, 3> operands,
                    FormulaLanes& result, std::size_t count) {
  HWY_DYNAMIC_DISPATCH(apply_operation)(operation, operands[0]->data(), operands[1]->data(),
                                        operands[2]->data(), result.data(), count);
}

}  // namespace inkfield
#endif
