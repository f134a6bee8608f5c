#include "machine/values/instances.hpp"

#include <fmt/core.h>

#include <array>

#include "compile/emit/special_names.hpp"
#include "machine/values/failure.hpp"

namespace montmort::machine {

Value make_class(Heap& heap, Value name, int64_t number, Value base) {
    const Value type = heap.compound_of(
        Type::class_, std::array{heap.string("<name>"), name, heap.string("<number>"), Value::small(number)});
    type.as<Compound>().extra = base;
    type.as().flavour = base.is_none() ? 0 : base.as().flavour;
    return type;
}

Value make_instance(Heap& heap, Value type) {
    constexpr size_t room = 8;  // for what `__init__` is about to set
    Compound& made = heap.compound(Type::instance, room);
    made.size = 0;
    made.extra = type;
    return Value::of(&made);
}

void put_attribute(Heap& heap, Value object, Value name, Value value) {
    Compound& body = to_change(object);
    if (Value* place = own_attribute(object, text_of(name))) {
        *place = value;
        return;
    }
    heap.push(body, name);
    heap.push(body, value);
    if (!is_class(object)) return;
    if (text_of(name) == "__setattr__") body.flavour |= has_setattr;
    if (compile::is_in_place_name(text_of(name))) body.flavour |= has_in_place_operator;
}

void require_own_type(Value value) {
    if (is_instance(value) && !class_attribute(own_class(value), "_apply_library").is_unbound())
        raise("TypeError", fmt::format("a {} stands for a value of another type", name_of_class(value)));
}

}  // namespace montmort::machine
