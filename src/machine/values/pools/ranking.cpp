#include "machine/values/pools/ranking.hpp"

#include <algorithm>

#include "machine/values/abstract.hpp"
#include "machine/values/bag.hpp"
#include "machine/values/operators.hpp"
#include "machine/values/pools/groups.hpp"
#include "machine/values/pools/pools.hpp"
#include "machine/values/pools/stand_ins.hpp"
#include "machine/values/sequence.hpp"

namespace montmort::machine {
namespace {

// Comparing a random() or an unread element is a draw, so it matters which comparisons are made.
bool has_only_dice_to_draw(std::span<const Value> items) {
    const auto is_plain = [](Value item) {
        const Type type = item.raw_type();
        return type <= Type::string || type == Type::erased || type == Type::tally || type == Type::pooled;
    };
    return std::ranges::any_of(items, is_pooled) && std::ranges::all_of(items, is_plain);
}

// Which of two equal items comes first shows only if one is a bool and the other an integer.
bool has_telling_ties(std::span<const Value> items) {
    const auto is_truth = [](Value item) {
        return item.raw_type() == Type::boolean || (is_pooled(item) && item.as<Pooled>().showing == Showing::truth);
    };
    return std::ranges::any_of(items, is_truth) && !std::ranges::all_of(items, is_truth);
}

// Whether the loose dice among the items show numbers, and would not make too many states as one pool.
bool may_mix(const Runtime& runtime, std::span<const Value> items) {
    constexpr double most_rests = 2000;
    Mixture mixture;
    for (const Value item : items)
        if (const Dice* die = single_in(item); die != nullptr && die->is_loose()) ++mixture[die->law];
    double rests = 1;
    for (const auto& [law, dice] : mixture) {
        if (runtime.pools->laws[law].showing != Showing::number) return false;
        rests *= static_cast<double>(dice + 1);
    }
    return rests <= most_rests;
}

// The place in the group's law of the face that makes an item equal the value, if there is one.
std::optional<size_t> face_for(Runtime& runtime, const Group& group, Value sought) {
    const Pooled& sample = group.sample();
    const std::vector<int64_t>& faces = runtime.pools->laws[group.pool->law].faces;
    for (size_t face = 0; face < faces.size(); ++face) {
        const Value number = runtime.heap.integer(sample.offset.as_small() + group.coefficient() * faces[face]);
        if (equal(runtime, concrete(runtime, sample, number), sought)) return face;
    }
    return std::nullopt;
}

bool is_in_a_hand(Value item) {
    const Dice* const die = single_in(item);
    return die != nullptr && die->pool != nullptr;
}

// Whether the item is equal to a rank, or to the face that it is known to show, with no more drawn.
bool is_surely(Runtime& runtime, Value rank, Value item) {
    if (!is_pooled(rank) || !is_pooled(item))
        return !rank.is_abstract() && !item.is_abstract() && equal(runtime, rank, item);
    const auto &a = rank.as<Pooled>(), &b = item.as<Pooled>();
    return b.single() == a.single() && b.terms[0].rank == a.terms[0].rank &&
           b.terms[0].coefficient == a.terms[0].coefficient && b.offset.same(a.offset) && b.showing == a.showing;
}

}  // namespace

bool holds_pooled(const Runtime& runtime, Value value) {
    return runtime.pools != nullptr && runtime.pools->sites.are_in_use() && holds_sequence(value.raw_type()) &&
           !value.as().frozen && has_only_dice_to_draw(items_of(value));
}

Ranked rank_dice(Runtime& runtime, std::span<const Value> items) {
    if (runtime.pools == nullptr || !runtime.pools->sites.are_in_use() || !has_only_dice_to_draw(items) ||
        has_telling_ties(items))
        return {items};
    Sorting sorting(runtime, items, may_mix(runtime, items));
    // Each pair of their multisets would be a state, where a bag has one for each multiset.
    if (std::ranges::count(sorting.groups, true, &Group::is_whole) > 1)
        give_up(runtime, *sorting.groups[0].sample().single(), 0, "ranks draws that are too unlike");
    const bool is_sorted = sorting.groups.size() == 1 && sorting.others.empty();
    for (const Group& group : sorting.groups)
        for (size_t place = 0; place < group.items.size(); ++place)
            sorting.others.push_back(in_place(runtime, group, place));
    return {items_of(runtime.heap.compound_of(Type::tuple, sorting.others)), is_sorted};
}

int direction_of_keys(std::span<const Value> items, std::span<const Value> keys) {
    const auto are_alike = [](Value value, Value first) {
        if (single_in(value) == nullptr) return false;
        const auto &a = value.as<Pooled>(), &b = first.as<Pooled>();
        return a.showing == Showing::number && a.offset.is_small() && a.offset.same(b.offset) &&
               a.terms[0].coefficient == b.terms[0].coefficient;
    };
    const auto term = [](Value value) { return value.as<Pooled>().terms[0]; };
    for (size_t i = 0; i < items.size(); ++i)
        if (!are_alike(items[i], items[0]) || !are_alike(keys[i], keys[0]) || term(items[i]).of != term(keys[i]).of ||
            term(items[i]).rank != term(keys[i]).rank)
            return 0;
    if (items.empty()) return 0;
    return (term(items[0]).coefficient > 0) == (term(keys[0]).coefficient > 0) ? 1 : -1;
}

Value contenders(Runtime& runtime, Value sequence, bool greatest) {
    if (!holds_pooled(runtime, sequence) || has_telling_ties(items_of(sequence))) return sequence;
    Sorting sorting(runtime, items_of(sequence));
    for (const Group& group : sorting.groups)
        sorting.others.push_back(in_place(runtime, group, greatest ? group.items.size() - 1 : 0));
    return runtime.heap.compound_of(Type::tuple, sorting.others);
}

Value summands_of(Runtime& runtime, Value sequence) {
    const auto is_known = [](Value item) { return is_in_a_hand(item) && single_in(item)->pool->left == 0; };
    if (!holds_pooled(runtime, sequence) || !std::ranges::all_of(items_of(sequence), is_known)) return sequence;
    return runtime.heap.compound_of(Type::tuple, rank_dice(runtime, items_of(sequence)).items);
}

Value count_among_dice(Runtime& runtime, std::span<const Value> items, Value sought) {
    if (is_pooled(sought)) return make_concrete(runtime, sought);
    Sorting sorting(runtime, items);
    int64_t found = 0;
    for (const Group& group : sorting.groups) {
        const std::optional<size_t> face = face_for(runtime, group, sought);
        const Dice& pool = *group.pool;
        if (!face || (!group.is_whole && (*face < pool.first || *face >= pool.last))) continue;
        if (group.is_whole ? std::ssize(group.items) < pool.count : !group.is_all_that_is_open()) {
            for (size_t place = 0; place < group.items.size(); ++place)
                sorting.others.push_back(in_place(runtime, group, place));
        } else if (pool.counts()[*face] != Dice::unknown) {
            found += pool.counts()[*face];
        } else {
            runtime.chance.split = {Value::of(&pool), {static_cast<int64_t>(*face)}};
            return Value::suspend();
        }
    }
    found += std::ranges::count_if(sorting.others, [&](Value item) { return equal(runtime, item, sought); });
    return Value::small(found);
}

bool remove_from_hand(Runtime& runtime, Value list, Value item) {
    if (!holds_pooled(runtime, list) || !std::ranges::all_of(items_of(list), is_in_a_hand)) return false;
    const Sorting sorting(runtime, items_of(list));
    if (sorting.groups.size() != 1 || !sorting.others.empty()) return false;
    const Group& hand = sorting.groups[0];
    const int64_t size = std::ssize(hand.items);
    const bool is_least = is_surely(runtime, in_place(runtime, hand, 0), item);
    if (size - 1 >= hand.pool->smallest_hand ||
        !(is_least || is_surely(runtime, in_place(runtime, hand, size - 1), item)))
        return false;
    Compound& body = to_change(list);
    body.size = hand.pool->smallest_hand = size - 1;
    const int64_t low = hand.sample().single()->low + (is_least == (hand.coefficient() > 0) ? 1 : 0);
    for (Value& held : body.values()) {
        Term term{hand.pool, low, hand.coefficient()};
        if (body.size > 1) {
            Dice& die = make_dice(runtime.heap, hand.pool->site, hand.pool->law, 1);
            die.pool = hand.pool;
            die.low = low;
            die.high = low + body.size;
            term = {&die, 0, hand.coefficient()};
        }
        held = make_pooled(runtime, hand.sample().showing, hand.sample().offset, {&term, 1});
        held = settle(runtime, held.as<Pooled>());
    }
    return true;
}

// The loop may never draw them. If it does, it forgets each at once.
bool is_better_one_by_one(Runtime& runtime, Value sequence) {
    if (!holds_pooled(runtime, sequence)) return false;
    const std::span<const Value> items = items_of(sequence);
    const Dice* const first = single_in(items[0]);
    return first != nullptr && first->is_loose() && std::ssize(items) >= Revealer::fewest_dice &&
           (std::ssize(items) >= many_dice || may_begin_a_set(runtime, items[0]));
}

bool may_count_later(Runtime& runtime) {
    return runtime.reductions.has(Reduction::bags) && runtime.pools->spare_origin();
}

Value counter_of_dice(Runtime& runtime, Value sequence) {
    const std::span<const Value> items = items_of(sequence);
    const std::optional<Variable> origin = runtime.pools->spare_origin();
    if (!origin || !may_count_later(runtime) || has_telling_ties(items)) return Value::unbound();
    return as_bag(runtime.heap.compound_of(Type::list, rank_dice(runtime, items).items), *origin, Type::dict);
}

Value counts_without_faces(Runtime& runtime, Value counter) {
    const std::span<const Value> items = items_of(counter);
    if (items.empty() || !std::ranges::all_of(items, is_pooled)) return Value::unbound();
    const Sorting sorting(runtime, items);
    if (sorting.groups.size() != 1 || !sorting.others.empty()) return Value::unbound();
    const Group& group = sorting.groups[0];
    if (!group.is_all_that_is_open()) return Value::unbound();
    return runtime.pools->revealer.draw_shape(runtime, *group.pool);
}

}  // namespace montmort::machine
