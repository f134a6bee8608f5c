#pragma once

#include <string_view>

#include "machine/values/heap.hpp"

// Classes and their instances.
//
//   type        items                                       extra             flavour
//   instance    name, value, name, value...                 its class         InstanceFlavour
//   class_      likewise: its name, its number, the rest    its base or None  the ClassFlags that it has or inherits
//   descriptor  its function; a property's three, or None   None              DescriptorFlavour
//
// Names are strings, and never abstract. A class's number is the same in every program that is made of one model.
namespace montmort::machine {

// The members of an Enum, an IntEnum and a StrEnum have their value as their first attribute, and then their name.
enum class InstanceFlavour : uint8_t { plain, member, int_member, str_member };
enum ClassFlags : uint8_t { has_setattr = 1, has_in_place_operator = 2 };
enum class DescriptorFlavour : uint8_t { property, staticmethod, classmethod, cached_property };

inline bool is_instance(Value value) { return value.is_object() && value.as().type == Type::instance; }
inline bool is_class(Value value) { return value.is_object() && value.as().type == Type::class_; }
inline bool has_attributes(Value value) { return is_instance(value) || is_class(value); }

inline bool is_enum_member(Value value) { return is_instance(value) && value.as().flavour != 0; }
// A member of an IntEnum or a StrEnum stands for its value, and anything else for itself.
inline Value plain_value(Value value) {
    const bool is_mixed = is_instance(value) && value.as().flavour >= static_cast<uint8_t>(InstanceFlavour::int_member);
    return is_mixed ? items_of(value)[1] : value;
}

// Of an instance or a class: the attribute whose name or value is that item.
inline std::string_view attribute_name(Value object, size_t item) {
    return text_of(items_of(object)[item & ~size_t{1}]);
}

// Of an instance or a class. Null unless it has the attribute itself.
inline Value* own_attribute(Value object, std::string_view name) {
    const std::span<Value> items = items_of(object);
    for (size_t i = 0; i < items.size(); i += 2)
        if (text_of(items[i]) == name) return &items[i + 1];
    return nullptr;
}

inline Value base_of(Value type) { return type.as<Compound>().extra; }
// Of a class, or of the class of an instance.
inline Value own_class(Value object) { return is_class(object) ? object : object.as<Compound>().extra; }
inline std::string_view name_of_class(Value object) { return text_of(items_of(own_class(object))[1]); }
// Negative for a class of the prelude.
inline int64_t number_of_class(Value object) { return items_of(own_class(object))[3].as_small(); }
// The first item of a class that is the model's own.
constexpr size_t first_class_item = 4;

// What a class or one of its bases holds, or Value::unbound(). The class may be None.
inline Value class_attribute(Value type, std::string_view name) {
    for (; !type.is_none(); type = base_of(type))
        if (const Value* found = own_attribute(type, name)) return *found;
    return Value::unbound();
}

// The class that holds the methods of a record or its type, or None.
inline Value class_in_shape(Value shape) {
    constexpr size_t place = 4;
    return shape.is_none() || items_of(shape).size() <= place ? Value::none() : items_of(shape)[place];
}

// The class in which a value's special methods are sought, or None. That of a class is its attribute `_meta_`. A record
// has one if its type was made by a class statement with methods.
inline Value class_of(Value value) {
    if (!value.is_object()) return Value::none();
    const Type type = value.as().type;
    if (type == Type::instance) return own_class(value);
    if (type == Type::class_) {
        const Value meta = class_attribute(value, "_meta_");
        return is_class(meta) ? meta : Value::none();
    }
    return type == Type::tuple ? class_in_shape(value.as<Compound>().extra) : Value::none();
}

// Whether the prelude must look at it before a built-in does.
inline bool has_class(Value value) { return has_attributes(value) || !class_of(value).is_none(); }

// A class with only its name and its number.
Value make_class(Heap& heap, Value name, int64_t number, Value base);
Value make_instance(Heap& heap, Value type);
// Gives an instance or a class the attribute, whatever its class says. The name is a string.
void put_attribute(Heap& heap, Value object, Value name, Value value);

// The prelude puts an object in the place of a list or a dict that a cut loop fills. This fails on one, and so leaves
// the loop uncut.
void require_own_type(Value value);

}  // namespace montmort::machine
