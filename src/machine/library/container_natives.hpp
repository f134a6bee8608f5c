#pragma once

#include "machine/library/native.hpp"

namespace montmort::machine {

// The built-in functions over iterables, and `isinstance`.
void add_builtin_natives(Natives& natives);
// What the compiler calls for syntax that has no instruction.
void add_syntax_natives(Natives& natives);

// Each adds some types' constructors and methods.
void add_list_natives(Natives& natives);  // with tuple, deque and range
void add_set_natives(Natives& natives);
void add_dict_natives(Natives& natives);
void add_record_natives(Natives& natives);
void add_class_natives(Natives& natives);

void add_copy_natives(Natives& natives);
void add_heapq_natives(Natives& natives);
void add_itertools_natives(Natives& natives);
void add_player_natives(Natives& natives);

// For a name that must be a native, though the prelude does all its work.
inline Value leave_to_prelude(Runtime&, const Arguments&) { return Value::fallback(); }

// What `min`, `max` or a sort may go through, as from `in_any_order`. With a key, or for an iterator, it is
// Value::fallback().
Value to_rank(Runtime& runtime, Value iterable, Value key);

inline bool is_record(Value value) { return type_of(value) == Type::tuple && !value.as<Compound>().extra.is_none(); }

// The parts of the shape that a record and its type share. After those three, a namedtuple's has a token that
// tells it from others of its name. If a class statement made it, the class and its base's shape follow.
struct RecordShape {
    explicit RecordShape(Value record_or_type) : parts_(items_of(record_or_type.as<Compound>().extra)) {}

    Value name() const { return parts_[0]; }
    Value fields() const { return parts_[1]; }
    Value defaults() const { return parts_[2]; }

    // The number of fields, if none has that name.
    size_t place_of_field(std::string_view field) const;

private:
    std::span<const Value> parts_;
};

// The name of the type that a native makes, if it is one: "list" for "builtins.list".
std::string_view native_short_name(Value native);

// The native "owner.name", or Value::unbound(). A type has the methods of the type that it extends.
Value find_member(std::string_view owner, std::string_view name);
// The names that `find_member` finds.
std::vector<std::string> member_names(std::string_view owner);
// The type whose methods a value has: "list", "Counter", "record". Empty if it has none.
std::string_view method_owner(Value value);
// `isinstance`, for a class or a record's type.
bool is_of_class(Runtime& runtime, Value value, Value type);

}  // namespace montmort::machine
