#pragma once

#include <string>

#include "machine/values/objects.hpp"

namespace montmort::machine {

// These natives are handed values as they are, and one that has been forgotten must be asked for before it is read.
inline Value looked_at(Value value) {
    type_of(value);
    return value;
}

inline std::string string_in(Value value) { return std::string(text_of(looked_at(value))); }

}  // namespace montmort::machine
