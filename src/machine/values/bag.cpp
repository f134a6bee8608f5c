#include "machine/values/bag.hpp"

#include <algorithm>
#include <array>

#include "machine/library/machine_natives.hpp"
#include "machine/values/abstract.hpp"
#include "machine/values/deferred.hpp"
#include "machine/values/draws.hpp"
#include "machine/values/forgotten.hpp"
#include "machine/values/iteration.hpp"
#include "machine/values/operators.hpp"
#include "machine/values/pools/pooled.hpp"
#include "machine/values/pools/ranking.hpp"
#include "machine/values/search.hpp"
#include "machine/values/sequence.hpp"

namespace montmort::machine {
namespace {

constexpr int stamp_shift = 32;
constexpr int64_t sealed = int64_t{1} << 61;

Value stamp_of(Value bag) { return Value::small((bag.as<Compound>().extra.as_small() & ~sealed) >> stamp_shift); }

bool is_list(Value value) { return former_type(value) == Type::list; }

// What could change, or has no place in an order, is left to a list. So is a secret: which of them a use reveals
// depends on the order.
void admit_part(Runtime& runtime, Value bag, Value part, int depth) {
    if (is_constant(runtime, part)) return;
    const Type type = part.raw_type();
    if (type == Type::tuple && depth < max_nesting)
        for (const Value item : items_of(part)) admit_part(runtime, bag, item, depth + 1);
    const bool is_secret = (type == Type::deferred && !Deferred(part).is_discrete()) ||
                           (type == Type::unread && runtime.chance.is_watched());
    need_concrete(part.is_abstract() && is_erasable(part) && type != Type::formula && !is_secret ? part : bag);
}

void admit(Runtime& runtime, Value bag, std::span<const Value> items) {
    account_for(runtime, items.size());
    Value last = Value::none();
    for (const Value item : items) {
        if (item.is_small() || item.same(std::exchange(last, item)) || Lumps::is_lump(item)) continue;
        if (!item.is_unread() || !is_erasable(item) || runtime.chance.is_watched()) admit_part(runtime, bag, item, 0);
    }
}

// For work that may stop early. It would read only the top of a deck, and so needs the order.
Multiset read_few_kinds(Runtime& runtime, Value bag) {
    constexpr ptrdiff_t most_unread = 5;
    if (std::ranges::count_if(items_of(bag), &Value::is_unread) > most_unread) need_concrete(bag);
    return read_kinds(runtime, bag);
}

// A view of a Counter may be copied from, and the Counter itself may not.
std::span<const Value> items_to_copy(Runtime& runtime, Value bag, Value source) {
    if (source.is_bag() ? former_type(source) == Type::dict : is_consumable(source)) need_concrete(bag);
    return source.is_bag() ? items_of(source) : elements(runtime, source);
}

// Whether each position of the bag is as likely as any other.
bool is_any_position(Runtime& runtime, Value bag, Value key) {
    if (key.raw_type() != Type::deferred) return false;
    const Deferred position(key);
    if (!position.is_discrete() || !position.scale.same(Value::small(1)) || !position.offset.is_small()) return false;
    return deferred_at(runtime, position, position.low()).same(Value::small(0)) &&
           deferred_at(runtime, position, position.high()).same(Value::small(std::ssize(items_of(bag))));
}

Value draw_position(Runtime& runtime, Value bag, Value key, Holders holders) {
    if (key.raw_type() == Type::erased || key.raw_type() == Type::pooled) need_concrete(key);
    if (!is_list(bag) || !is_any_position(runtime, bag, key)) need_concrete(bag);
    const Multiset kinds = read_few_kinds(runtime, bag);
    if (!runtime.chance.is_just_resumed()) return Value::suspend();
    const Compound* source = &Deferred(key).source;
    const auto holds_it = [&](const Value* holder) { return &Deferred(*holder).source == source; };
    if (std::ranges::none_of(holders, holds_it)) need_concrete(bag);
    for (Value* holder : holders)
        if (holds_it(holder)) *holder = lost_with(runtime, bag);
    std::vector<exact::Integer> counts;
    counts.reserve(kinds.size());
    for (const Kind& kind : kinds) counts.emplace_back(kind.count);
    return drew(runtime, kinds[pick_in_proportion(runtime.chance, counts)].value);
}

void set_count(Runtime& runtime, Value counter, Value key, Value count) {
    if (count.is_abstract()) need_concrete(count);
    const Value known = bag_find(runtime, counter, key);
    if (!count.is_small() || count.as_small() < 1 || count.as_small() > most_counted) need_concrete(counter);
    const Value kind = known.is_unbound() ? key : known;
    Compound& body = to_change_bag(runtime, counter);
    const auto is_it = [&](Value item) { return is_same_kind(runtime, item, kind); };
    body.size = static_cast<uint32_t>(std::remove_if(body.items, body.items + body.size, is_it) - body.items);
    for (int64_t i = 0; i < count.as_small(); ++i) runtime.heap.push(body, kind);
}

// Of two lists or bags: whether one is sure to have more of some item than the other.
bool have_other_items(Runtime& runtime, Value a, Value b) {
    const auto is_fixed = [&](Value item) { return is_constant(runtime, item); };
    if (items_of(a).size() != items_of(b).size()) return true;
    if (!std::ranges::all_of(items_of(a), is_fixed) || !std::ranges::all_of(items_of(b), is_fixed)) return false;
    return std::ranges::any_of(kinds_of(runtime, items_of(a)), [&](const Kind& kind) {
        const auto is_it = [&](Value item) { return equal(runtime, item, kind.value); };
        return std::ranges::count_if(items_of(a), is_it) != std::ranges::count_if(items_of(b), is_it);
    });
}

}  // namespace

Multiset kinds_of(Runtime& runtime, std::span<const Value> items) {
    account_for(runtime, items.size());
    Multiset kinds;
    kinds.reserve(std::min<size_t>(items.size(), 16));
    for (const Value item : items)
        !kinds.empty() && kinds.back().value.same(item) ? void(++kinds.back().count) : kinds.push_back({item});
    const auto is_out_of_place = [](const Kind& a, const Kind& b) {
        return !a.value.is_small() || !b.value.is_small() || a.value.as_small() > b.value.as_small();
    };
    if (std::ranges::adjacent_find(kinds, is_out_of_place) != kinds.end()) tidy(runtime, kinds);
    return kinds;
}

Value first_unread(Runtime& runtime, Value bag) {
    const std::span<const Value> items = items_of(bag);
    admit(runtime, bag, items);
    const auto found = std::ranges::find_if(items, &Value::is_unread);
    return found == items.end() ? Value::unbound() : *found;
}

Multiset read_kinds(Runtime& runtime, Value bag) {
    if (const Value unread = first_unread(runtime, bag); !unread.is_unbound()) need_concrete(unread);
    return kinds_of(runtime, items_of(bag));
}

Multiset distinct_kinds(Runtime& runtime, Value bag) {
    Multiset kinds = read_kinds(runtime, bag);
    if (!kinds.empty() && !has_distinct_kinds(runtime, kinds))
        need_concrete(Lumps::is_lump(kinds.back().value) ? kinds.back().value : bag);
    return kinds;
}

void seal(Value bag) { bag.as<Compound>().extra = Value::small(bag.as<Compound>().extra.as_small() | sealed); }

Compound& to_change_bag(Runtime& runtime, Value bag) {
    constexpr uint64_t stamps = 1 << 28;
    if (former_type(bag) == Type::view || (bag.as<Compound>().extra.as_small() & sealed) != 0) need_concrete(bag);
    const auto stamp = static_cast<int64_t>(1 + ++runtime.chance.effects % stamps);
    auto& body = bag.as<Compound>();
    body.extra = Value::small(stamp << stamp_shift | origin_of(runtime, bag));
    return body;
}

void bag_extend(Runtime& runtime, Value bag, std::span<const Value> items) {
    admit(runtime, bag, items);
    Compound& body = to_change_bag(runtime, bag);
    splice(runtime, body, body.size, 0, items);
}

void pour_bag(Runtime& runtime, Value list, Value bag) {
    const std::span<const Value> items = items_to_copy(runtime, bag, bag);
    if (!list.is_bag()) {
        admit(runtime, bag, to_change(list).values());
        admit(runtime, bag, items);
        as_bag(list, origin_of(runtime, bag));
    }
    bag_extend(runtime, list, items);
}

void bag_remove(Runtime& runtime, Value bag, Value kind) {
    Compound& body = to_change_bag(runtime, bag);
    const std::span<const Value> items = body.values();
    const auto place = std::ranges::find_if(items, [&](Value item) { return is_same_kind(runtime, item, kind); });
    erase_at(runtime, body, place - items.begin());
    // Such a list is never made a bag, and plays that reach it either way are to meet.
    const auto is_other = [&](Value item) { return !is_same_kind(runtime, item, body.items[0]); };
    if (std::ranges::none_of(body.values(), is_other)) as_list(bag);
}

Value bag_find(Runtime& runtime, Value bag, Value item) {
    admit_part(runtime, bag, item, 0);
    Value found = Value::unbound();
    for (const Kind& kind : read_few_kinds(runtime, bag))
        if (matches(runtime, kind.value, item) && !std::exchange(found, kind.value).is_unbound()) need_concrete(bag);
    return found;
}

Value bag_count(Runtime& runtime, Value bag, Value item) {
    admit_part(runtime, bag, item, 0);
    if (std::ranges::any_of(items_of(bag), is_pooled)) return count_among_dice(runtime, items_of(bag), item);
    Value searched = bag;
    if (const Value unread = first_unread(runtime, bag); !unread.is_unbound()) {
        searched = to_search(runtime, bag, item);
        if (searched.is_signal()) return searched.same(Value::fallback()) ? make_concrete(runtime, unread) : searched;
    }
    int64_t count = 0;
    for (const Kind& kind : kinds_of(runtime, items_of(searched)))
        if (matches(runtime, kind.value, item)) count += kind.count;
    return Value::small(count);
}

Value bag_contains(Runtime& runtime, Value bag, Value item) {
    admit_part(runtime, bag, item, 0);
    const auto is_it = [&](Value other) {
        return !other.is_unread() && !is_pooled(other) && matches(runtime, other, item);
    };
    const bool has_unread = std::ranges::any_of(items_of(bag), is_pooled) || !first_unread(runtime, bag).is_unbound();
    const bool is_known = std::ranges::any_of(items_of(bag), is_it);
    if (is_known || !has_unread) return Value::boolean(is_known);
    const Value count = bag_count(runtime, bag, item);
    return count.is_signal() ? count : Value::boolean(count.as_small() > 0);
}

Value bag_binary(Runtime& runtime, BinaryOp op, Value a, Value b, bool in_place) {
    const Value bag = a.is_bag() ? a : b;
    if (a.raw_type() == Type::erased) need_concrete(a);
    if (op != BinaryOp::add || !is_list(a) || (!in_place && !is_list(b))) need_concrete(bag);
    const Value sum = in_place ? a : shallow_copy(runtime, a);
    b.is_bag() ? pour_bag(runtime, sum, b) : bag_extend(runtime, sum, items_to_copy(runtime, bag, b));
    return sum;
}

Value bag_compare(Runtime& runtime, CompareOp op, Value a, Value b) {
    const Value bag = a.is_bag() ? a : b;
    const Value other = a.is_bag() ? b : a;
    const bool differ =
        other.raw_type() < Type::tuple || (is_list(bag) && is_list(other) && have_other_items(runtime, bag, other));
    if (!differ || (op != CompareOp::equal && op != CompareOp::not_equal)) need_concrete(bag);
    return Value::boolean(op == CompareOp::not_equal);
}

Value bag_choice(Runtime& runtime, Value bag) {
    Chance& chance = runtime.chance;
    const Multiset kinds = read_kinds(runtime, bag);
    ++chance.effects;
    const std::optional<uint64_t> branch = chance.pick(kinds.size());
    if (!branch) return Value::suspend();
    if (chance.counting)
        chance.plays *= kinds[*branch].count;
    else if (*branch == 0 && kinds.size() > 1)
        for (const Kind& kind : kinds) chance.weights.emplace_back(kind.count, std::ssize(items_of(bag)));
    return drew(runtime, kinds[*branch].value);
}

Value bag_item(Runtime& runtime, Value bag, Value key, Holders holders) {
    return former_type(bag) == Type::dict ? bag_count(runtime, bag, key) : draw_position(runtime, bag, key, holders);
}

Value bag_pop(Runtime& runtime, Value bag, Value key, Holders holders) {
    const Value item = draw_position(runtime, bag, key, holders);
    if (!item.is_signal()) bag_remove(runtime, bag, item);
    return item;
}

Value bag_replace(Runtime& runtime, Value bag, Value key, Value item, Holders holders) {
    if (former_type(bag) == Type::dict) {
        set_count(runtime, bag, key, item);
        return item;
    }
    admit(runtime, bag, std::array{item});
    const Value old = draw_position(runtime, bag, key, holders);
    if (old.is_signal()) return old;
    bag_extend(runtime, bag, std::array{item});
    bag_remove(runtime, bag, old);
    return old;
}

bool is_undisturbed(Value loop) {
    return walked_bag(loop).is_bag() && stamp_of(walked_bag(loop)).same(items_of(loop)[3]);
}

// What is to come is in a deque because states would store each long tuple for good.
Value loop_over(Runtime& runtime, Value bag) {
    Compound& rest = runtime.heap.compound(Type::deque, 0);
    for (const Kind& kind : read_few_kinds(runtime, bag)) {
        runtime.heap.push(rest, kind.value);
        runtime.heap.push(rest, Value::small(former_type(bag) == Type::dict ? 1 : kind.count));
    }
    const Value loop = runtime.heap.compound_of(
        Type::iterator, std::array{lost_with(runtime, bag), Value::of(&rest), bag, stamp_of(bag)});
    loop.as().flavour = static_cast<uint8_t>(Walk::items);
    return loop;
}

Value advance_in_bag(Runtime& runtime, Value loop) {
    const std::span<Value> state = items_of(loop);
    if (!is_undisturbed(loop)) need_concrete(state[0]);
    const uint32_t kinds = state[1].as<Compound>().size / 2;
    if (kinds == 0) {
        runtime.fork.taken = Fork::undecided;
        state[0] = runtime.heap.compound_of(Type::tuple, {});
        state[1] = state[2] = Value::small(0);
        loop.as<Compound>().size = 3;
        return advance(runtime, loop);
    }
    const size_t taken = kinds == 1 ? 0 : std::exchange(runtime.fork.taken, Fork::undecided);
    if (taken == Fork::undecided) {
        runtime.fork = {origin_of(runtime, state[0]), kinds};
        return Value::suspend();
    }
    state[1] = shallow_copy(runtime, state[1]);  // a copy of the loop may share it
    const std::span<Value> entry = items_of(state[1]).subspan(2 * taken, 2);
    const Value item = entry[0];
    entry[1] = Value::small(entry[1].as_small() - 1);
    if (entry[1].as_small() == 0) erase_at(runtime, state[1].as<Compound>(), 2 * taken, 2);
    return item;
}

}  // namespace montmort::machine
