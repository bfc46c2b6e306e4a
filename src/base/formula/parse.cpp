#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/limits.h"
#include "core/text.h"
#include "formula/formula.h"
#include "formula/vocabulary.h"

namespace inkfield {
namespace {

struct Operator {
  std::string_view sign;
  int rank;  // the higher binds first
  Operation operation;
  bool is_swapped = false;
};

/// A sign comes before any that it starts with. Some are as a word processor writes them.
constexpr auto operators = std::to_array<Operator>({
    {"||", 1, Operation::either},
    {"&&", 2, Operation::both},
    {"===", 3, Operation::equal},
    {"==", 3, Operation::equal},
    {"!==", 3, Operation::unequal},
    {"!=", 3, Operation::unequal},
    {"<=", 4, Operation::less_or_equal},
    {">=", 4, Operation::less_or_equal, true},
    {"<", 4, Operation::less},
    {">", 4, Operation::less, true},
    {"+", 5, Operation::add},
    {"-", 5, Operation::subtract},
    {"−", 5, Operation::subtract},
    {"*", 6, Operation::multiply},
    {"×", 6, Operation::multiply},
    {"·", 6, Operation::multiply},
    {"/", 6, Operation::divide},
    {"%", 6, Operation::remainder},
});
constexpr int comparison_rank = 4;

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_in_name(char c) {
  return is_digit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

// NOLINTBEGIN(misc-no-recursion): limits::formula_depth bounds it
class FormulaParser {
 public:
  using Id = NodeList::Id;

  explicit FormulaParser(std::string_view text) : text_(text), rest_(text) {}

  std::vector<FormulaNode> parse() && {
    (void)choice();
    (void)takes(";");
    if (!ahead().empty()) fail_after_value("the end");
    return std::move(list_.nodes);
  }

 private:
  /// Skips blanks and comments.
  std::string_view ahead() {
    for (;;) {
      rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
      if (!rest_.starts_with("//") && !rest_.starts_with("/*")) return rest_;
      const std::string_view end = rest_[1] == '/' ? "\n" : "*/";
      rest_.remove_prefix(std::min(rest_.find(end, 2), rest_.size() - end.size()) + end.size());
    }
  }
  std::size_t here() { return text_.size() - ahead().size(); }

  bool takes(std::string_view sign) {
    const bool is_there = ahead().starts_with(sign);
    if (is_there) rest_.remove_prefix(sign.size());
    return is_there;
  }

  std::string_view next_word() {
    const std::string_view text = ahead();
    return text.substr(
        0, static_cast<std::size_t>(std::ranges::find_if_not(text, is_in_name) - text.begin()));
  }

  /// The next word or sign, in quotes.
  std::string shown() {
    std::size_t size = std::max<std::size_t>(next_word().size(), 1);
    while (size < rest_.size() && (static_cast<unsigned char>(rest_[size]) & 0xc0U) == 0x80) ++size;
    return rest_.empty() ? "the end" : "\"" + one_line(rest_.substr(0, size)) + "\"";
  }

  [[noreturn]] void fail(const std::string& complaint) { throw FormulaError(here(), complaint); }

  [[noreturn]] void fail_after_value(const char* wanted) {
    if (next_word() == "and" || next_word() == "or") fail("write && for and, and || for or");
    if (!next_word().empty() || ahead().starts_with('(') || ahead().starts_with("π"))
      fail(fmt::format("a sign is missing before {}; to multiply, write * as in 2 * x", shown()));
    if (ahead().starts_with(')')) fail("this ) has no ( before it; remove it");
    if (ahead().starts_with('='))
      fail("a formula cannot set a name; give only what follows the =, or write == to compare");
    if (ahead().starts_with(',')) fail("a comma cannot stand here; write a decimal with a point");
    fail(fmt::format("{} cannot stand here; write {}, or a sign such as + or *", shown(), wanted));
  }

  void close_bracket(std::size_t opened) {
    if (takes(")")) return;
    if (ahead().empty()) throw FormulaError(opened, "this ( is never closed; add a )");
    fail_after_value("a )");
  }

  Id nested(Id (FormulaParser::*part)()) {
    if (++depth_ > limits::formula_depth)
      fail(fmt::format("it is nested over {} deep; move a part into [params], or simplify it",
                       limits::formula_depth));
    const Id id = (this->*part)();
    --depth_;
    return id;
  }

  Id choice() {
    const Id condition = operation(1);
    const std::size_t asked = here();
    if (!takes("?")) return condition;
    const Id yes = nested(&FormulaParser::choice);
    if (!takes(":"))
      throw FormulaError(asked, "this ? has no : after it; write it as in x > 0 ? 1 : 2");
    return list_.add(Operation::choose, condition, yes, nested(&FormulaParser::choice));
  }

  Id operation(int lowest_rank) {
    Id left = signed_value();
    for (int last_rank = 0;;) {
      const auto* const next = std::ranges::find_if(
          operators, [&](const Operator& own) { return ahead().starts_with(own.sign); });
      if (next == operators.end() || next->rank < lowest_rank) return left;
      if (std::exchange(last_rank, next->rank) == comparison_rank && next->rank == comparison_rank)
        fail("comparisons cannot be chained; write them as in 0 < x && x < 10");
      rest_.remove_prefix(next->sign.size());
      const Id right = operation(next->rank + 1);
      left = next->is_swapped ? list_.add(next->operation, right, left)
                              : list_.add(next->operation, left, right);
    }
  }

  /// A power binds before a minus sign, as in print.
  Id signed_value() {
    if (takes("-") || takes("−"))
      return list_.add(Operation::negate, nested(&FormulaParser::signed_value));
    if (takes("+")) return nested(&FormulaParser::signed_value);
    if (takes("!")) return list_.add(Operation::equal, nested(&FormulaParser::signed_value), 0);
    const Id base = value();
    if (!takes("^") && !takes("**")) return base;
    return list_.add(Operation::power, base, nested(&FormulaParser::signed_value));
  }

  Id value() {
    const std::size_t start = list_.offset = here();
    if (takes("(")) {
      const Id inner = nested(&FormulaParser::choice);
      close_bracket(start);
      return inner;
    }
    if (takes("π")) return add_name(list_, "pi");
    if (!rest_.empty() && (is_digit(rest_.front()) || rest_.front() == '.')) {
      const auto number = take_number<double>(rest_);
      if (!number)
        throw FormulaError(start,
                           "this is no number that can be held; write one such as 0.5 or 1e-3");
      return list_.number(*number);
    }
    (void)takes("Math.");
    const std::string name(next_word());
    if (name.empty())
      fail(fmt::format("a value is missing before {}; write a number, a name or a (", shown()));
    rest_.remove_prefix(name.size());
    const std::size_t opened = here();
    if (!is_among(name, formula_names()) && takes("(")) return call(name, start, opened);
    if (name == "let" || name == "const" || name == "var" || name == "return")
      throw FormulaError(
          start,
          "a formula is one expression; give only the value, and name numbers under [params]");
    if (ahead().starts_with('.'))
      throw FormulaError(
          start, "a formula has no objects; leave out what comes before the dot, as in x for p.x");
    if (is_function(name) && !next_word().empty())
      fail(fmt::format("{0} needs brackets, as in {0}(x)", name));
    return add_name(list_, name);
  }

  Id call(const std::string& name, std::size_t start, std::size_t opened) {
    if (name == "distance") return distance_call(opened);
    std::vector<Id> arguments;
    if (!ahead().starts_with(')')) {
      for (bool has_more = true; has_more; has_more = takes(","))
        arguments.push_back(nested(&FormulaParser::choice));
    }
    close_bracket(opened);
    list_.offset = start;
    return add_call(list_, name, arguments);
  }

  Id distance_call(std::size_t opened) {
    const std::size_t end = ahead().find_first_of(rest_.substr(0, 1), 1);
    if (end == std::string_view::npos || (rest_.front() != '"' && rest_.front() != '\''))
      fail(
          "distance takes a shape's name in quotes, as in distance('logo'); between two points, "
          "use dist");
    const std::string shape(rest_.substr(1, end - 1));
    rest_.remove_prefix(end + 1);
    close_bracket(opened);
    const Id x = list_.add(Operation::x);
    return list_.named(Operation::distance, shape, x, list_.add(Operation::y));
  }

  std::string_view text_;
  std::string_view rest_;
  NodeList list_;
  int depth_ = 0;
};
// NOLINTEND(misc-no-recursion)

}  // namespace

Formula parse_formula(std::string_view text) {
  if (text.size() > limits::formula_bytes)
    throw FormulaError(
        0, fmt::format("it is over the limit of {} characters; shorten it", limits::formula_bytes));
  return {std::string(text),
          std::make_shared<const std::vector<FormulaNode>>(FormulaParser(text).parse())};
}

}  // namespace inkfield
