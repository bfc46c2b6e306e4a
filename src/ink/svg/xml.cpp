// pugixml is quick but knows no entities, so Expat parses the files that declare some.

#include "svg/xml.h"

#define XML_DTD  // or older headers hide the limits on entities
#include <expat.h>
#include <fmt/format.h>

#include <memory>
#include <utility>

#include "core/error.h"
#include "core/limits.h"
#include "core/text.h"
#include "svg/measures.h"

namespace inkfield {
namespace {

pugi::xml_node svg_root_of(const pugi::xml_document& document, const std::string& name) {
  const pugi::xml_node root = document.document_element();
  if (local_name(root.name()) != "svg")
    throw InputError(fmt::format("{} is not an SVG: it starts with <{}>", name, root.name()));
  return root;
}

[[noreturn]] void refuse_malformed(const std::string& name, std::string_view fault,
                                   std::ptrdiff_t offset) {
  throw InputError(
      fmt::format("{} is not a well-formed SVG: {} at byte {}", name, lower_case(fault), offset));
}

/// Copies what Expat parses into a document. It stops at the root if no entity is declared.
struct EntityExpander {
  XML_Parser parser;
  pugi::xml_node open;
  std::size_t declared = 0;
  std::size_t outer = 0;
  std::size_t nodes = 0;

  static EntityExpander& in(void* data) { return *static_cast<EntityExpander*>(data); }

  [[nodiscard]] bool is_over_limit() const {
    return declared > limits::svg_entities || nodes > limits::svg_elements;
  }

  pugi::xml_node append(pugi::xml_node_type type) {
    ++nodes;
    if (declared == 0 || is_over_limit()) XML_StopParser(parser, XML_FALSE);
    return open.append_child(type);
  }

  void listen() {
    XML_SetUserData(parser, this);
    XML_SetEntityDeclHandler(parser, [](void* data, auto...) { ++in(data).declared; });
    XML_SetStartElementHandler(parser, [](void* data, const char* name, const char** attributes) {
      pugi::xml_node& element = in(data).open = in(data).append(pugi::node_element);
      element.set_name(name);
      for (; *attributes != nullptr; attributes += 2)
        element.append_attribute(attributes[0]).set_value(attributes[1]);
    });
    XML_SetEndElementHandler(
        parser, [](void* data, const char*) { in(data).open = in(data).open.parent(); });
    XML_SetCharacterDataHandler(parser, [](void* data, const char* text, int size) {
      in(data).append(pugi::node_pcdata).set_value(text, static_cast<std::size_t>(size));
    });
    XML_SetExternalEntityRefHandler(parser, [](XML_Parser own, auto...) -> int {
      ++in(XML_GetUserData(own)).outer;
      return XML_STATUS_OK;
    });
  }
};

pugi::xml_node parse_plain_xml(pugi::xml_document& document, std::string& bytes,
                               const std::string& name, bool keeps_blanks) {
  const pugi::xml_parse_result parsed = document.load_buffer_inplace(
      bytes.data(), bytes.size(), pugi::parse_default | (keeps_blanks ? pugi::parse_ws_pcdata : 0));
  if (!parsed) refuse_malformed(name, parsed.description(), parsed.offset);
  return svg_root_of(document, name);
}

}  // namespace

ParsedXml parse_xml(pugi::xml_document& document, std::string& bytes, const std::string& name,
                    XmlOptions options) {
  if (!options.expands_entities)
    return {parse_plain_xml(document, bytes, name, options.keeps_blanks)};
  const std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> parser(XML_ParserCreate(nullptr),
                                                                       XML_ParserFree);
  XML_SetBillionLaughsAttackProtectionMaximumAmplification(parser.get(), 1);
  XML_SetBillionLaughsAttackProtectionActivationThreshold(parser.get(),
                                                          bytes.size() + limits::svg_entity_bytes);
  EntityExpander expander{parser.get(), document};
  expander.listen();
  // Expat copies what it is given, so a file without entities should cost it only a small piece.
  std::string_view rest = bytes;
  for (std::size_t size = 1U << 14U; !rest.empty();
       size = std::min<std::size_t>(4 * size, 1U << 28U)) {
    const std::string_view piece = rest.substr(0, size);
    rest.remove_prefix(piece.size());
    if (XML_Parse(parser.get(), std::to_address(piece.begin()), static_cast<int>(piece.size()),
                  static_cast<int>(rest.empty())) != XML_STATUS_OK)
      break;
  }
  if (expander.declared == 0) return {parse_plain_xml(document, bytes, name, options.keeps_blanks)};

  const XML_Error error = XML_GetErrorCode(parser.get());
  if (expander.is_over_limit() || error == XML_ERROR_AMPLIFICATION_LIMIT_BREACH) {
    throw InputError(
        {name},
        fmt::format("its entities pass the limit of {} entities, {} MiB or {} elements",
                    limits::svg_entities, limits::svg_entity_bytes >> 20U, limits::svg_elements));
  }
  if (error != XML_ERROR_NONE)
    refuse_malformed(name, XML_ErrorString(error), XML_GetCurrentByteIndex(parser.get()));
  return {svg_root_of(document, name), expander.outer};
}

}  // namespace inkfield
