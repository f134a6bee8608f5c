// What a script with a cut loop asks of its totals.
#include "machine/library/machine_natives.hpp"
#include "machine/trials/arguments.hpp"
#include "machine/values/failure.hpp"
#include "machine/values/instances.hpp"
#include "machine/values/operators.hpp"
#include "machine/values/outcome.hpp"
#include "machine/values/output.hpp"
#include "machine/values/tally.hpp"
#include "machine/values/text.hpp"
#include "machine/values/totals.hpp"

namespace montmort::machine {
namespace {

Value open_count(Runtime& runtime, const Arguments& arguments) {
    return runtime.totals->make(
        {.kind = Total::Kind::count, .name = string_in(arguments[0]), .extent = {1, 1}, .degree = 1});
}

Value test_open_count(Runtime& runtime, const Arguments& arguments) {
    if (arguments[0].raw_type() == Type::erased) need_concrete(arguments[0]);
    return Value::boolean(is_total(arguments[0]) && (*runtime.totals)[arguments[0]].kind == Total::Kind::count);
}

Value as_count(Runtime& runtime, const Arguments& arguments) {
    if (is_exact(arguments[0].raw_type())) runtime.totals->note_count(to_rational(arguments[0]), false);
    return arguments[0];
}

// A ratio is taken to have a denominator, so a test that guards one is as sound as the ratio.
Value as_ratio(Runtime& runtime, const Arguments& arguments) {
    if (arguments[0].raw_type() == Type::erased) need_concrete(arguments[0]);
    if (!is_total(arguments[0]) || (*runtime.totals)[arguments[0]].kind != Total::Kind::linear) return arguments[0];
    Total ratio = (*runtime.totals)[arguments[0]];
    ratio.kind = Total::Kind::ratio;
    return runtime.totals->make(std::move(ratio));
}

// A number that compares with `threshold` as `value` does. A pass compares its total once, as a question does, so a cap
// on that total will not be outgrown.
Value capped(Runtime& runtime, const Arguments& arguments) {
    const Value value = arguments[0];
    if (value.raw_type() != Type::erased && value.raw_type() != Type::tally) return value;
    if (Lumps::is_origin(origin_of(runtime, value)) || is_total(arguments[1]) || !is_exact(type_of(arguments[1])))
        return value;
    if (arguments.has(2) && !truth(runtime, items_of(looked_at(arguments[2]))[0])) return value;
    const Value gap = binary(runtime, BinaryOp::subtract, typed(runtime, value), arguments[1]);
    return binary(runtime, BinaryOp::add, arguments[1], Value::small(tally_sign(runtime, gap)));
}

Value is_same_total(Runtime&, const Arguments& arguments) { return Value::boolean(arguments[0].same(arguments[1])); }

Value is_stale(Runtime& runtime, const Arguments& arguments) {
    return Value::boolean(is_total(arguments[0]) && (*runtime.totals)[arguments[0]].kind < Total::Kind::unmeasured);
}

// Of an attribute that is only asked to exist. One that a pass creates is given a marker from the start.
Value require_fresh(Runtime& runtime, const Arguments& arguments) {
    if (runtime.totals == nullptr) return Value::none();
    const bool is_hidden =
        arguments[0].raw_type() == Type::erased && !is_output_origin(static_cast<Variable>(arguments[0].payload()));
    if (is_hidden || truth(runtime, is_stale(runtime, arguments))) need_concrete(arguments[0]);
    return Value::none();
}

Value key_order(Runtime& runtime, const Arguments&) {
    constexpr std::array names{"sorted", "reversed", "rotated"};
    runtime.totals->cuts.usage->order = true;
    return runtime.heap.string(names.at(static_cast<size_t>(runtime.totals->cuts.variation.order)));
}

// Of a key with this count. Five is the usual least for a cell that can be relied on.
Value is_rare(Runtime& runtime, const Arguments& arguments) {
    constexpr int64_t few = 5;
    // Every pass adds the same. If that is nothing, some may not touch the key at all.
    if (!is_total(arguments[0])) return Value::boolean(arguments[0].same(Value::small(0)));
    const Total& total = (*runtime.totals)[arguments[0]];
    if (!total.is_number()) need_concrete(arguments[0]);
    const auto& [low, high] = total.extent;
    return Value::boolean(total.degree == 0 && low && high && *low > -few && *high < few);
}

Value rare_keys(Runtime& runtime, const Arguments&) {
    constexpr std::array names{"counted", "at zero", "absent"};
    runtime.totals->cuts.usage->rare_keys = true;
    return runtime.heap.string(names.at(static_cast<size_t>(runtime.totals->cuts.variation.rare)));
}

Value key_probe(Runtime& runtime, const Arguments&) {
    constexpr std::array names{"", "low end", "high end", "unequal"};
    return runtime.heap.string(names.at(static_cast<size_t>(runtime.totals->cuts.variation.probe)));
}

Value need_total(Runtime&, const Arguments& arguments) { need_concrete(arguments[0]); }

Value settled(Runtime& runtime, const Arguments& arguments) {
    Value scored = arguments[0];
    if (const Type type = scored.raw_type(); (type == Type::tuple || type == Type::dict) && !items_of(scored).empty())
        scored = items_of(scored)[type == Type::dict ? 1 : 0];
    if (scored.raw_type() == Type::erased) typed(runtime, scored);
    return is_total(scored) ? runtime.totals->settle(runtime, scored) : arguments[0];
}

// It asks as little as it can, since what it looks at becomes state.
Value test_number(Runtime& runtime, const Arguments& arguments) {
    const Value value = arguments[0];
    if (value.raw_type() == Type::erased && is_output_origin(static_cast<Variable>(value.payload())))
        return Value::boolean(false);
    return Value::boolean(is_total(value) || value.raw_type() == Type::boolean ||
                          is_plain_number(typed(runtime, value)));
}

Value number_key(Runtime& runtime, const Arguments& arguments) {
    if (!is_total(arguments[0])) return runtime.heap.string(repr(runtime, arguments[0]));
    const Total& total = (*runtime.totals)[arguments[0]];
    if (total.kind != Total::Kind::ratio) need_concrete(arguments[0]);
    return runtime.heap.string(total.text());
}

Value test_enum_member(Runtime&, const Arguments& arguments) {
    return Value::boolean(is_enum_member(looked_at(arguments[0])));
}

Value refuse_exit(Runtime&, const Arguments&) {
    refuse("`exit` is supported only at the top level of a script", "`return` from the function instead");
}

}  // namespace

void add_total_natives(Natives& natives) {
    natives.insert(natives.end(), {
                                      {"builtins._open_count", "name", open_count},
                                      {"builtins._is_open_count", "value", test_open_count},
                                      {"builtins._as_count", "divisor", as_count},
                                      {"builtins._as_ratio", "guard", as_ratio},
                                      {"builtins._capped", "value, threshold, ledger=", capped},
                                      {"builtins._is_same_total", "a, b", is_same_total},
                                      {"builtins._is_stale", "value", is_stale},
                                      {"builtins._require_fresh", "value", require_fresh},
                                      {"builtins._key_order", "", key_order},
                                      {"builtins._is_rare", "count", is_rare},
                                      {"builtins._rare_keys", "", rare_keys},
                                      {"builtins._key_probe", "", key_probe},
                                      {"builtins._need", "total", need_total},
                                      {"builtins._settled", "value", settled},
                                      {"builtins._is_number", "value", test_number},
                                      {"builtins._number_key", "number", number_key},
                                      {"builtins._is_enum_member", "value", test_enum_member},
                                      {"builtins._exit_refused", "", refuse_exit},
                                  });
}

}  // namespace montmort::machine
