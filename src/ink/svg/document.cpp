#include "svg/document.h"

#include "core/error.h"
#include "core/limits.h"
#include "svg/measures.h"

namespace inkfield {

SvgDocument::SvgDocument(std::string bytes, const std::string& name, XmlOptions options,
                         const Progress& progress)
    : names_illustrator(bytes.substr(0, 1000).find("Adobe Illustrator") != std::string::npos),
      bytes_(std::move(bytes)) {
  const ParsedXml parsed = parse_xml(xml_, bytes_, name, options);
  root = parsed.root;
  outer_entities = parsed.outer_entities;
  index(root, 0, progress);
  try {
    references.check_expansion(root);
  } catch (const InputError& error) {
    throw InputError({name}, error.what());
  }
}

void SvgDocument::index(pugi::xml_node element, int depth, const Progress& progress) {
  progress.check();
  ++nodes;
  references.add(element);
  has_data_names = has_data_names || (depth < 4 && !element.attribute("data-name").empty());
  const std::string_view name = local_name(element.name());
  if (name == "set" || name.starts_with("animate")) ++animations;
  std::string rules;
  for (const pugi::xml_node child : element.children()) {
    if (name == "style") rules += child.value();
    // What lies deeper is refused once the index is made.
    if (child.type() == pugi::node_element && depth < limits::svg_depth)
      index(child, depth + 1, progress);
  }
  const std::string_view type = element.attribute("type").value();
  if (!rules.empty() && (type.empty() || type == "text/css")) css.add(rules);
}

const Style& SvgDocument::own_style_of(pugi::xml_node element) {
  if (!own_styles_.contains(element)) {
    const Style parent = element == root ? Style{} : own_style_of(element.parent());
    own_styles_[element] = style_of(element, parent);
  }
  return own_styles_[element];
}

}  // namespace inkfield
