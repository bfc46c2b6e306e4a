#include "svg/references.h"

#include <fmt/format.h>

#include "core/error.h"
#include "core/limits.h"
#include "core/text.h"
#include "svg/measures.h"
#include "svg/properties.h"

namespace inkfield {

void References::add(pugi::xml_node node) {
  if (const pugi::xml_attribute id = node.attribute("id")) by_id_.emplace(id.value(), node);
}

pugi::xml_node References::target_of(pugi::xml_node use) const {
  return at(attribute_named(use, "href"));
}

pugi::xml_node References::take_url(std::string_view& text) const {
  if (!text.starts_with("url(")) return {};
  take_until(text, "(");
  const std::string_view address = unquoted(take_css_until(text, ")"));
  text = trimmed(text);
  return at(trimmed(address));
}

pugi::xml_node References::at(std::string_view address) const {
  const auto found = address.starts_with('#') ? by_id_.find(address.substr(1)) : by_id_.end();
  return found == by_id_.end() ? pugi::xml_node() : found->second;
}

/// Counts the elements in `element` with each `use` copied. A long path counts as several elements.
std::size_t References::expanded_size(pugi::xml_node element, int depth) {
  if (depth > limits::svg_depth)
    throw InputError(fmt::format("it is nested more than {} deep, or a <use> leads back to itself",
                                 limits::svg_depth));
  std::size_t size = 1;
  for (const char* const data : {"d", "points"})
    size += std::string_view(element.attribute(data).value()).size() /
            (limits::svg_bytes / limits::svg_elements);
  for (const pugi::xml_node child : element.children()) size += expanded_size(child, depth + 1);
  if (const pugi::xml_node target =
          local_name(element.name()) == "use" ? target_of(element) : pugi::xml_node()) {
    if (!sizes_.contains(target)) sizes_[target] = expanded_size(target, depth + 1);
    size += sizes_[target];
  }
  if (size > limits::svg_elements)
    throw InputError(
        fmt::format("with each <use> copied it is over the limit of {} elements or {} MiB",
                    limits::svg_elements, limits::svg_bytes >> 20U));
  return size;
}

}  // namespace inkfield
