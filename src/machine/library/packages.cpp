// What the prelude's numpy, and output calls, are built from. None of these draws what it can leave undrawn.
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "machine/library/machine_natives.hpp"
#include "machine/values/deferred.hpp"
#include "machine/values/failure.hpp"
#include "machine/values/instances.hpp"
#include "machine/values/iteration.hpp"
#include "machine/values/outcome.hpp"
#include "machine/values/output.hpp"
#include "machine/values/pools/pools.hpp"
#include "machine/values/sequence.hpp"
#include "machine/values/sorts.hpp"
#include "machine/values/symbols.hpp"
#include "machine/values/tally.hpp"
#include "machine/values/totals.hpp"
#include "machine/values/urn.hpp"

namespace montmort::machine {
namespace {

Value unknown_value(Runtime& runtime, const Arguments& arguments) {
    return make_output(runtime.reductions.running_site(), static_cast<Unknown>(to_index(arguments[0])));
}

Value only_simulated(Runtime& runtime, const Arguments& arguments) {
    if (!runtime.simulating) refuse_inexact(text_of(arguments[0]));
    return Value::none();
}

// What is undrawn and may be of several sorts is drawn, unless all are numbers, for which `n` will do.
char settled_sort(Runtime& runtime, Value value) {
    if (is_total(value)) typed(runtime, value);
    std::set<char> letters;
    add_sorts(runtime, value, letters);
    if (letters.size() > 1 && letters != std::set{'f', 'n'}) need_concrete(value);
    return *letters.rbegin();
}

Value sorts_of(Runtime& runtime, std::span<const Value> values) {
    std::set<char> letters;
    for (size_t i = 0; i < values.size(); ++i)
        if (i == 0 || !values[i].is_unread() || !values[i - 1].is_unread() ||
            !urn_of(values[i]).same(urn_of(values[i - 1])))
            letters.insert(settled_sort(runtime, values[i]));
    return runtime.heap.string(std::string(letters.begin(), letters.end()));
}

std::span<const Value> in_some_order(Runtime& runtime, Value sequence) {
    return sequence.is_bag() ? items_of(sequence) : elements(runtime, sequence);
}

Value sort_of(Runtime& runtime, const Arguments& arguments) { return sorts_of(runtime, {arguments.named, 1}); }

// Of an instance's class. The prelude's instances are never erased.
Value has_member(Runtime& runtime, const Arguments& arguments) {
    const Value x = arguments[0];
    if ((x.is_unread() || Lumps::is_lump(x)) && may_be_of_sort(runtime, x, "S")) need_concrete(x);
    return Value::boolean(is_instance(x) && !class_attribute(own_class(x), text_of(arguments[1])).is_unbound());
}

Value check_two_bools(Runtime& runtime, const Arguments& arguments) {
    check_bools(runtime, text_of(arguments[0]), arguments[1], arguments[2]);
    return Value::none();
}

Value check_list_and_number(Runtime& runtime, const Arguments& arguments) {
    if (is_instance(arguments[1]) || !may_be_of_sort(runtime, arguments[1], "S") ||
        !may_be_of_sort(runtime, arguments[2], "bfn"))
        return Value::none();
    refuse(
        fmt::format("this number may be numpy's, and `{}` would then compare it with each item", text_of(arguments[0])),
        "make the list an array with `numpy.array`, or the number Python's with `int(...)`");
}

Value sorts_among(Runtime& runtime, const Arguments& arguments) {
    return sorts_of(runtime, in_some_order(runtime, arguments[0]));
}

// The number, less any whole multiples of undrawn dice.
Value without_whole_dice(Value number) {
    if (is_pooled(number) && number.as<Pooled>().showing != Showing::word) return number.as<Pooled>().offset;
    if (number.raw_type() != Type::deferred) return number;
    const Deferred deferred(number);
    return deferred.is_discrete() && is_whole(deferred.scale.raw_type()) ? deferred.offset : number;
}

// Nothing says whether a tally is whole, but it is if it differs by a whole number from one that is.
Value is_surely_whole(Runtime& runtime, const Arguments& arguments) {
    if (is_total(arguments[0])) {
        const Total& total = (*runtime.totals)[arguments[0]];
        return Value::boolean(total.kind == Total::Kind::summing && !total.has_fraction);
    }
    Value number = without_whole_dice(arguments[0]);
    if (is_formula(number))
        return Value::boolean(runtime.symbols->are_counters && runtime.symbols->formula_of(number).denominator() == 1);
    const Value known = arguments.has(1) ? without_whole_dice(arguments[1]) : Value::none();
    if (number.raw_type() == Type::tally && known.raw_type() == Type::tally)
        number = tally_add(runtime, BinaryOp::subtract, number, known);
    return Value::boolean(is_whole(number.raw_type()));
}

// The two ends of a continuous draw that is still uniform between them, or None.
Value ends_of(Runtime& runtime, const Arguments& arguments) {
    if (arguments[0].raw_type() != Type::deferred || Deferred(arguments[0]).is_discrete()) return Value::none();
    const Deferred draw(arguments[0]);
    return make_pair(runtime, deferred_at(runtime, draw, draw.low()), deferred_at(runtime, draw, draw.high()));
}

Value within_int64(Runtime& runtime, const Arguments& arguments) {
    const exact::Integer limit = exact::Integer(1) << 63;
    for (const Value item : in_some_order(runtime, arguments[0]))
        if (item.is_object() && item.raw_type() == Type::integer &&
            (to_integer(item) >= limit || to_integer(item) < -limit))
            refuse(number_in_brief(item) + " does not fit numpy's integers of 64 bits, which would wrap round",
                   "use Python's own integers in a list, or an array with `dtype=float`");
    return arguments[0];
}

}  // namespace

void add_package_natives(Natives& natives) {
    natives.insert(natives.end(), {
                                      {"builtins._unknown", "reason, /", unknown_value},
                                      {"builtins._has_member", "x, name, /", has_member},
                                      {"builtins._check_bools", "symbol, a, b, /", check_two_bools},
                                      {"builtins._check_list_and_number", "symbol, a, b, /", check_list_and_number},
                                      {"builtins._only_simulated", "why, /", only_simulated},
                                      {"builtins._sort_of", "x, /", sort_of},
                                      {"builtins._sorts_among", "items, /", sorts_among},
                                      {"builtins._is_surely_whole", "x, whole=, /", is_surely_whole},
                                      {"builtins._ends_of", "x, /", ends_of},
                                      {"builtins._within_int64", "items, /", within_int64},
                                  });
}

}  // namespace montmort::machine
