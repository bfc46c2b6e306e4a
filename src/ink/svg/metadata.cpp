#include "svg/metadata.h"

#include <fmt/format.h>

#include "svg/xml.h"

namespace inkfield {

SvgMetadata metadata_of(pugi::xml_node root) {
  // Elements are matched by namespace, since an editor may give that another prefix.
  const auto text_of = [&](std::string_view element) {
    const std::string query = fmt::format(
        "*[local-name() = 'metadata']/*[local-name() = '{}' and namespace-uri() = '{}']", element,
        svg_namespace);
    std::string text;
    for (const pugi::xml_node piece : root.select_node(query.c_str()).node().children())
      text += piece.value();
    return text;
  };
  return {text_of("recipe"), text_of("fingerprint")};
}

SvgMetadata read_svg_metadata(std::string bytes, const std::string& name) {
  pugi::xml_document document;
  return metadata_of(parse_xml(document, bytes, name, {.expands_entities = false}).root);
}

}  // namespace inkfield
