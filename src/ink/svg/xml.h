#pragma once

#include <cstddef>
#include <pugixml.hpp>
#include <string>

#include "svg/metadata.h"

namespace inkfield {

struct ParsedXml {
  pugi::xml_node root;             // the <svg>
  std::size_t outer_entities = 0;  // uses of those that name a file, which are left out
};

struct XmlOptions {
  bool expands_entities = true;
  bool keeps_blanks = false;  // between elements, where only text needs them
};

[[nodiscard]] SvgMetadata metadata_of(pugi::xml_node root);

/// Parses an SVG. `bytes` may be changed, and must outlive the document. `name` is for messages.
[[nodiscard]] ParsedXml parse_xml(pugi::xml_document& document, std::string& bytes,
                                  const std::string& name, XmlOptions options);

}  // namespace inkfield
