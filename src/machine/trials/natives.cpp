// What the prelude's `trials` is built from.
#define XXH_INLINE_ALL
#include <fmt/core.h>
#include <xxhash.h>

#include <sstream>

#include "machine/library/machine_natives.hpp"
#include "machine/trials/snapshot.hpp"
#include "machine/values/failure.hpp"
#include "machine/values/instances.hpp"
#include "machine/values/multiset.hpp"
#include "machine/values/operators.hpp"
#include "machine/values/outcome.hpp"
#include "machine/values/output.hpp"
#include "machine/values/tally.hpp"
#include "machine/values/text.hpp"

namespace montmort::machine {
namespace {

using Goal = compile::Cuts::Goal;

std::string string_in(Value value) {
    type_of(value);
    return std::string(text_of(value));
}

Value looked_at(Value value) {
    type_of(value);
    return value;
}

// From the prelude's tuple (loop, start, lineage, stores, ...), where `stores` is as "0:2 1:".
Goal goal_of(Goal::Kind kind, Value source) {
    const std::span<Value> parts = items_of(looked_at(source));
    Goal goal{.kind = kind,
              .loop = static_cast<size_t>(to_index(parts[0])),
              .start = string_in(parts[1]),
              .lineage = string_in(parts[2])};
    std::istringstream stores(string_in(parts[3]));
    for (std::string store; stores >> store;)
        goal.stores.emplace_back(std::stoul(store), store.substr(store.find(':') + 1));
    return goal;
}

Snapshot& snapshot_of(Runtime& runtime, Value start) { return *runtime.totals->snapshots.at(string_in(start)); }

Value open_count(Runtime& runtime, const Arguments& arguments) {
    return runtime.totals->make(
        {.kind = Total::Kind::count, .name = string_in(arguments[0]), .extent = {1, 1}, .degree = 1});
}

Value test_open_count(Runtime& runtime, const Arguments& arguments) {
    if (arguments[0].raw_type() == Type::erased) need_concrete(arguments[0]);
    return Value::boolean(is_total(arguments[0]) && (*runtime.totals)[arguments[0]].kind == Total::Kind::count);
}

Value is_long(Runtime& runtime, const Arguments& arguments) {
    const bool is_named = runtime.totals->cuts.script->loops[to_index(arguments[0])].is_named;
    return Value::boolean(to_index(arguments[1]) >= (is_named ? 1 : compile::least_trials));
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

// Gives the start, what `_close` needs, the containers to seal, and the objects that are older than the pass.
Value begin_pass(Runtime& runtime, const Arguments& arguments) {
    Totals& totals = *runtime.totals;
    Goal goal = goal_of(Goal::Kind::check, arguments[0]);
    const Value roots = looked_at(arguments[1]);
    const Value ledger = looked_at(arguments[2]);
    auto snapshot = std::make_shared<Snapshot>(runtime, goal.loop, roots, ledger);
    const std::string text = goal.start + snapshot->text();
    const XXH128_hash_t digest = XXH3_128bits(text.data(), text.size());
    goal.start = fmt::format("{}-{:x}-{:x}", goal.loop, digest.high64, digest.low64);
    if (!totals.cuts.checked.contains(goal.start) && totals.cuts.goal.start != goal.start) {
        // Some other play leads to the goal, or it would not be one.
        if (totals.cuts.goal.kind != Goal::Kind::question) return Value::reject();
        throw TrialNews{TrialNews::Kind::unchecked, {.loop = goal.loop, .goal = goal}};
    }
    const Value boxes = runtime.heap.compound_of(Type::list, {});
    const Value older = runtime.heap.compound_of(Type::tuple, snapshot->older());
    const Value kept = snapshot->prepare(runtime, goal.start, roots, ledger, boxes);
    totals.snapshots[goal.start] = std::move(snapshot);
    return runtime.heap.compound_of(Type::tuple, std::array{runtime.heap.string(goal.start), kept, boxes, older});
}

// It draws nothing and reads no card, so it goes by all that an item may yet prove to be.
bool leads_to(Value items, Value objects) {
    std::unordered_set<const Object*> wanted;
    for (const Value object : items_of(looked_at(objects)))
        if (object.is_object()) wanted.insert(&object.as());
    std::unordered_set<const Object*> met;
    for (std::vector<Value> open{items}; !open.empty() && !wanted.empty();) {
        const Value value = open.back();
        open.pop_back();
        const Type type = value.raw_type();
        const bool has_parts = (type >= Type::tuple && type <= Type::urn) || type == Type::deferred ||
                               type == Type::bag || type == Type::unread;
        if (!value.is_object() || !has_parts || !met.insert(&value.as()).second) continue;
        if (type == Type::generator || wanted.contains(&value.as())) return true;
        open.push_back(value.as<Compound>().extra);
        std::ranges::copy(value.as<Compound>().values(), std::back_inserter(open));
    }
    return false;
}

Value test_leads_to(Runtime&, const Arguments& arguments) {
    return Value::boolean(leads_to(arguments[0], arguments[1]));
}

// Only a run that has the items can tell, and then every run must know.
Value shares_objects(Runtime& runtime, const Arguments& arguments) {
    const auto loop = static_cast<size_t>(to_index(arguments[0]));
    const bool is_known = runtime.totals->cuts.loops[loop].shares_objects;
    if (!is_known && leads_to(arguments[1], arguments[2])) throw TrialNews{TrialNews::Kind::shared, {.loop = loop}};
    return Value::boolean(is_known);
}

Value aim_at(Runtime& runtime, const Arguments& arguments) {
    return Value::small(aim_of(runtime.totals->cuts.goal, string_in(arguments[0])));
}

Value end_of_pass(Runtime& runtime, const Arguments& arguments) {
    const Goal& goal = runtime.totals->cuts.goal;
    Snapshot& snapshot = snapshot_of(runtime, arguments[0]);
    if (goal.kind == Goal::Kind::counter) return snapshot.value_at(goal.key, looked_at(arguments[1]));
    snapshot.verify(runtime, looked_at(arguments[1]), looked_at(arguments[2]), looked_at(arguments[3]),
                    looked_at(arguments[4]));
    return Value::small(0);
}

Value end_of_loop(Runtime& runtime, const Arguments& arguments) {
    constexpr int64_t many_times = 10;
    const Goal goal = goal_of(Goal::Kind::counter, arguments[0]);
    if (to_index(arguments[4]) >= many_times) runtime.totals->note_repetition(goal.loop);
    return runtime.totals->snapshots.at(goal.start)
        ->settle(runtime, goal, looked_at(arguments[1]), looked_at(arguments[2]), arguments[3]);
}

Value index_of(Runtime& runtime, const Arguments& arguments) {
    const auto loop = static_cast<size_t>(to_index(arguments[0]));
    return runtime.totals->make({.kind = truth(runtime, arguments[1]) ? Total::Kind::carried : Total::Kind::left,
                                 .loop = loop,
                                 .name = string_in(arguments[2]),
                                 .origin = truth(runtime, arguments[1]) ? Total::Origin::index : Total::Origin::place});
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

Value is_goal(Runtime& runtime, const Arguments& arguments) {
    const Goal& goal = runtime.totals->cuts.goal;
    return Value::boolean(goal.kind == Goal::Kind::results && goal.key == string_in(arguments[0]));
}

// `kind` is "count", "sum", "other", "variance" or "keys".
Value statistic(Runtime& runtime, const Arguments& arguments) {
    Goal goal = goal_of(Goal::Kind::results, arguments[0]);
    goal.key = string_in(arguments[1]);
    const std::string kind = string_in(arguments[2]);
    goal.is_count = kind == "count";
    if (kind == "other" || kind == "keys") goal.stores.clear();
    const auto which = kind == "variance" ? Total::Statistic::variance
                       : kind == "keys"   ? Total::Statistic::keys
                                          : Total::Statistic::mean;
    return total_of(runtime, goal, which, (*runtime.totals)[arguments[3]].name, arguments[4]);
}

Value key_order(Runtime& runtime, const Arguments&) {
    constexpr std::array names{"sorted", "reversed", "rotated"};
    runtime.totals->cuts.usage->order = true;
    return runtime.heap.string(names.at(static_cast<size_t>(runtime.totals->cuts.key_order)));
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
    return runtime.heap.string(names.at(static_cast<size_t>(runtime.totals->cuts.rare_keys)));
}

Value need_total(Runtime&, const Arguments& arguments) { need_concrete(arguments[0]); }

// The first becomes a copy of the second, under every name that it has.
Value become(Runtime& runtime, const Arguments& arguments) {
    const Compound& model = looked_at(arguments[1]).as<Compound>();
    Compound& object = to_change(looked_at(arguments[0]));
    object.size = 0;
    for (const Value item : model.values()) runtime.heap.push(object, item);
    object.type = model.type;
    object.flavour = model.flavour;
    object.extra = model.extra;
    object.index = nullptr;
    return Value::none();
}

Value without_order(Runtime& runtime, const Arguments& arguments) {
    const Value items = arguments[0];
    const bool in_place = truth(runtime, arguments[2]);
    // An array keeps its items in a list, all of which is shuffled unless the array is a view.
    if (in_place && is_instance(items) && !class_attribute(own_class(items), "_shuffle_unread").is_unbound() &&
        own_attribute(items, "_places") == nullptr) {
        with_contents(runtime, *own_attribute(items, "_data"), arguments[1], true);
        return items;
    }
    return with_contents(runtime, items, arguments[1], in_place);
}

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

// Whether every item of a list is the same number, or None.
Value is_one_value(Runtime& runtime, const Arguments& arguments) {
    const std::span<Value> items = items_of(looked_at(arguments[0]));
    return Value::boolean(std::ranges::all_of(
        items, [&](Value item) { return type_of(item) <= Type::none && is_same_kind(runtime, item, items[0]); }));
}

Value refuse_exit(Runtime&, const Arguments&) {
    refuse("`exit` is supported only at the top level of a script", "`return` from the function instead");
}

}  // namespace

void add_trial_natives(Natives& natives) {
    natives.insert(natives.end(), {
                                      {"builtins._open_count", "name", open_count},
                                      {"builtins._is_open_count", "value", test_open_count},
                                      {"builtins._is_long", "loop, count", is_long},
                                      {"builtins._as_count", "divisor", as_count},
                                      {"builtins._as_ratio", "guard", as_ratio},
                                      {"builtins._capped", "value, threshold, ledger=", capped},
                                      {"builtins._begin_pass", "source, roots, ledger", begin_pass},
                                      {"builtins._leads_to", "items, objects", test_leads_to},
                                      {"builtins._shares_objects", "loop, items, older", shares_objects},
                                      {"builtins._aim_of", "start", aim_at},
                                      {"builtins._end_pass", "start, roots, kept, ledger, older", end_of_pass},
                                      {"builtins._end_loop", "source, roots, kept, count, earlier", end_of_loop},
                                      {"builtins._unknown_to", "loop, is_index, name", index_of},
                                      {"builtins._is_same_total", "a, b", is_same_total},
                                      {"builtins._is_stale", "value", is_stale},
                                      {"builtins._require_fresh", "value", require_fresh},
                                      {"builtins._is_goal", "key", is_goal},
                                      {"builtins._statistic", "source, key, kind, marker, count", statistic},
                                      {"builtins._key_order", "", key_order},
                                      {"builtins._is_rare", "count", is_rare},
                                      {"builtins._rare_keys", "", rare_keys},
                                      {"builtins._need", "total", need_total},
                                      {"builtins._become", "container, model", become},
                                      {"builtins._in_any_order", "items, ledger, in_place", without_order},
                                      {"builtins._settled", "value", settled},
                                      {"builtins._is_number", "value", test_number},
                                      {"builtins._number_key", "number", number_key},
                                      {"builtins._is_enum_member", "value", test_enum_member},
                                      {"builtins._is_one_value", "items", is_one_value},
                                      {"builtins._exit_refused", "", refuse_exit},
                                  });
}

}  // namespace montmort::machine
