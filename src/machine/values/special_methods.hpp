#pragma once

#include <array>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "machine/values/instances.hpp"
#include "machine/values/operators.hpp"

// Which method an operator, an attribute or a built-in stands for.
//
// What is to be run is given as a call: a value that takes no arguments, or Value::unbound() if no method applies. An
// instruction runs it in a frame of its own, where it may do anything. A native, or an operator on containers, has
// `Objects::run` do it.
namespace montmort::machine {

// The functions of the prelude's file `specials`.
enum class Helper : uint8_t {
    run,
    perform,
    operate,
    negated,
    holds,
    contains,
    iterate,
    index,
    construct,
    call_attribute,
    remember,
    text_of,
    repr_of,
    formatted,
    items_of,
    count
};

// What a program that has classes adds to the Runtime.
class Objects {
public:
    virtual ~Objects() = default;

    virtual Value helper(Helper which) const = 0;
    // Runs a call to its end. It is refused if it draws, or changes what it did not make. It may leave the instruction,
    // as `need_concrete` does.
    virtual Value run(Value call) = 0;

    Value root = Value::none();  // the class `object`
    bool are_own = false;        // as Program::has_own_classes
    bool are_busy = false;       // as Program::has_busy_methods
    bool can_run = false;        // an instruction is running
    int hashing = 0;             // calls of `__hash__` that are running
    // The attributes that those have read, by class. A key whose hash changed would be lost in CPython.
    std::set<std::pair<int64_t, std::string>> hashed;
};

// `callee` with these as its first arguments.
template <class... Values>
Value with_arguments(Heap& heap, Value callee, Values... arguments) {
    ((callee = heap.compound_of(Type::method, std::array<Value, 2>{arguments, callee})), ...);
    return callee;
}

template <class... Values>
Value helper_call(Runtime& runtime, Helper helper, Values... arguments) {
    return with_arguments(runtime.heap, runtime.objects->helper(helper), arguments...);
}

template <class... Values>
Value run_helper(Runtime& runtime, Helper helper, Values... arguments) {
    return runtime.objects->run(helper_call(runtime, helper, arguments...));
}

// As `class_of`, but the cards of a lump may share a class too.
Value class_behind(const Runtime& runtime, Value value);

// Whether its methods may have a say, now that an instruction is running.
inline bool has_methods(const Runtime& runtime, Value value) {
    return runtime.objects != nullptr && runtime.objects->can_run && !class_behind(runtime, value).is_none();
}

// Whether an erased value may stand for this instance or class: no play changes it, and to skip its methods is safe.
inline bool is_fixed_object(const Runtime& runtime, Value value) {
    return has_attributes(value) && value.as().frozen && runtime.objects != nullptr && !runtime.objects->are_busy &&
           (is_class(value) ||
            (number_of_class(value) >= 0 && (own_class(value).as().flavour & has_in_place_operator) == 0));
}

// The value's method of that name, bound to it, or Value::unbound(). Those of `object` do not count.
Value special_method(Runtime& runtime, Value value, std::string_view name);

// Leaving aside an object with `__call__`.
bool is_callable(Value value);
Value record_type_of(Runtime& runtime, Value shape);

Value unary_call(Runtime& runtime, UnaryOp op, Value a);
Value binary_call(Runtime& runtime, BinaryOp op, Value a, Value b, bool in_place);
Value comparison_call(Runtime& runtime, CompareOp op, Value a, Value b);
// It gives a bool.
Value truth_call(Runtime& runtime, Value value);

// Whether two records, or their types, are of one type.
bool is_same_shape(Runtime& runtime, Value a, Value b);

struct Attribute {
    Value value = Value::unbound();
    bool is_call = false;  // which gives the attribute

    bool exists() const { return !value.is_unbound(); }
};

// What a value's class, or an instance or a class itself, says that its attribute is.
Attribute find_attribute(Runtime& runtime, Value object, std::string_view name);
// What `found`, in one of the classes of `object`, is as an attribute of that.
Attribute bind_attribute(Runtime& runtime, Value found, Value object, std::string_view name);
inline Value value_of(Runtime& runtime, Attribute attribute) {
    return attribute.is_call ? runtime.objects->run(attribute.value) : attribute.value;
}

// `object.name = value`, or with Value::unbound() `del object.name`. It gives a call if a method must do that.
// If `plainly`, it does as `object.__setattr__` does.
Value store_attribute(Runtime& runtime, Value object, Value name, Value value, bool plainly = false);

}  // namespace montmort::machine
