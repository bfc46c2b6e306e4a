#include "svg/pen_groups.h"

#include <algorithm>
#include <vector>

#include "core/text.h"
#include "svg/measures.h"
#include "svg/outlines.h"

namespace inkfield {
namespace {

using NodeSet = std::set<pugi::xml_node>;

/// Decodes a layer name that Illustrator has escaped in an id: "_x31__red" is "1 red".
std::string name_in_id(std::string_view id) {
  std::string name;
  while (!id.empty()) {
    std::string_view digits =
        id.size() >= 5 && id.starts_with("_x") && id[4] == '_' ? id.substr(2, 2) : "";
    const unsigned code = take_number<unsigned>(digits, 16).value_or(0x80);
    const bool is_escape = digits.empty() && code < 0x80;
    const char plain = id[0] == '_' ? ' ' : id[0];
    name += is_escape ? static_cast<char>(code) : plain;
    id.remove_prefix(is_escape ? 5 : 1);
  }
  return name;
}

std::vector<pugi::xml_node> groups_in(pugi::xml_node parent) {
  std::vector<pugi::xml_node> groups;
  for (const pugi::xml_node child : parent.children()) {
    const std::string_view name = local_name(child.name());
    if (name == "g" || name == "a") groups.push_back(child);
  }
  return groups;
}

void add_inkscape_layers(pugi::xml_node parent, NodeSet& layers) {
  for (const pugi::xml_node child : parent.children()) {
    if (child.first_child().empty() && child.name() != std::string_view("g")) continue;
    if (is_inkscape_layer(child)) {
      layers.insert(child);
    } else {
      add_inkscape_layers(child, layers);
    }
  }
}

/// Illustrator writes its layers as top-level groups with ids. A file's only layer may just hold
/// all of its colours, so without the program's name in the file it takes two to count.
void add_illustrator_layers(const SvgDocument& document, NodeSet& layers) {
  std::vector<pugi::xml_node> named = groups_in(document.root);
  std::erase_if(named, [](pugi::xml_node group) { return group.attribute("id").empty(); });
  const auto has_data_name = [](pugi::xml_node node) {
    return !node.attribute("data-name").empty();
  };
  if (document.names_illustrator || has_data_name(document.root) ||
      (named.size() > 1 && std::ranges::any_of(named, has_data_name)))
    layers.insert(named.begin(), named.end());
}

/// Adds the outermost groups, but looks into one that only wraps others.
void add_groups(pugi::xml_node parent, NodeSet& chosen) {
  const std::vector<pugi::xml_node> groups = groups_in(parent);
  for (const pugi::xml_node group : groups) {
    const std::vector<pugi::xml_node> inner = groups_in(group);
    const bool holds_names =
        std::ranges::any_of(inner, [](pugi::xml_node own) { return !label_in(own).empty(); });
    const bool holds_shapes =
        !group.find_child([](pugi::xml_node own) { return is_shape(local_name(own.name())); })
             .empty();
    if ((label_in(group).empty() && holds_names) ||
        (groups.size() == 1 && !inner.empty() && !holds_shapes)) {
      add_groups(group, chosen);
    } else {
      chosen.insert(group);
    }
  }
}

}  // namespace

bool is_inkscape_layer(pugi::xml_node group) {
  return attribute_named(group, "groupmode") == "layer";
}

std::string label_in(pugi::xml_node group) {
  std::string label(attribute_named(group, "label"));
  if (label.empty()) label = group.attribute("data-name").value();
  if (label.empty()) label = group.attribute("serif:id").value();
  return label.empty() ? name_in_id(group.attribute("id").value()) : label;
}

NodeSet pen_groups(const SvgDocument& document, SvgPens pens) {
  NodeSet groups;
  if (pens == SvgPens::groups) add_groups(document.root, groups);
  if (pens != SvgPens::automatic && pens != SvgPens::layers) return groups;
  add_inkscape_layers(document.root, groups);
  add_illustrator_layers(document, groups);
  if (pens == SvgPens::layers && groups.empty()) {
    const std::vector<pugi::xml_node> top = groups_in(document.root);
    groups.insert(top.begin(), top.end());
  }
  return groups;
}

}  // namespace inkfield
