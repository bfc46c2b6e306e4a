#include <fmt/format.h>
#include <gmock/gmock.h>

#include <bit>
#include <cmath>
#include <numbers>
#include <random>

#include "formula/functions.h"
#include "formula/program.h"
#include "support/scenes.h"

namespace inkfield {
namespace {

using testing::HasSubstr;

FormulaLanes lanes_from(const std::string& text, const FormulaInput& input) {
  std::array<FormulaLanes, 1> results{};
  FormulaProgram(std::array{parse_formula(text)}, {{{"k", 1.25}}}, {}).run(input, results);
  return results[0];
}

double formula_at(const std::string& text, Point place = {3, 4}) {
  FormulaInput input{.count = 1};
  input[Operation::x][0] = place.x;
  input[Operation::y][0] = place.y;
  return lanes_from(text, input)[0];
}

/// A formula's text, and a tree of closures that works it out for one place.
struct PlainFormula {
  std::string text;
  std::function<double(Point)> at;
};

struct PlainOperation {
  const char* pattern;
  double (*work)(double, double, double);
};

template <Operation operation>
double called(double a, double b, double /*c*/) {
  return call_function(operation, a, b);
}

const auto plain_operations = std::to_array<PlainOperation>({
    {"({} + {})", [](double a, double b, double) { return a + b; }},
    {"({} - {})", [](double a, double b, double) { return a - b; }},
    {"({} * {})", [](double a, double b, double) { return a * b; }},
    {"({} / {})", [](double a, double b, double) { return a / b; }},
    {"({} - {} * {})", [](double a, double b, double c) { return a - b * c; }},
    {"({} % {})", [](double a, double b, double) { return std::fmod(a, b); }},
    {"(-{})", [](double a, double, double) { return -a; }},
    {"({} > {})", [](double a, double b, double) { return a > b ? 1.0 : 0; }},
    {"({} <= {})", [](double a, double b, double) { return a <= b ? 1.0 : 0; }},
    {"({} != {})", [](double a, double b, double) { return a != b ? 1.0 : 0; }},
    {"({} || {} && {})",
     [](double a, double b, double c) { return a != 0 || (b != 0 && c != 0) ? 1.0 : 0; }},
    {"({} < 0 ? {} : {})", [](double a, double b, double c) { return a < 0 ? b : c; }},
    {"({} ^ 2)", [](double a, double, double) { return a * a; }},
    {"abs({})", [](double a, double, double) { return std::abs(a); }},
    {"floor({})", [](double a, double, double) { return std::floor(a); }},
    {"ceil({})", [](double a, double, double) { return std::ceil(a); }},
    {"sqrt({})", [](double a, double, double) { return std::sqrt(a); }},
    {"min({}, {})", [](double a, double b, double) { return std::isnan(a) ? a : std::min(b, a); }},
    {"lerp({}, {}, {})", [](double a, double b, double c) { return a + (b - a) * c; }},
    {"({} ** {})", called<Operation::power>},
    {"sin({})", called<Operation::sin>},
    {"cos({})", called<Operation::cos>},
    {"sin({} * 1e7)", [](double a, double, double) { return formula_sin(a * 1e7); }},
    {"tan({})", called<Operation::tan>},
    {"atan2({}, {})", called<Operation::atan2>},
    {"tanh({})", called<Operation::tanh>},
    {"exp({})", called<Operation::exp>},
    {"log({})", called<Operation::log>},
});

// NOLINTNEXTLINE(misc-no-recursion)
PlainFormula random_formula(std::mt19937& random, int depth) {
  if (depth == 0 || random() % 8 == 0) {
    const double number = static_cast<double>(random() % 40) / 8;
    return std::array<PlainFormula, 4>{{{"x", [](Point p) { return p.x; }},
                                        {"y", [](Point p) { return p.y; }},
                                        {"k", [](Point) { return 1.25; }},
                                        {fmt::to_string(number), [=](Point) { return number; }}}}
        .at(random() % 4);
  }
  const PlainOperation operation = plain_operations.at(random() % plain_operations.size());
  const PlainFormula a = random_formula(random, depth - 1);
  const PlainFormula b = random_formula(random, depth - 1);
  const PlainFormula c = random_formula(random, depth / 2);
  return {fmt::format(fmt::runtime(operation.pattern), a.text, b.text, c.text),
          [=](Point p) { return operation.work(a.at(p), b.at(p), c.at(p)); }};
}

TEST(Formulas, GiveTheBitsOfAPlainWalkOfTheirTree) {
  on_every_target([] {
    std::mt19937 random(7);
    int numbers = 0;
    for (int round = 0; round < 400; ++round) {
      const PlainFormula plain = random_formula(random, 4);
      FormulaInput input{.count = 1 + random() % formula_lanes};
      for (const Operation axis : {Operation::x, Operation::y}) {
        for (double& value : input[axis]) value = static_cast<double>(random() % 2001) / 100 - 10;
      }
      const FormulaLanes ours = lanes_from(plain.text, input);
      for (std::size_t i = 0; i < input.count; ++i) {
        const double expected = plain.at({input[Operation::x][i], input[Operation::y][i]});
        if (std::isnan(expected) && std::isnan(ours[i])) continue;
        ASSERT_EQ(std::bit_cast<std::uint64_t>(ours[i]), std::bit_cast<std::uint64_t>(expected))
            << plain.text;
        ++numbers;
      }
    }
    EXPECT_GT(numbers, 3000);
  });
}

TEST(Formulas, HaveTheFunctionsOfTheStandardLibrary) {
  for (int i = -300; i <= 300; ++i) {
    for (const double x : {i * 0.0317, i * 1234.567, i * 1e9}) {
      EXPECT_NEAR(formula_at("sin(x)", {x, 0}), std::sin(x), 1e-15) << x;
      EXPECT_NEAR(formula_at("cos(x)", {x, 0}), std::cos(x), 1e-15) << x;
    }
  }
  for (const auto& [text, value] : std::map<std::string, double>{{"tan(x)", std::tan(3)},
                                                                 {"asin(1 / x)", std::asin(1. / 3)},
                                                                 {"acos(1 / y)", std::acos(0.25)},
                                                                 {"atan(x)", std::atan(3)},
                                                                 {"theta", std::atan2(4, 3)},
                                                                 {"sinh(x)", std::sinh(3)},
                                                                 {"cosh(x)", std::cosh(3)},
                                                                 {"tanh(x)", std::tanh(3)},
                                                                 {"exp(x)", std::exp(3)},
                                                                 {"log(x)", std::log(3)},
                                                                 {"log2(y)", 2},
                                                                 {"log10(x)", std::log10(3)},
                                                                 {"cbrt(x)", std::cbrt(3)},
                                                                 {"x ^ 0.3", std::pow(3, 0.3)}})
    EXPECT_NEAR(formula_at(text), value, 1e-14) << text;
}

TEST(Formulas, ReadAsInPrintAndInP5) {
  using std::numbers::pi;
  for (const auto& [text, value] :
       std::map<std::string, double>{{"-x ^ 2", -9},
                                     {"2 ^ 3 ^ 2", 512},
                                     {"2 ** -1", 0.5},
                                     {"12 / x / 2", 2},
                                     {"1 - x - y", -6},
                                     {"x < y ? y < x ? 1 : 2 : 3", 2},
                                     {"!x + !0", 1},
                                     {"-7 % x", -1},
                                     {"mod(-7, x)", 2},
                                     {"r", 5},
                                     {"int(-2.7) /* up */ + norm(x, 2, 6)", -1.75},
                                     {"map(9, 2, 6, 30, 10, true)", 10},
                                     {"PI + TWO_PI + HALF_PI", 3.5 * pi},
                                     {"Math.sin(Math.PI / 2);", 1},
                                     {"pow(x, y)", 81},
                                     {"map(x, 2, 6, 10, 30)", 15},
                                     {"lerp(x, y, 0.25)", 3.25},
                                     {"constrain(y, 0, x)", 3},
                                     {"dist(0, 8, x, y)", 5},
                                     {"max(1, y, x)", 4},
                                     {"radians(90)", pi / 2},
                                     {"round(2.5) + fract(-0.25) + sign(-x)", 2.75},
                                     {"smoothstep(2, 6, x)", 0.15625},
                                     {"2 × π − x // a note\n + .5", 2 * pi - 2.5}})
    EXPECT_NEAR(formula_at(text), value, 1e-12) << text;
}

TEST(Formulas, HaveMistakesNamedWithTheirLineColumnAndFix) {
  const auto refusal = [](const std::string& formula) {
    return refusal_of("params.swirl = 1\n[field]\nspeed = 'swirl'\ndirection = " + formula);
  };
  for (const auto& [formula, place, fix] : std::vector<std::array<std::string, 3>>{
           {"'2x'", ":4:15:", "write * as in"},
           {"'1 + sin(x'", ":4:21:", "add a )"},
           {"'x + sine(y)'", ":4:18:", "\"sin\""},
           {"'x * swril'", ":4:18:", "\"swirl\""},
           {"'π * q'", ":4:18:", "[params]"},
           {"'atan2(y)'", ":4:14:", "atan2(y, x)"},
           {"'0 < x < 1'", ":4:20:", "&&"},
           {"'let a = x'", ":4:14:", "one expression"},
           {"'1 + p.x'", ":4:18:", "no objects"},
           {"'sin x'", ":4:18:", "sin(x)"},
           {"'frameCount'", ":4:14:", "the time is t"},
           {"\"distance('moon')\"", ":4:14:", "moon"},
           {"'''\n  x +\n  y y\n'''", ":6:5:", "a sign is missing"},
           {"'" + std::string(65, '(') + "x'", ":4:", "over 64 deep"},
           {"'" + std::string(4001, '1') + "'", ":4:", "4000 characters"}}) {
    EXPECT_THAT(refusal(formula), HasSubstr(place)) << formula;
    EXPECT_THAT(refusal(formula), HasSubstr(fix)) << formula;
  }
  EXPECT_THAT(refusal_of("[magnets]\nangle = 'x'"), HasSubstr("just once"));
  EXPECT_THAT(refusal_of("field = {}\nfamily = [{ name = 'a', lifetime = 'age' }]"),
              HasSubstr("settled at the start"));
}

}  // namespace
}  // namespace inkfield
