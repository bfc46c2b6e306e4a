#include "formula/vocabulary.h"

#include <fmt/format.h>

#include <functional>
#include <map>
#include <numbers>
#include <optional>
#include <utility>

#include "core/suggestion.h"
#include "core/text.h"

namespace inkfield {
namespace {

using Id = NodeList::Id;
using Op = Operation;
using Arguments = std::span<const Id>;
using std::numbers::pi;

const std::map<std::string, double> constants{{"pi", pi},
                                              {"PI", pi},
                                              {"tau", 2 * pi},
                                              {"TAU", 2 * pi},
                                              {"TWO_PI", 2 * pi},
                                              {"HALF_PI", pi / 2},
                                              {"QUARTER_PI", pi / 4},
                                              {"E", std::numbers::e},
                                              {"SQRT2", std::numbers::sqrt2},
                                              {"true", 1},
                                              {"false", 0}};

const std::map<std::string, Op> variables{{"x", Op::x},   {"y", Op::y},     {"z", Op::z},
                                          {"t", Op::t},   {"age", Op::age}, {"index", Op::index},
                                          {"vx", Op::vx}, {"vy", Op::vy}};

Id hypot_of(NodeList& n, Id a, Id b) {
  const Id first = n.add(Op::multiply, a, a);
  return n.add(Op::sqrt, n.add(Op::add, first, n.add(Op::multiply, b, b)));
}

Id lerp_of(NodeList& n, Id from, Id to, Id share) {
  return n.add(Op::add, from, n.add(Op::multiply, n.add(Op::subtract, to, from), share));
}

Id share_of(NodeList& n, Id value, Id from, Id to) {
  const Id part = n.add(Op::subtract, value, from);
  return n.add(Op::divide, part, n.add(Op::subtract, to, from));
}

Id clamp_of(NodeList& n, Id value, Id low, Id high) {
  return n.add(Op::min, n.add(Op::max, value, low), high);
}

Id mod_of(NodeList& n, Id a, Id b) {
  return n.add(Op::subtract, a, n.add(Op::multiply, b, n.add(Op::floor, n.add(Op::divide, a, b))));
}

Id smoothstep_of(NodeList& n, Arguments a) {
  const Id free = share_of(n, a[2], a[0], a[1]);
  const Id s = clamp_of(n, free, 0, n.number(1));
  const Id twice = n.add(Op::add, s, s);
  const Id rest = n.add(Op::subtract, n.number(3), twice);
  return n.add(Op::multiply, n.add(Op::multiply, s, s), rest);
}

/// The lesser of two numbers, rounded off where they are closer together than the third.
Id smooth_min_of(NodeList& n, Arguments a) {
  const Id apart = n.add(Op::abs, n.add(Op::subtract, a[0], a[1]));
  const Id overlap = n.add(Op::max, n.add(Op::subtract, a[2], apart), 0);
  const Id squared = n.add(Op::multiply, overlap, overlap);
  const Id dip = n.add(Op::divide, squared, n.add(Op::multiply, a[2], n.number(4)));
  return n.add(Op::subtract, n.add(Op::min, a[0], a[1]), dip);
}

Id trunc_of(NodeList& n, Arguments a) {
  return n.add(Op::subtract, a[0], n.add(Op::remainder, a[0], n.number(1)));
}

/// A sixth argument that is true keeps the result between the two ends.
Id map_of(NodeList& n, Arguments a) {
  Id share = share_of(n, a[0], a[1], a[2]);
  if (a.size() == 6) share = n.add(Op::choose, a[5], clamp_of(n, share, 0, n.number(1)), share);
  return lerp_of(n, a[3], a[4], share);
}

struct Function {
  std::size_t fewest;
  std::size_t most;
  const char* example;  // of its arguments
  std::function<Id(NodeList&, Arguments)> add;
};

/// Missing arguments are 0.
Function plain(Op operation, std::size_t fewest = 1, std::size_t most = 1,
               const char* example = "x") {
  return {fewest, most, example, [operation](NodeList& n, Arguments a) {
            return n.add(operation, a[0], a.size() > 1 ? a[1] : 0, a.size() > 2 ? a[2] : 0);
          }};
}

Function folded(Op operation) {
  return {2, 100, "x, y", [operation](NodeList& n, Arguments a) {
            Id result = a[0];
            for (const Id next : a.subspan(1)) result = n.add(operation, result, next);
            return result;
          }};
}

Function times(double factor, std::optional<Op> first = {}) {
  return {1, 1, "x", [=](NodeList& n, Arguments a) {
            const Id value = first ? n.add(*first, a[0]) : a[0];
            return n.add(Op::multiply, value, n.number(factor));
          }};
}

const std::map<std::string, Function>& functions() {
  static const Function lerp{3, 3, "from, to, share",
                             [](NodeList& n, Arguments a) { return lerp_of(n, a[0], a[1], a[2]); }};
  static const Function clamp{
      3, 3, "x, low, high", [](NodeList& n, Arguments a) { return clamp_of(n, a[0], a[1], a[2]); }};
  static const Function hypot{2, 3, "x, y", [](NodeList& n, Arguments a) {
                                const Id flat = hypot_of(n, a[0], a[1]);
                                return a.size() == 3 ? hypot_of(n, flat, a[2]) : flat;
                              }};
  static const std::map<std::string, Function> all{
      {"sin", plain(Op::sin)},
      {"cos", plain(Op::cos)},
      {"tan", plain(Op::tan)},
      {"asin", plain(Op::asin)},
      {"acos", plain(Op::acos)},
      {"atan", plain(Op::atan)},
      {"sinh", plain(Op::sinh)},
      {"cosh", plain(Op::cosh)},
      {"tanh", plain(Op::tanh)},
      {"exp", plain(Op::exp)},
      {"log", plain(Op::log)},
      {"ln", plain(Op::log)},
      {"sqrt", plain(Op::sqrt)},
      {"cbrt", plain(Op::cbrt)},
      {"abs", plain(Op::abs)},
      {"floor", plain(Op::floor)},
      {"ceil", plain(Op::ceil)},
      {"atan2", plain(Op::atan2, 2, 2, "y, x")},
      {"pow", plain(Op::power, 2, 2, "x, 2")},
      {"noise", plain(Op::noise, 1, 3, "x / 80, y / 80")},
      {"min", folded(Op::min)},
      {"max", folded(Op::max)},
      {"smin", {3, 3, "a, b, 10", smooth_min_of}},
      {"radians", times(pi / 180)},
      {"degrees", times(180 / pi)},
      {"log2", times(std::numbers::log2e, Op::log)},
      {"log10", times(std::numbers::log10e, Op::log)},
      {"lerp", lerp},
      {"mix", lerp},
      {"clamp", clamp},
      {"constrain", clamp},
      {"hypot", hypot},
      {"mag", hypot},
      {"smoothstep", {3, 3, "from, to, x", smoothstep_of}},
      {"sq", {1, 1, "x", [](NodeList& n, Arguments a) { return n.add(Op::multiply, a[0], a[0]); }}},
      {"round",
       {1, 1, "x",
        [](NodeList& n, Arguments a) {
          return n.add(Op::floor, n.add(Op::add, a[0], n.number(0.5)));
        }}},
      {"fract",
       {1, 1, "x",
        [](NodeList& n, Arguments a) {
          return n.add(Op::subtract, a[0], n.add(Op::floor, a[0]));
        }}},
      {"mod", {2, 2, "x, 10", [](NodeList& n, Arguments a) { return mod_of(n, a[0], a[1]); }}},
      {"sign",
       {1, 1, "x",
        [](NodeList& n, Arguments a) {
          const Id is_positive = n.add(Op::less, 0, a[0]);
          return n.add(Op::subtract, is_positive, n.add(Op::less, a[0], 0));
        }}},
      {"dist",
       {4, 4, "x, y, 30, 0",
        [](NodeList& n, Arguments a) {
          const Id across = n.add(Op::subtract, a[2], a[0]);
          return hypot_of(n, across, n.add(Op::subtract, a[3], a[1]));
        }}},
      {"map", {5, 6, "x, -100, 100, 0, 1", map_of}},
      {"norm",
       {3, 3, "x, -100, 100",
        [](NodeList& n, Arguments a) { return share_of(n, a[0], a[1], a[2]); }}},
      {"int", {1, 1, "x", trunc_of}},
      {"trunc", {1, 1, "x", trunc_of}},
      {"random",
       {0, 2, "1, 3",
        [](NodeList& n, Arguments a) {
          const Id share = n.add(Op::random, n.add(Op::ordinal));
          return a.empty() ? share : lerp_of(n, a.size() == 2 ? a[0] : 0, a.back(), share);
        }}},
  };
  return all;
}

}  // namespace

Id NodeList::add(Operation operation, Id a, Id b, Id c) {
  nodes.push_back({operation, {a, b, c}, 0, {}, offset});
  return nodes.size() - 1;
}

Id NodeList::number(double value) {
  const Id id = add(Op::number);
  nodes[id].number = value;
  return id;
}

Id NodeList::named(Operation operation, std::string name, Id a, Id b) {
  const Id id = add(operation, a, b);
  nodes[id].name = std::move(name);
  return id;
}

Id add_name(NodeList& list, const std::string& name) {
  if (constants.contains(name)) return list.number(constants.at(name));
  if (variables.contains(name)) return list.add(variables.at(name));
  if (name != "r" && name != "theta" && name != "image") return list.named(Op::param, name);
  const Id x = list.add(Op::x);
  const Id y = list.add(Op::y);
  if (name == "r") return hypot_of(list, x, y);
  return name == "theta" ? list.add(Op::atan2, y, x) : list.add(Op::image, x, y);
}

Id add_call(NodeList& list, const std::string& name, Arguments arguments) {
  if (!is_function(name)) {
    std::vector<std::string> known{"distance"};
    for (const auto& [own, function] : functions()) known.push_back(own);
    throw FormulaError(
        list.offset, fmt::format("there is no function \"{}\"; {}", name, suggestion(name, known)));
  }
  const Function& function = functions().at(name);
  if (arguments.size() < function.fewest || arguments.size() > function.most) {
    throw FormulaError(list.offset,
                       fmt::format("{0} is given {1}; write it as in {0}({2})", name,
                                   counted(arguments.size(), "number"), function.example));
  }
  return function.add(list, arguments);
}

bool is_function(const std::string& name) { return functions().contains(name); }

const std::vector<std::string>& formula_names() {
  static const std::vector<std::string> all = [] {
    std::vector<std::string> names{"r", "theta", "image"};
    for (const auto& [name, operation] : variables) names.push_back(name);
    for (const auto& [name, value] : constants) names.push_back(name);
    return names;
  }();
  return all;
}

}  // namespace inkfield
