#pragma once

#include <optional>

#include "machine/values/runtime.hpp"

// What built-ins that pay no heed to order can do with undrawn dice. Like dice go into a pool, whose ranks stand in
// for them.
namespace montmort::machine {

// Whether it is a list, tuple or deque with a pooled item, whose others are numbers, strings or None.
bool holds_pooled(const Runtime& runtime, Value value);

// The same values as some items, in another order.
struct Ranked {
    std::span<const Value> items;
    bool is_sorted = false;
};
Ranked rank_dice(Runtime& runtime, std::span<const Value> items);

// 1 if the items are dice and each key rises with its own in the same way, -1 if each falls, and else 0.
int direction_of_keys(std::span<const Value> items, std::span<const Value> keys);

// What `max`, or else `min`, may go through in place of an iterable.
Value contenders(Runtime& runtime, Value sequence, bool greatest);

// What `sum` may go through in place of an iterable: the faces of a hand, if those are all known.
Value summands_of(Runtime& runtime, Value sequence);

// How many of the items equal the value. It may give Value::suspend().
Value count_among_dice(Runtime& runtime, std::span<const Value> items, Value sought);

// `list.remove(item)`, where that is the lowest or the highest of the list's dice. False if it is not seen to be.
bool remove_from_hand(Runtime& runtime, Value list, Value item);

// Whether `set` does better to take the items of a sequence in a loop.
bool is_better_one_by_one(Runtime& runtime, Value sequence);

// Whether a Counter of dice may be made here without drawing them.
bool may_count_later(Runtime& runtime);
// Such a Counter, which is a bag. Value::unbound() if it cannot be.
Value counter_of_dice(Runtime& runtime, Value sequence);
// The values of a Counter bag, as Revealer::draw_shape gives them.
Value counts_without_faces(Runtime& runtime, Value counter);

}  // namespace montmort::machine
