#include "formula/formula.h"

#include <algorithm>

namespace inkfield {

const FormulaNode* Formula::find(Operation operation) const {
  const auto found = std::ranges::find(*nodes, operation, &FormulaNode::operation);
  return found == nodes->end() ? nullptr : &*found;
}

bool Formula::changes_in_life() const {
  return std::ranges::any_of(*nodes, [](const FormulaNode& node) {
    return node.operation < Operation::ordinal && node.operation != Operation::index;
  });
}

}  // namespace inkfield
