#pragma once

#include <span>

#include "machine/values/runtime.hpp"

namespace montmort::machine {

Value viewed_dict(Value view);

// iter(value). An iterator or a generator is its own.
Value iterate(Runtime& runtime, Value value);

// reversed(value)
Value iterate_backwards(Runtime& runtime, Value value);

// The next item of a Type::iterator, or Value::unbound().
Value advance(Runtime& runtime, Value iterator);
// The same for a loop, which reveals the item. It may give Value::suspend().
Value advance_openly(Runtime& runtime, Value iterator);

// Whether reading it may change it: an iterator, a generator or an object. A native leaves those to the prelude.
inline bool is_consumable(Value value) {
    const Type type = type_of(value);
    return type == Type::iterator || type == Type::generator || type == Type::instance || type == Type::class_;
}

// The items of an iterable that is not consumable. They may be the container's own, so do not change them.
std::span<const Value> elements(Runtime& runtime, Value iterable);

// Whether `test` holds for every item of an iterable that is not consumable. It stops at the first failure, and never
// lists a range.
template <class Test>
bool every_element(Runtime& runtime, Value iterable, Test test) {
    if (type_of(iterable) == Type::range) {
        const Value iterator = iterate(runtime, iterable);
        for (Value item = advance(runtime, iterator); !item.is_unbound(); item = advance(runtime, iterator)) {
            runtime.tick();
            if (!test(item)) return false;
        }
        return true;
    }
    for (const Value item : elements(runtime, iterable)) {
        runtime.tick();
        if (!test(item)) return false;
    }
    return true;
}

// len(value)
Value length_of(Runtime& runtime, Value value);

}  // namespace montmort::machine
