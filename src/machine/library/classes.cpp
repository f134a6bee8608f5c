// What classes are built from, and the built-ins that ask about them.

#include <fmt/format.h>

#include <algorithm>

#include "compile/python_names.hpp"
#include "machine/library/container_natives.hpp"
#include "machine/library/scalar_natives.hpp"
#include "machine/values/dict.hpp"
#include "machine/values/failure.hpp"
#include "machine/values/forgotten.hpp"
#include "machine/values/knowledge.hpp"
#include "machine/values/numbers.hpp"
#include "machine/values/object_keys.hpp"
#include "machine/values/outcome.hpp"
#include "machine/values/special_methods.hpp"
#include "machine/values/text.hpp"

namespace montmort::machine {
namespace {

constexpr size_t base_in_shape = 5;

// Whether a class or a record's type is the other, or inherits from it.
bool descends(Runtime& runtime, Value type, Value ancestor) {
    if (ancestor.same(runtime.objects != nullptr ? runtime.objects->root : Value::unbound())) return true;
    if (type_of(type) != type_of(ancestor)) return false;
    if (type_of(type) == Type::record_type) {
        Value shape = type.as<Compound>().extra;
        while (!is_same_shape(runtime, shape, ancestor.as<Compound>().extra)) {
            if (items_of(shape).size() <= base_in_shape) return false;
            shape = items_of(shape)[base_in_shape];
        }
        return true;
    }
    while (is_class(type) && !type.same(ancestor)) type = base_of(type);
    return type.same(ancestor) ||
           (type.same(find_native("builtins.bool")) && ancestor.same(find_native("builtins.int")));
}

// One card stands for a lump whose cards share a class.
Value sample_of(const Runtime& runtime, Value value) {
    return Lumps::is_lump(value) && !class_behind(runtime, value).is_none() ? runtime.lumps.values(value)[0] : value;
}

// The members are names and values in turn. One that the body did not bind is unbound.
Value new_class(Runtime& runtime, const Arguments& arguments) {
    const Value type = make_class(runtime.heap, arguments[0], arguments[1].as_small(), Value::none());
    for (size_t i = 0; i < arguments.rest.size(); i += 2) {
        const Value name = arguments.rest[i], member = arguments.rest[i + 1];
        if (is_instance(member) && !class_attribute(own_class(member), "__get__").is_unbound())
            refuse("descriptors of one's own are not supported", "use `@property`");
        if (!member.is_unbound()) put_attribute(runtime.heap, type, name, member);
    }
    if (Value* hook = own_attribute(type, "__init_subclass__"); hook != nullptr && type_of(*hook) == Type::function) {
        *hook = runtime.heap.compound_of(Type::descriptor, std::array{*hook, Value::none(), Value::none()});
        hook->as().flavour = static_cast<uint8_t>(DescriptorFlavour::classmethod);
    }
    if (own_attribute(type, "__eq__") != nullptr && own_attribute(type, "__hash__") == nullptr)
        put_attribute(runtime.heap, type, runtime.heap.string("__hash__"), Value::none());
    return type;
}

// The class with its base. If that is a record's type, so is the result.
Value with_base(Runtime& runtime, const Arguments& arguments) {
    const Value type = arguments[0], base = arguments[1];
    const bool of_records = type_of(base) == Type::record_type;
    if (!of_records && !is_class(base))
        refuse(fmt::format("a class cannot inherit from {}",
                           base.raw_type() == Type::native ? fmt::format("`{}`", native_short_name(base)) : "this"),
               "keep such a value in an attribute, and give the class the methods that it needs");
    const Value inherited = of_records ? class_in_shape(base.as<Compound>().extra) : base;
    to_change(type).extra = inherited;
    if (!inherited.is_none()) type.as().flavour |= inherited.as().flavour;
    if (!of_records) return type;
    for (size_t i = first_class_item; i < items_of(type).size(); i += 2)
        if (compile::is_among(attribute_name(type, i),
                              "__init__ __eq__ __ne__ __hash__ __bool__ __len__ __iter__ __next__ __getitem__ "
                              "__setitem__ __contains__ __reversed__ __getattr__ __setattr__ __index__ count index"))
            refuse(fmt::format("a class of named tuples cannot define `{}`", attribute_name(type, i)),
                   "write it as a dataclass with `frozen=True`");
    const RecordShape shape(base);
    const std::array parts{items_of(type)[1], shape.fields(), shape.defaults(),
                           Value::none(),     type,           base.as<Compound>().extra};
    return record_type_of(runtime, runtime.heap.compound_of(Type::tuple, parts));
}

// `super(start, object).name`. The class to start after may be given by its number.
Value inherited_attribute(Runtime& runtime, const Arguments& arguments) {
    const auto as_class = [](Value type) {
        return type_of(type) == Type::record_type ? class_in_shape(type.as<Compound>().extra) : type;
    };
    const Value object = arguments[1], start = as_class(arguments[0]), own = sample_of(runtime, object);
    const bool is_type = type_of(own) == Type::class_ || type_of(own) == Type::record_type;
    Value found = Value::unbound();
    for (Value type = is_type ? as_class(own) : class_of(own); !type.is_none(); type = base_of(type)) {
        if (!type.same(start) && !start.same(Value::small(number_of_class(type)))) continue;
        if (!std::exchange(found, type).is_unbound())
            refuse("one class statement has made two of this object's classes", "write `super(Class, self)`");
    }
    if (found.is_unbound()) raise("TypeError", "super(type, obj): obj must be an instance or subtype of type");
    const std::string_view name = text_argument(arguments[2]);
    found = class_attribute(base_of(found), name);
    if (found.is_unbound() && !has_attributes(own))
        refuse(fmt::format("`super().{}` of a named tuple is not supported", name), "work with its fields");
    if (found.is_unbound()) found = class_attribute(runtime.objects->root, name);
    if (found.is_unbound()) raise("AttributeError", fmt::format("'super' object has no attribute '{}'", name));
    return value_of(runtime, bind_attribute(runtime, found, object, name));
}

Value type_of_value(Runtime& runtime, const Arguments& arguments) {
    Value value = sample_of(runtime, arguments[0]);
    require_own_type(value);
    if (is_instance(value)) return own_class(value);
    if (is_forgotten(value) || value.is_bag()) need_concrete(value);
    if (value.raw_type() == Type::native || type_of(value) == Type::class_ || type_of(value) == Type::record_type)
        value = Value::unbound();
    else if (is_record(value))
        return record_type_of(runtime, value.as<Compound>().extra);
    if (value.is_none()) return find_native("builtins._NoneType");
    if (!value.is_unbound())
        for (const char* module : {"builtins", "collections"})
            if (const Value type = find_native(fmt::format("{}.{}", module, method_owner(value))); !type.is_unbound())
                return type;
    refuse(fmt::format("`type` of a '{}' is not supported", type_name(arguments[0])), "use `isinstance` or `callable`");
}

Value is_subclass(Runtime& runtime, const Arguments& arguments) {
    const auto is_type = [](Value x) { return is_class(x) || type_of(x) == Type::record_type; };
    const auto test = [&](Value ancestor) {
        if (!is_type(arguments[0]) || !is_type(ancestor))
            refuse("`issubclass` takes only the classes that a model makes", "use `isinstance`");
        return descends(runtime, arguments[0], ancestor);
    };
    return Value::boolean(type_of(arguments[1]) == Type::tuple ? std::ranges::any_of(items_of(arguments[1]), test)
                                                               : test(arguments[1]));
}

Value test_callable(Runtime& runtime, const Arguments& arguments) {
    return Value::boolean(is_callable(arguments[0]) || !special_method(runtime, arguments[0], "__call__").is_unbound());
}

template <DescriptorFlavour flavour>
Value describe(Runtime& runtime, const Arguments& arguments) {
    const auto part = [&](size_t i) {
        const Value given = i == 0 || flavour == DescriptorFlavour::property ? or_none(arguments[i]) : Value::none();
        type_of(given);
        return given;
    };
    const Value made = runtime.heap.compound_of(Type::descriptor, std::array{part(0), part(1), part(2)});
    made.as().flavour = static_cast<uint8_t>(flavour);
    return made;
}

template <size_t place>
Value with_accessor(Runtime& runtime, const Arguments& arguments) {
    const Value made = runtime.heap.compound_of(Type::descriptor, items_of(arguments[0]));
    items_of(made)[place] = arguments[1];
    return made;
}

Value special(Runtime& runtime, const Arguments& arguments) {
    if (arguments[0].is_unread()) need_concrete(arguments[0]);
    if (runtime.objects == nullptr) return Value::none();
    if (!runtime.objects->are_busy && arguments[0].raw_type() == Type::erased && !Lumps::is_lump(arguments[0]))
        need_concrete(arguments[0]);
    return or_none(special_method(runtime, arguments[0], text_argument(arguments[1])));
}

// A call that gives the attribute, or None if `_attribute` does.
Value getter(Runtime& runtime, const Arguments& arguments) {
    const Attribute found = find_attribute(runtime, arguments[0], text_argument(arguments[1]));
    return found.is_call ? found.value : Value::none();
}

Value attribute_of(Runtime& runtime, const Arguments& arguments) {
    const Value object = arguments[0];
    const std::string_view name = text_argument(arguments[1]);
    if (!Lumps::is_lump(object)) return get_attribute(runtime, object, name);
    std::vector<Value> found;
    for (const Value card : runtime.lumps.values(object)) {
        if (!is_instance(card) || own_attribute(card, name) == nullptr) need_concrete(object);
        found.push_back(*own_attribute(card, name));
    }
    const Value lump = runtime.lumps.with_values(runtime, object, found);
    if (lump.is_unbound()) need_concrete(object);
    return lump;
}

// A call that has still to do it, or None. Without a value it deletes.
Value store(Runtime& runtime, const Arguments& arguments) {
    text_argument(arguments[1]);
    return or_none(store_attribute(runtime, arguments[0], arguments[1], arguments[3], truth(runtime, arguments[2])));
}

Value put(Runtime& runtime, const Arguments& arguments) {
    type_of(arguments[0]);
    text_argument(arguments[1]);
    put_attribute(runtime.heap, arguments[0], arguments[1], arguments[2]);
    return Value::none();
}

// A new dict of what an instance or a class holds itself.
Value members(Runtime& runtime, const Arguments& arguments) {
    const Value object = arguments[0];
    if (type_of(object) != Type::instance && !is_class(object))
        raise("TypeError", "vars() argument must have __dict__ attribute");
    return runtime.heap.compound_of(Type::dict, items_of(object).subspan(is_class(object) ? first_class_item : 0));
}

Value new_instance(Runtime& runtime, const Arguments& arguments) {
    if (type_of(arguments[0]) != Type::class_) raise("TypeError", "object.__new__(X): X is not a class of objects");
    return make_instance(runtime.heap, arguments[0]);
}

Value new_member(Runtime& runtime, const Arguments& arguments) {
    const Value member = new_instance(runtime, arguments);
    type_of(arguments[2]);
    member.as().flavour = static_cast<uint8_t>(to_index(arguments[3]));
    for (const auto& [name, place] : {std::pair("value", 2), {"name", 1}, {"_value_", 2}, {"_name_", 1}})
        put_attribute(runtime.heap, member, runtime.heap.string(name), arguments[place]);
    return member;
}

Value hash_of_key(Runtime& runtime, const Arguments& arguments) {
    return runtime.heap.integer(hash_by_methods(runtime, arguments[0]));
}

// As `is`, where one is a class that only marks a case, and so an erased value is never that.
Value is_marker(Runtime&, const Arguments& arguments) { return Value::boolean(arguments[0].same(arguments[1])); }

Value may_hold_objects(Runtime& runtime, const Arguments& arguments) {
    const Type type = arguments[0].raw_type();
    const bool is_container = type == Type::tuple || type == Type::frozenset || type == Type::view ||
                              (type >= Type::list && type <= Type::dict);
    return Value::boolean(is_container && holds_secret(runtime, arguments[0]));
}

Value refuse_from_prelude(Runtime& runtime, const Arguments& arguments) {
    refuse(str(runtime, arguments[0]), str(runtime, arguments[1]));
}

// Whether a class has the attribute, other than from `object`.
Value inherits(Runtime&, const Arguments& arguments) {
    const Value type = type_of(arguments[0]) == Type::class_ ? arguments[0] : Value::none();
    return Value::boolean(!class_attribute(type, text_argument(arguments[1])).is_unbound());
}

// Whether a class's attribute is some kind of method.
Value is_method(Runtime&, const Arguments& arguments) {
    return Value::boolean(type_of(arguments[0]) == Type::function || type_of(arguments[0]) == Type::descriptor);
}

}  // namespace

bool is_of_class(Runtime& runtime, Value value, Value type) {
    value = sample_of(runtime, value);
    const bool is_numpy_array = is_class(type) && !class_attribute(type, "_replace_items").is_unbound();
    if (is_numpy_array) require_own_type(value);
    const bool is_any = runtime.objects != nullptr && type.same(runtime.objects->root);
    if (is_any || is_instance(value)) return is_any || descends(runtime, own_class(value), type);
    // Whatever else these are, they are no objects.
    if (value.raw_type() != Type::pooled) typed(runtime, value);
    if (value.is_abstract() || is_class(type)) return false;
    return is_record(value) && descends(runtime, record_type_of(runtime, value.as<Compound>().extra), type);
}

void add_class_natives(Natives& natives) {
    using enum DescriptorFlavour;
    natives.insert(natives.end(),
                   {
                       {"builtins.type", "object, /", type_of_value},
                       {"builtins.issubclass", "cls, class_or_tuple, /", is_subclass},
                       {"builtins.callable", "obj, /", test_callable},
                       {"builtins.property", "fget=, fset=, fdel=, doc=", describe<property>},
                       {"builtins.staticmethod", "function, /", describe<staticmethod>},
                       {"builtins.classmethod", "function, /", describe<classmethod>},
                       {"functools.cached_property", "func", describe<cached_property>},
                       {"property.getter", "self, function, /", with_accessor<0>},
                       {"property.setter", "self, function, /", with_accessor<1>},
                       {"property.deleter", "self, function, /", with_accessor<2>},
                       {"builtins._NoneType", "", [](Runtime&, const Arguments&) { return Value::none(); }},
                       {"builtins._new_class", "name, number, /, *members", new_class},
                       {"builtins._with_base", "cls, base, /", with_base},
                       {"builtins._inherited", "start, object, name, /", inherited_attribute},
                       {"builtins._new_instance", "cls, /", new_instance},
                       {"builtins._new_member", "cls, name, value, flavour, /", new_member},
                       {"builtins._special", "object, name, /", special},
                       {"builtins._getter", "object, name, /", getter},
                       {"builtins._attribute", "object, name, /", attribute_of},
                       {"builtins._store", "object, name, plainly, value=, /", store},
                       {"builtins._put", "object, name, value, /", put},
                       {"builtins._members", "object, /", members},
                       {"builtins._hash", "obj, /", hash_of_key},
                       {"builtins._is_marker", "value, marker, /", is_marker},
                       {"builtins._text", "object, /",
                        [](Runtime& runtime, const Arguments& x) { return runtime.heap.string(repr(runtime, x[0])); }},
                       {"builtins._type_name", "object, /",
                        [](Runtime& runtime, const Arguments& x) { return runtime.heap.string(type_name(x[0])); }},
                       {"builtins._is_class", "value, /",
                        [](Runtime&, const Arguments& x) { return Value::boolean(type_of(x[0]) == Type::class_); }},
                       {"builtins._may_hold_objects", "value, /", may_hold_objects},
                       {"builtins._refuse", "cause, advice, /", refuse_from_prelude},
                       {"builtins._is_object", "value, /",
                        [](Runtime&, const Arguments& x) {
                            return Value::boolean(type_of(x[0]) == Type::class_ || is_instance(x[0]));
                        }},
                       {"builtins._inherits", "cls, name, /", inherits},
                       {"builtins._is_method", "value, /", is_method},
                   });
}

}  // namespace montmort::machine
