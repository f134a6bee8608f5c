// Reading and writing the attributes of what has a class.

#include <fmt/format.h>

#include <algorithm>

#include "machine/values/failure.hpp"
#include "machine/values/forgotten.hpp"
#include "machine/values/sequence.hpp"
#include "machine/values/special_methods.hpp"
#include "machine/values/text.hpp"

namespace montmort::machine {
namespace {

bool is_descriptor(Value value, DescriptorFlavour flavour) {
    return value.raw_type() == Type::descriptor && value.as().flavour == static_cast<uint8_t>(flavour);
}

// One card, if it is a lump.
Value example_of(const Runtime& runtime, Value value) {
    return Lumps::is_lump(value) ? runtime.lumps.values(value)[0] : value;
}

bool is_a_type(Value value) { return is_class(value) || value.raw_type() == Type::record_type; }

// What `type` gives for something that has a class.
Value type_value(Runtime& runtime, Value object) {
    object = example_of(runtime, object);
    if (is_a_type(object)) return object;
    if (is_instance(object)) return own_class(object);
    return record_type_of(runtime, object.as<Compound>().extra);
}

// The class whose attributes a type has, or None.
Value namespace_of(Value type) { return is_class(type) ? type : class_in_shape(type.as<Compound>().extra); }

void note_hashed(Runtime& runtime, Value object, std::string_view name, Value held) {
    if (const Type type = former_type(held); type >= Type::list && type <= Type::dict)
        refuse(fmt::format("`__hash__` reads the {} `{}`, which could change while the object is a key",
                           type == Type::dict  ? "dict"
                           : type == Type::set ? "set"
                                               : "list",
                           name),
               "keep it as a tuple or a frozenset");
    runtime.objects->hashed.emplace(number_of_class(object), name);
}

void check_changeable(const Runtime& runtime, Value object, std::string_view name) {
    if (is_class(object) && (number_of_class(object) < 0 || (name.starts_with("__") && name.ends_with("__"))))
        refuse(fmt::format("`{}.{}` cannot be changed once the class is made", name_of_class(object), name),
               "define it in the body of a class");
    const auto& hashed = runtime.objects->hashed;
    if (!hashed.empty() && own_attribute(object, name) != nullptr &&
        hashed.contains({number_of_class(object), std::string(name)}))
        refuse(fmt::format("`{}` is changed here, but the `__hash__` of '{}' reads it", name, name_of_class(object)),
               "make a new object instead, or use a tuple as the key");
    if (is_enum_member(object) && (name == "name" || name == "value"))
        raise("AttributeError", fmt::format("cannot set the attribute '{}' of a member of an Enum", name));
}

void remove_attribute(Runtime& runtime, Value object, std::string_view name) {
    const Value* place = own_attribute(object, name);
    if (place == nullptr)
        raise("AttributeError", fmt::format("'{}' object has no attribute '{}'", type_name(object), name));
    erase_at(runtime, to_change(object), place - 1 - items_of(object).data(), 2);
}

}  // namespace

Attribute bind_attribute(Runtime& runtime, Value found, Value object, std::string_view name) {
    if (found.raw_type() != Type::descriptor && found.raw_type() != Type::function) return {found};
    Heap& heap = runtime.heap;
    const bool is_unbound = is_a_type(example_of(runtime, object));
    if (found.raw_type() == Type::function) return {is_unbound ? found : with_arguments(heap, found, object)};
    const Value function = items_of(found)[0];
    if (is_descriptor(found, DescriptorFlavour::staticmethod)) return {function};
    if (is_descriptor(found, DescriptorFlavour::classmethod))
        return {with_arguments(heap, function, type_value(runtime, object))};
    if (is_unbound) return {found};
    if (function.is_none()) raise("AttributeError", fmt::format("property '{}' has no getter", name));
    const Value call = with_arguments(heap, function, object);
    if (is_descriptor(found, DescriptorFlavour::property)) return {call, true};
    return {helper_call(runtime, Helper::remember, call, object, heap.string(name)), true};
}

Attribute find_attribute(Runtime& runtime, Value object, std::string_view name) {
    if (is_instance(object))
        if (const Value* held = own_attribute(object, name)) {
            if (runtime.objects != nullptr && runtime.objects->hashing > 0) note_hashed(runtime, object, name, *held);
            return {*held};
        }
    if (runtime.objects == nullptr) return {};
    if (Lumps::is_lump(object)) {
        const auto is_apart = [&](Value card) {
            return is_a_type(card) || (is_instance(card) && own_attribute(card, name) != nullptr);
        };
        if (std::ranges::any_of(runtime.lumps.values(object), is_apart)) return {};
    }
    const Value type = is_a_type(object) ? namespace_of(object) : class_behind(runtime, object);
    if (type.is_none()) return {};
    Value found = class_attribute(type, name);
    if (found.is_unbound() && has_attributes(example_of(runtime, object)))
        found = class_attribute(runtime.objects->root, name);
    if (!found.is_unbound()) return bind_attribute(runtime, found, object, name);
    if (is_a_type(object))
        return name == "__name__" || name == "__qualname__" ? Attribute{items_of(type)[1]} : Attribute{};
    if (name == "__class__") return {type_value(runtime, object)};
    const Value last_resort = name == "__dict__" ? Value::unbound() : special_method(runtime, object, "__getattr__");
    if (last_resort.is_unbound()) return {};
    return {with_arguments(runtime.heap, last_resort, runtime.heap.string(name)), true};
}

Value store_attribute(Runtime& runtime, Value object, Value name, Value value, bool plainly) {
    const std::string_view text = text_of(name);
    const bool deletes = value.is_unbound();
    if (type_of(object) == Type::record_type && !namespace_of(object).is_none()) object = namespace_of(object);
    if (object.raw_type() == Type::function)
        refuse("a function cannot be given an attribute", "keep the value in a variable, or write a class");
    if (!has_attributes(object))
        raise("AttributeError", fmt::format("cannot set the attribute '{}' of a '{}' object", text, type_name(object)),
              object.raw_type() == Type::tuple ? "a namedtuple has `_replace`" : "");
    if (is_instance(object)) {
        const Value hook =
            plainly ? Value::unbound() : special_method(runtime, object, deletes ? "__delattr__" : "__setattr__");
        if (!hook.is_unbound())
            return deletes ? with_arguments(runtime.heap, hook, name) : with_arguments(runtime.heap, hook, name, value);
        if (const Value found = class_attribute(own_class(object), text);
            is_descriptor(found, DescriptorFlavour::property)) {
            const Value method = items_of(found)[deletes ? 2 : 1];
            if (method.is_none())
                raise("AttributeError", fmt::format("property '{}' of '{}' object has no {}", text, type_name(object),
                                                    deletes ? "deleter" : "setter"));
            return deletes ? with_arguments(runtime.heap, method, object)
                           : with_arguments(runtime.heap, method, object, value);
        }
        if (text == "__class__" || text == "__dict__")
            refuse(fmt::format("`{}` cannot be changed", text), "make a new object instead");
    } else if (value.raw_type() == Type::descriptor) {
        refuse("a property or the like cannot be added once the class is made", "define it in the body of the class");
    }
    check_changeable(runtime, object, text);
    deletes ? remove_attribute(runtime, object, text) : put_attribute(runtime.heap, object, name, value);
    return Value::unbound();
}

}  // namespace montmort::machine
