#pragma once

#include <vector>

#include "machine/values/instances.hpp"
#include "machine/values/iteration.hpp"
#include "machine/values/numbers.hpp"

// What the machine knows of the prelude's arrays: see numpy.arrays.py.
namespace montmort::machine {

inline bool is_array(Value value) {
    return is_instance(value) && !class_attribute(own_class(value), "_replace_items").is_unbound();
}

// The list of an array that is no view, or else null.
inline const Value* whole_array_items(Value value) {
    return is_array(value) && own_attribute(value, "_places") == nullptr ? own_attribute(value, "_data") : nullptr;
}

inline std::vector<Value> array_items(Runtime& runtime, Value array) {
    const std::span<const Value> data = elements(runtime, *own_attribute(array, "_data"));
    const Value* places = own_attribute(array, "_places");
    if (places == nullptr) return {data.begin(), data.end()};
    std::vector<Value> items;
    for (const Value place : elements(runtime, *places)) items.push_back(data[to_index(place)]);
    return items;
}

}  // namespace montmort::machine
