#include "machine/values/sort.hpp"

#include <algorithm>

#include "machine/values/failure.hpp"
#include "machine/values/object_keys.hpp"
#include "machine/values/operators.hpp"
#include "machine/values/pools/pooled.hpp"
#include "machine/values/pools/ranking.hpp"
#include "machine/values/sequence.hpp"

namespace montmort::machine {
namespace {

struct Keyed {
    Value key;
    Value item;
};

// CPython merges runs from this size upwards.
constexpr size_t least_merged = 64;

// Makes the comparisons that CPython makes, so that the result is the same under a partial order, as of sets: it finds
// the run at the start, and adds the rest by binary insertion.
template <class Less>
void sort_short(std::span<Keyed> rows, Less less) {
    if (rows.size() < 2) return;
    const bool falling = less(rows[1], rows[0]);
    auto next = rows.begin() + 2;
    while (next != rows.end() && less(*next, *(next - 1)) == falling) ++next;
    if (falling) std::reverse(rows.begin(), next);
    for (; next != rows.end(); ++next) std::rotate(std::upper_bound(rows.begin(), next, *next, less), next, next + 1);
}

// Whether it can never change, and is in a total order with whatever it can be compared with.
bool has_fixed_rank(Runtime& runtime, Value value, int depth = 0) {
    runtime.tick();
    const Type type = type_of(value);
    if (type != Type::tuple) return type < Type::tuple;
    return depth < max_nesting && !has_class(value) &&
           std::ranges::all_of(items_of(value), [&](Value item) { return has_fixed_rank(runtime, item, depth + 1); });
}

}  // namespace

bool sort_if_small(Runtime& runtime, std::span<Value> items) {
    if (!std::ranges::all_of(items, &Value::is_small)) return false;
    std::sort(items.begin(), items.end(), [&](Value a, Value b) {
        runtime.tick();
        return a.as_small() < b.as_small();
    });
    return true;
}

Value sorted_by(Runtime& runtime, std::span<const Value> items, std::span<const Value> keys, bool reverse) {
    const int direction = direction_of_keys(items, keys);
    const bool is_own_key = keys.data() == items.data() || direction != 0;
    reverse ^= direction < 0;
    const Ranked ranked = is_own_key ? rank_dice(runtime, items) : Ranked{items};
    if (is_own_key) keys = items = ranked.items;
    const Value list = runtime.heap.compound_of(Type::list, items);
    const auto sorted = items_of(list);
    if (!ranked.is_sorted && (!is_own_key || !sort_if_small(runtime, sorted))) {
        const std::span rows(static_cast<Keyed*>(runtime.heap.allocate(items.size() * sizeof(Keyed))), items.size());
        for (size_t i = 0; i < rows.size(); ++i) rows[i] = {keys[i], items[i]};
        // Reversing before and after keeps equal items in their order.
        if (reverse) std::ranges::reverse(rows);
        const auto less = [&](const Keyed& a, const Keyed& b) {
            runtime.tick();
            return compare(runtime, CompareOp::less, a.key, b.key);
        };
        if (rows.size() < least_merged) {
            sort_short(rows, less);
        } else {
            std::stable_sort(rows.begin(), rows.end(), less);
            for (size_t i = 1; i < rows.size(); ++i)
                // Objects may tie without being equal.
                if (holds_object(rows[i].key) || has_class(rows[i].key)
                        ? less(rows[i], rows[i - 1])
                        : !less(rows[i - 1], rows[i]) && !equal(runtime, rows[i - 1].key, rows[i].key))
                    refuse("these items are only partly ordered, so their sorted order is an accident of CPython",
                           "`<` on sets means subset: sort them with `key=sorted`");
        }
        std::ranges::transform(rows, sorted.begin(), &Keyed::item);
    }
    if (reverse) std::ranges::reverse(sorted);
    return list;
}

bool insert_sorted(Runtime& runtime, Value list, Value item, bool reverse) {
    constexpr size_t longest = 4096;
    const auto items = items_of(list);
    if (items.size() >= longest || is_pooled(item) || !has_fixed_rank(runtime, item)) return false;
    const auto place = std::upper_bound(items.begin(), items.end(), item, [&](Value a, Value b) {
        return reverse ? compare(runtime, CompareOp::less, b, a) : compare(runtime, CompareOp::less, a, b);
    });
    insert_at(runtime, to_change(list), static_cast<size_t>(place - items.begin()), item);
    return true;
}

}  // namespace montmort::machine
