// The names that a formula may use, each spelled out in operations.

#pragma once

#include <span>
#include <string>
#include <vector>

#include "formula/formula.h"

namespace inkfield {

/// A formula while it is being read.
class NodeList {
 public:
  using Id = std::size_t;

  Id add(Operation operation, Id a = 0, Id b = 0, Id c = 0);
  Id number(double value);
  Id named(Operation operation, std::string name, Id a = 0, Id b = 0);

  std::vector<FormulaNode> nodes{FormulaNode{}};
  std::size_t offset = 0;  // in the text, of what is being added
};

/// A variable, a constant, or else a param.
NodeList::Id add_name(NodeList& list, const std::string& name);

/// Throws FormulaError for an unknown function, or a wrong count of arguments.
NodeList::Id add_call(NodeList& list, const std::string& name,
                      std::span<const NodeList::Id> arguments);

[[nodiscard]] bool is_function(const std::string& name);

}  // namespace inkfield
