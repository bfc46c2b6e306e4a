#pragma once
#include <cstdlib>
#define TUNE(name, value)                                                                         \
  ([] {                                                                                           \
    static const float v = std::getenv(#name) ? static_cast<float>(std::atof(std::getenv(#name))) \
                                              : static_cast<float>(value);                        \
    return v;                                                                                     \
  }())
