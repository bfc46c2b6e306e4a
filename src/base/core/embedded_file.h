#pragma once

#include <string_view>

namespace inkfield {

/// A file that the build has put into the binary.
struct EmbeddedFile {
  std::string_view name;
  std::string_view bytes;
};

}  // namespace inkfield
