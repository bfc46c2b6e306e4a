// libFuzzer's way in. The variable INKFIELD_FUZZ names the target.

#include <cstdint>
#include <cstdlib>

#include "core/error.h"
#include "core/text.h"
#include "fuzz/targets.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  using inkfield::fuzz_targets;
  static const char* const name = std::getenv("INKFIELD_FUZZ");
  static const auto take =
      fuzz_targets
          .at(inkfield::index_of(name != nullptr ? name : "", inkfield::names_in(fuzz_targets)))
          .take;
  try {
    take({reinterpret_cast<const char*>(bytes), size});
  } catch (const inkfield::InputError&) {  // NOLINT(bugprone-empty-catch): a refusal is no fault
  }
  return 0;
}
