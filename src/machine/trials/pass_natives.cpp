// What the prelude's `trials` begins and ends a pass with.
#define XXH_INLINE_ALL
#include <fmt/core.h>
#include <xxhash.h>

#include <sstream>

#include "machine/library/machine_natives.hpp"
#include "machine/run/frame.hpp"
#include "machine/trials/arguments.hpp"
#include "machine/trials/snapshot.hpp"
#include "machine/values/arrays.hpp"
#include "machine/values/instances.hpp"
#include "machine/values/multiset.hpp"
#include "machine/values/operators.hpp"

namespace montmort::machine {
namespace {

using Goal = compile::Cuts::Goal;

// From the prelude's `_Source`.
Goal goal_of(Goal::Kind kind, Value source) {
    const auto field = [&](std::string_view name) { return *own_attribute(looked_at(source), name); };
    Goal goal{.kind = kind,
              .loop = static_cast<size_t>(to_index(field("loop"))),
              .start = string_in(field("start")),
              .lineage = string_in(field("lineage"))};
    std::istringstream stores(string_in(field("stores")));
    for (std::string store; stores >> store;)
        goal.stores.emplace_back(std::stoul(store), store.substr(store.find(':') + 1));
    return goal;
}

Snapshot& snapshot_of(Runtime& runtime, Value start) { return *runtime.totals->snapshots.at(string_in(start)); }

Value is_long(Runtime& runtime, const Arguments& arguments) {
    const bool is_named = runtime.totals->cuts.script->loops[to_index(arguments[0])].is_named;
    return Value::boolean(to_index(arguments[1]) >= (is_named ? 1 : compile::least_trials));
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
bool leads_to(Value items, std::span<const Value> objects) {
    std::unordered_set<const Object*> wanted;
    for (const Value object : objects)
        if (object.is_object()) wanted.insert(&object.as());
    std::unordered_set<const Object*> met;
    for (std::vector<Value> open{items}; !open.empty() && !wanted.empty();) {
        const Value value = open.back();
        open.pop_back();
        const Type type = value.raw_type();
        const bool has_parts = (type >= Type::tuple && type <= Type::urn) || type == Type::deferred ||
                               type == Type::bag || type == Type::unread;
        if (!value.is_object() || !met.insert(&value.as()).second) continue;
        if (type == Type::generator || wanted.contains(&value.as())) return true;
        if (has_parts) for_each_part(value, [&](Value part) { open.push_back(part); });
    }
    return false;
}

Value test_leads_to(Runtime&, const Arguments& arguments) {
    return Value::boolean(leads_to(arguments[0], items_of(looked_at(arguments[1]))));
}

// Only a run that has the items can tell, and then every run must know.
Value shares_objects(Runtime& runtime, const Arguments& arguments) {
    const auto loop = static_cast<size_t>(to_index(arguments[0]));
    const bool is_known = runtime.totals->cuts.loops[loop].shares_objects;
    if (!is_known && leads_to(arguments[1], items_of(looked_at(arguments[2]))))
        throw TrialNews{TrialNews::Kind::shared, {.loop = loop}};
    return Value::boolean(is_known);
}

// Likewise.
Value verify_apart(Runtime& runtime, const Arguments& arguments) {
    snapshot_of(runtime, arguments[0]).verify_apart(looked_at(arguments[1]), [&](Value object) {
        return leads_to(arguments[2], {&object, 1});
    });
    return Value::none();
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
    const bool is_index = truth(runtime, arguments[1]);
    return runtime.totals->make({.kind = is_index ? Total::Kind::carried : Total::Kind::left,
                                 .loop = loop,
                                 .name = string_in(arguments[2]),
                                 .origin = is_index ? Total::Origin::index : Total::Origin::place,
                                 .is_untyped = !is_index});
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
    if (const Value* list = in_place ? whole_array_items(items) : nullptr) {
        with_contents(runtime, *list, arguments[1], true);
        return items;
    }
    return with_contents(runtime, items, arguments[1], in_place);
}

// Whether every item of a list is the same number, or None.
Value is_one_value(Runtime& runtime, const Arguments& arguments) {
    const std::span<Value> items = items_of(looked_at(arguments[0]));
    return Value::boolean(std::ranges::all_of(
        items, [&](Value item) { return type_of(item) <= Type::none && is_same_kind(runtime, item, items[0]); }));
}

}  // namespace

void add_pass_natives(Natives& natives) {
    natives.insert(natives.end(), {
                                      {"builtins._is_long", "loop, count", is_long},
                                      {"builtins._begin_pass", "source, roots, ledger", begin_pass},
                                      {"builtins._leads_to", "items, objects", test_leads_to},
                                      {"builtins._shares_objects", "loop, items, older", shares_objects},
                                      {"builtins._verify_apart", "start, roots, stored", verify_apart},
                                      {"builtins._aim_of", "start", aim_at},
                                      {"builtins._end_pass", "start, roots, kept, ledger, older", end_of_pass},
                                      {"builtins._end_loop", "source, roots, kept, count, earlier", end_of_loop},
                                      {"builtins._unknown_to", "loop, is_index, name", index_of},
                                      {"builtins._is_goal", "key", is_goal},
                                      {"builtins._statistic", "source, key, kind, marker, count", statistic},
                                      {"builtins._become", "container, model", become},
                                      {"builtins._in_any_order", "items, ledger, in_place", without_order},
                                      {"builtins._is_one_value", "items", is_one_value},
                                  });
}

}  // namespace montmort::machine
