#include <fmt/core.h>

#include <array>

#include "base/wording.hpp"
#include "compile/python_names.hpp"
#include "machine/library/container_natives.hpp"
#include "machine/values/dict.hpp"
#include "machine/values/failure.hpp"
#include "machine/values/knowledge.hpp"
#include "machine/values/numbers.hpp"
#include "machine/values/special_methods.hpp"
#include "machine/values/text.hpp"

namespace montmort::machine {
namespace {

struct Property {
    std::string_view owners;  // as `method_owner` names them, each between spaces
    std::string_view name;
    Value (*read)(Runtime&, Value);

    bool belongs_to(std::string_view owner) const {
        const size_t at = owners.find(owner);
        return !owner.empty() && at != std::string_view::npos && owners[at - 1] == ' ' &&
               owners[at + owner.size()] == ' ';
    }
};

exact::Rational as_fraction(Value number) {
    if (type_of(number) == Type::real || type_of(number) == Type::infinity)
        raise("AttributeError", "'float' object has no numerator or denominator");
    return to_rational(number);
}

Value field_defaults(Runtime& runtime, Value record) {
    const RecordShape shape(record);
    const auto defaults = items_of(shape.defaults()), fields = items_of(shape.fields()).last(defaults.size());
    const Value dict = make_dict(runtime);
    for (size_t i = 0; i < fields.size(); ++i) dict_store(runtime, dict, fields[i], defaults[i]);
    return dict;
}

Value other_player(Runtime&, Value player) { return Value::immediate(Type::player, player.payload() ^ 1); }

Value extra_of(Runtime&, Value compound) { return compound.as<Compound>().extra; }

template <size_t place>
Value part_of(Runtime&, Value compound) {
    return items_of(compound)[place];
}

constexpr std::string_view numbers = " bool int float ", records = " record record_type ";

constexpr auto properties = std::to_array<Property>({
    {" player ", "other", other_player},
    {numbers, "numerator", [](Runtime& runtime, Value x) { return runtime.heap.number(as_fraction(x).numerator()); }},
    {numbers, "denominator",
     [](Runtime& runtime, Value x) { return runtime.heap.number(as_fraction(x).denominator()); }},
    {numbers, "real", [](Runtime& runtime, Value x) { return number_unary(runtime, UnaryOp::plus, x); }},
    {numbers, "imag", [](Runtime&, Value) { return Value::small(0); }},
    {" range ", "start", part_of<0>},
    {" range ", "stop", part_of<1>},
    {" range ", "step", part_of<2>},
    {" deque ", "maxlen", extra_of},
    {" defaultdict ", "default_factory", extra_of},
    {" property ", "fget", part_of<0>},
    {" property ", "fset", part_of<1>},
    {records, "_fields", [](Runtime&, Value record) { return RecordShape(record).fields(); }},
    {records, "_field_defaults", field_defaults},
});

[[noreturn]] void raise_no_attribute(Value object, std::string_view owner, std::string_view name) {
    const Type type = type_of(object);
    if (name.starts_with("__") && name.ends_with("__") &&
        (!has_attributes(object) ||
         compile::is_among(
             name, "__dict__ __doc__ __module__ __bases__ __mro__ __class__ __subclasses__ __annotations__ __new__")))
        refuse(fmt::format("the special attribute `{}` is not supported", name),
               "use the operator or built-in that it stands for");
    if (type == Type::generator && (name == "send" || name == "throw" || name == "close"))
        refuse(fmt::format("a generator's `{}` is not supported", name), "read it with `next` or a `for` loop");
    const std::string_view lacking = type == Type::string ? "encode"
                                     : type == Type::view ? "mapping"
                                     : is_number(type)    ? "from_bytes from_decimal from_float fromhex hex to_bytes"
                                                          : "";
    if (!name.empty() && compile::is_among(name, lacking))
        refuse(fmt::format("`{}` of a '{}' is not supported", name, type_name(object)), "work with the value itself");
    std::vector<std::string> known = member_names(owner);
    std::erase(known, name);
    for (const Property& property : properties)
        if (property.belongs_to(owner)) known.emplace_back(property.name);
    if (is_record(object))
        for (const Value field : items_of(RecordShape(object).fields())) known.emplace_back(text_of(field));
    for (Value holder = object; has_attributes(holder); holder = holder.as<Compound>().extra)
        for (size_t i = is_class(holder) ? first_class_item : 0; i < items_of(holder).size(); i += 2)
            known.emplace_back(attribute_name(holder, i));
    if (is_class(object))
        raise("AttributeError", fmt::format("type object '{}' has no attribute '{}'", name_of_class(object), name),
              did_you_mean(name, known));
    raise("AttributeError",
          fmt::format("'{}' object has no attribute '{}'",
                      type == Type::native ? std::string(owner) : type_name(object), name),
          did_you_mean(name, known));
}

}  // namespace

Value get_attribute(Runtime& runtime, Value object, std::string_view name) {
    if (const Attribute found = find_attribute(runtime, object, name); found.exists()) return value_of(runtime, found);
    if (name == "__name__" && (type_of(object) == Type::record_type || type_of(object) == Type::native))
        return object.is_object() ? RecordShape(object).name() : runtime.heap.string(native_short_name(object));
    if (is_record(object)) {
        const size_t place = RecordShape(object).place_of_field(name);
        if (place < items_of(object).size()) return revealed(runtime, items_of(object)[place]);
    }
    const bool is_type = type_of(object) == Type::native;
    const std::string_view owner = is_type ? native_short_name(object) : method_owner(object);
    for (const Property& property : properties)
        if (property.name == name && !is_type && property.belongs_to(owner)) return property.read(runtime, object);
    // The functions `random.random` and `copy.copy` have their modules' names, but not their members.
    const bool has_members = !is_type || !natives()[object.payload()].name.starts_with(owner);
    const Value native = has_members ? find_member(owner, name) : Value::unbound();
    if (native.is_unbound()) raise_no_attribute(object, owner, name);
    if (is_type || natives()[native.payload()].is_static) return native;
    return runtime.heap.compound_of(Type::method, std::array{object, native});
}

}  // namespace montmort::machine
