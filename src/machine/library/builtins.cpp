// The built-in functions over iterables. Each does a plain container at once, and leaves the rest to the prelude.
#include <fmt/core.h>

#include <algorithm>

#include "base/wording.hpp"
#include "machine/library/container_natives.hpp"
#include "machine/values/failure.hpp"
#include "machine/values/iteration.hpp"
#include "machine/values/operators.hpp"
#include "machine/values/pools/pooled.hpp"
#include "machine/values/pools/pools.hpp"
#include "machine/values/pools/ranking.hpp"
#include "machine/values/shuffling.hpp"
#include "machine/values/sort.hpp"
#include "machine/values/sorts.hpp"
#include "machine/values/special_methods.hpp"
#include "machine/values/symbols.hpp"
#include "machine/values/text.hpp"
#include "machine/values/tracer.hpp"

namespace montmort::machine {
namespace {

Value len(Runtime& runtime, const Arguments& arguments) { return length_of(runtime, arguments[0]); }

Value iter(Runtime& runtime, const Arguments& arguments) {
    return arguments.has(1) ? Value::fallback() : iterate(runtime, arguments[0]);
}

Value reversed(Runtime& runtime, const Arguments& arguments) { return iterate_backwards(runtime, arguments[0]); }

Value next(Runtime& runtime, const Arguments& arguments) {
    if (type_of(arguments[0]) == Type::generator) return Value::fallback();
    if (type_of(arguments[0]) != Type::iterator)
        raise("TypeError", fmt::format("'{}' object is not an iterator", type_name(arguments[0])));
    if (const Value item = advance_openly(runtime, arguments[0]); !item.is_unbound()) return item;
    if (!arguments.has(1)) raise("StopIteration", "");
    return arguments[1];
}

// `any` looks for a true item, and `all` for a false one.
template <bool sought>
Value search_truth(Runtime& runtime, const Arguments& arguments) {
    if (is_consumable(arguments[0]) || holds_pooled(runtime, arguments[0])) return Value::fallback();
    const bool absent =
        every_element(runtime, arguments[0], [&](Value item) { return truth(runtime, item) != sought; });
    return Value::boolean(absent != sought);
}

Value sum(Runtime& runtime, const Arguments& arguments) {
    Value total = arguments.has(1) ? arguments[1] : Value::small(0);
    if (!total.is_abstract() && type_of(total) == Type::string)
        raise("TypeError", "sum() can't sum strings [use ''.join(seq) instead]");
    check_given_bools(runtime, "+", total, total);
    if (is_consumable(arguments[0])) return Value::fallback();
    const Value terms = in_any_order(runtime, arguments[0], Use::adding);
    if (terms.is_signal()) return terms;
    every_element(runtime, summands_of(runtime, terms), [&](Value item) {
        total = binary(runtime, BinaryOp::add, total, item);
        return true;
    });
    return total;
}

// min if `beats` is less, and max if it is greater.
template <CompareOp beats>
Value extreme(Runtime& runtime, const Arguments& arguments) {
    constexpr std::string_view name = beats == CompareOp::less ? "min" : "max";
    constexpr size_t few_arguments = 4;  // dice among more are worth a pool
    const auto given = arguments.rest;
    if (given.empty()) raise("TypeError", fmt::format("{} expected at least 1 argument, got 0", name));
    if (given.size() > 1 && arguments.has(1))
        raise("TypeError", fmt::format("Cannot specify a default for {}() with multiple positional arguments", name));
    const Value rivals = given.size() == 1 ? to_rank(runtime, given[0], arguments[0]) : Value::none();
    if (rivals.is_signal()) return rivals;
    if (is_given(arguments[0])) return Value::fallback();
    Value best = Value::unbound();
    const auto consider = [&](Value item) {
        if (runtime.host != nullptr && !best.is_unbound() && (is_formula(best) || is_formula(item)))
            best = tracer_of(runtime)->extreme(runtime, beats == CompareOp::greater, best, item);
        else if (best.is_unbound() || compare(runtime, beats, item, best))
            best = item;
        return true;
    };
    if (given.size() == 1)
        every_element(runtime, contenders(runtime, rivals, beats == CompareOp::greater), consider);
    else if (given.size() > few_arguments)
        every_element(runtime,
                      contenders(runtime, runtime.heap.compound_of(Type::tuple, given), beats == CompareOp::greater),
                      consider);
    else
        std::ranges::for_each(given, consider);
    if (!best.is_unbound()) return best;
    if (!arguments.has(1)) raise("ValueError", fmt::format("{}() arg is an empty sequence", name));
    return arguments[1];
}

Value sorted(Runtime& runtime, const Arguments& arguments) {
    const Value rivals = to_rank(runtime, arguments[0], arguments[1]);
    if (rivals.is_signal()) return rivals;
    const auto items = elements(runtime, rivals);
    return sorted_by(runtime, items, items, arguments.has(2) && truth(runtime, arguments[2]));
}

Value sorted_by_keys(Runtime& runtime, const Arguments& arguments) {
    return sorted_by(runtime, elements(runtime, arguments[0]), elements(runtime, arguments[1]),
                     truth(runtime, arguments[2]));
}

Value insert_in_order(Runtime& runtime, const Arguments& arguments) {
    if (type_of(arguments[0]) != Type::list) return Value::boolean(false);
    if (is_pooled(arguments[1]) && begins_a_gathering(runtime, arguments[1]).is_signal()) return Value::suspend();
    return Value::boolean(insert_sorted(runtime, arguments[0], arguments[1], truth(runtime, arguments[2])));
}

// Enclosures are gathered too, since the native `min` and `max` need not compare them.
Value test_undrawn(Runtime& runtime, const Arguments& arguments) {
    return tracer_of(runtime) != nullptr ? Value::boolean(true) : begins_a_gathering(runtime, arguments[0]);
}

// The prelude's check of an argument that must be an integer.
Value as_integer(Runtime& runtime, const Arguments& arguments) {
    return arguments[0].is_small() ? arguments[0] : runtime.heap.number(to_integer(arguments[0]));
}

Value print(Runtime&, const Arguments&) { return Value::none(); }

// In order of strength: a tuple of types has the strongest answer of its members.
enum class Membership { no, not_kept, yes };

Membership of_named_type(Value value, std::string_view name) {
    const Type type = type_of(value);
    const auto answer = [](bool is_member) { return is_member ? Membership::yes : Membership::no; };
    if (name == "float" || name == "Fraction") {
        if (type == Type::integer) return Membership::not_kept;
        return answer(type == Type::fraction || (name == "float" && (type == Type::real || type == Type::infinity)));
    }
    if (name == "int") return answer(type == Type::integer || type == Type::boolean);
    if (name == "type") return answer(type == Type::class_ || type == Type::record_type);
    if (name == "_NoneType") return answer(type == Type::none);
    if (name == "tuple") return answer(type == Type::tuple);
    if (name != "bool" && name != "str" && name != "range") require_own_type(value);
    if (name == "dict") return answer(type == Type::dict);
    for (const auto* known : {"bool", "str", "list", "set", "frozenset", "range", "deque", "Counter", "defaultdict"})
        if (name == known) return answer(name == method_owner(value));
    raise("TypeError", "isinstance() arg 2 must be a type, a tuple of types, or a union");
}

Membership membership(Runtime& runtime, Value value, Value types, int depth) {
    runtime.tick();
    switch (type_of(types)) {
    case Type::native: return of_named_type(plain_value(value), native_short_name(types));
    case Type::record_type:
    case Type::class_: return is_of_class(runtime, value, types) ? Membership::yes : Membership::no;
    case Type::tuple: {
        if (depth >= max_nesting) exceed("a tuple of types is nested more than " + with_commas(max_nesting) + " deep");
        Membership best = Membership::no;
        for (const Value type : items_of(types))
            if (best != Membership::yes) best = std::max(best, membership(runtime, value, type, depth + 1));
        return best;
    }
    default: return of_named_type(value, "");
    }
}

Value isinstance(Runtime& runtime, const Arguments& arguments) {
    const Membership answer = membership(runtime, arguments[0], arguments[1], 0);
    if (answer == Membership::not_kept)
        refuse("numbers are exact, so whether a whole number is a float or a Fraction is not kept",
               "test `isinstance(x, (int, float))` for a number, or `x != int(x)` for one that is not whole");
    return Value::boolean(answer == Membership::yes);
}

}  // namespace

Value to_rank(Runtime& runtime, Value iterable, Value key) {
    if (is_consumable(iterable)) return Value::fallback();
    const Value rivals = in_any_order(runtime, iterable, is_given(key) ? Use::keying : Use::ranking);
    return is_given(key) ? Value::fallback() : rivals;
}

void add_builtin_natives(Natives& natives) {
    natives.insert(natives.end(),
                   {
                       {"builtins.len", "obj, /", len, Trait::pure},
                       {"builtins.iter", "object, sentinel=, /", iter},
                       {"builtins.reversed", "sequence, /", reversed},
                       {"builtins.next", "iterator, default=, /", next},
                       {"builtins.any", "iterable, /", search_truth<true>},
                       {"builtins.all", "iterable, /", search_truth<false>},
                       {"builtins.sum", "iterable, /, start=", sum, Trait::pure},
                       {"builtins.min", "*args, key=, default=", extreme<CompareOp::less>, Trait::selects},
                       {"builtins.max", "*args, key=, default=", extreme<CompareOp::greater>, Trait::selects},
                       {"builtins.sorted", "iterable, /, *, key=, reverse=", sorted},
                       {"builtins.isinstance", "obj, class_or_tuple, /", isinstance},
                       {"builtins.print", "*args, sep=, end=, file=, flush=", print},
                       {"builtins._sorted_by", "items, keys, reverse, /", sorted_by_keys},
                       {"builtins._insert_sorted", "items, item, reverse, /", insert_in_order},
                       {"builtins._is_undrawn", "x, /", test_undrawn},
                       {"builtins._integer", "x, /", as_integer},
                   });
}

}  // namespace montmort::machine
