#pragma once

#include <string_view>

namespace inkfield {

/// The files of page/ as one document, with `page_data_slot` where the drawings go.
extern const std::string_view index_page;
constexpr std::string_view page_data_slot = "DRAWINGS_GO_HERE";

}  // namespace inkfield
