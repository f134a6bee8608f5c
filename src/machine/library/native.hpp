#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "machine/values/runtime.hpp"

namespace montmort::machine {

// A native's arguments, already matched to its signature. Any may be abstract.
struct Arguments {
    const Value* named;           // in the signature's order; Value::unbound() where an optional one was not given
    std::span<const Value> rest;  // for *args
    Value keywords;               // for **kwargs: a new dict, or Value::unbound() if there are none

    Value operator[](size_t i) const { return named[i]; }
    bool has(size_t i) const { return !named[i].is_unbound(); }
};

// Whether an optional argument was given as something other than None.
inline bool is_given(Value argument) { return !argument.is_unbound() && type_of(argument) != Type::none; }

inline Value or_none(Value argument) { return argument.is_unbound() ? Value::none() : argument; }

enum class Trait : uint8_t {
    none,
    constant,  // not a function to the model, as math.pi
    // It changes nothing, and returns a number, a string or a new tuple. So on forgotten arguments it need not run.
    pure,
    selects,  // as `pure`, but only with two or more positional arguments, one of which it returns: min, max
    floors,   // `pure`, and constant between whole numbers: int, floor, ceil, trunc
};

// A built-in written in C++. It cannot call back into the model or run a generator: to have that done it returns
// Value::fallback(), before changing anything. The prelude's function of the same name, or `methods.NAME` for a method,
// is then called with the same arguments.
struct Native {
    // "builtins.len" or "math.gcd"; "builtins._x" is hidden from models.
    // A method goes by its type, as "list.append", and has the receiver as its first parameter. A Counter or
    // defaultdict falls back on the methods of "dict", a bool on "int", and a namedtuple has those of "record", then
    // "tuple". "Type.name" is also what `Type.name` means to a model, as in `dict.fromkeys` or `key=str.lower`.
    std::string_view name;
    // As in Python, without the defaults' values: "iterable, /, start=", "*args, key=, default=", "self, **kwargs".
    std::string_view signature;
    Value (*function)(Runtime&, const Arguments&);
    Trait trait = Trait::none;
    bool is_static = false;  // a method that takes no receiver, as dict.fromkeys
};

using Natives = std::vector<Native>;

// Every native. A Value of Type::native has an index into this as its payload.
const Natives& natives();

// Value::unbound() if there is none.
Value find_native(std::string_view name);

// The native for `receiver.name(...)`, or Value::unbound(). It depends only on the receiver's type and flavour, and on
// whether a tuple is a record.
Value find_method(Value receiver, std::string_view name);

// object.name: a record's field, an attribute such as `numerator` or `other`, a bound method, or an attribute of a
// type. AttributeError, with a suggestion, if there is none.
Value get_attribute(Runtime& runtime, Value object, std::string_view name);

// Calls a Type::record_type. `keywords` is a dict or Value::unbound().
Value make_record(Runtime& runtime, Value record_type, std::span<const Value> positional, Value keywords);

}  // namespace montmort::machine
