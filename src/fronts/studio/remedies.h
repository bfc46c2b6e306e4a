#pragma once

#include <exception>
#include <string>

#include "core/remedy.h"

namespace inkfield {

/// A remedy in the words of the page. It is empty for one that the page has no use for.
[[nodiscard]] std::string page_words(Remedy remedy, const std::string& detail = {});

/// An error's message, with its remedy.
[[nodiscard]] std::string page_words(const std::exception& error);

}  // namespace inkfield
