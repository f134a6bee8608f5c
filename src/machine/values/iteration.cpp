#include "machine/values/iteration.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/wording.hpp"
#include "machine/values/abstract.hpp"
#include "machine/values/failure.hpp"
#include "machine/values/instances.hpp"
#include "machine/values/knowledge.hpp"
#include "machine/values/operators.hpp"
#include "machine/values/range.hpp"
#include "machine/values/sequence.hpp"
#include "machine/values/special_methods.hpp"
#include "machine/values/text.hpp"

// Beyond the layouts in objects.hpp:
//   - Over a string, the position counts bytes.
//   - Over a deque, set or dict, a negative position p walks backwards, with -p - 1 entries left.
//   - Over a set or dict, a fourth item is the key last given. It shows when the entries have moved under the walk.
//   - Every finished iterator is the same empty range, so that plays merge whatever they walked over.
namespace montmort::machine {
namespace {

constexpr Value zero = Value::small(0);

Value make_iterator(Runtime& runtime, Walk walk, std::initializer_list<Value> state) {
    const Value iterator = runtime.heap.compound_of(Type::iterator, state);
    iterator.as().flavour = static_cast<uint8_t>(walk);
    return iterator;
}

Value finish(Compound& iterator) {
    iterator.flavour = static_cast<uint8_t>(Walk::range);
    iterator.size = 3;
    std::fill_n(iterator.items, 3, zero);
    return Value::unbound();
}

Value count_from(Runtime& runtime, Value first, Value count, Value step) {
    if (count.same(zero)) first = step = zero;
    return make_iterator(runtime, Walk::range, {first, count, step});
}

size_t entries_in(Value container) { return items_of(container).size() / (type_of(container) == Type::dict ? 2 : 1); }

// Over a deque, set, dict or view.
Value walk_entries(Runtime& runtime, Value container, bool backwards) {
    const Type type = type_of(container);
    Walk walk = type == Type::dict ? Walk::keys : Walk::members;
    if (type == Type::view) {
        walk = static_cast<Walk>(container.as().flavour);
        container = viewed_dict(container);
    }
    const auto size = static_cast<int64_t>(entries_in(container));
    return make_iterator(runtime, walk,
                         {container, Value::small(backwards ? -size - 1 : 0), Value::small(size), Value::none()});
}

Value entry_at(Runtime& runtime, Walk walk, Value container, size_t entry) {
    const auto items = items_of(container);
    switch (walk) {
    case Walk::keys: return items[2 * entry];
    case Walk::values: return items[2 * entry + 1];
    case Walk::pairs: return make_pair(runtime, items[2 * entry], items[2 * entry + 1]);
    default: return items[entry];
    }
}

Value advance_range(Runtime& runtime, Compound& iterator) {
    const Value item = iterator.items[0], left = iterator.items[1], step = iterator.items[2];
    if (left.same(zero)) return Value::unbound();
    if (left.is_abstract() ? compare(runtime, CompareOp::less_equal, left, Value::small(1))
                           : left.same(Value::small(1))) {
        finish(iterator);
    } else if (item.is_small() && left.is_small() && step.is_small()) {
        iterator.items[0] = runtime.heap.integer(item.as_small() + step.as_small());
        iterator.items[1] = Value::small(left.as_small() - 1);
    } else {
        // Where the loop never reads its variable, states forget it.
        const Value next = binary(runtime, BinaryOp::add, item, step);
        iterator.items[1] = binary(runtime, BinaryOp::subtract, left, Value::small(1));
        iterator.items[0] = next;
    }
    return item;
}

size_t end_of_character(std::string_view text, size_t begin) {
    size_t end = begin + 1;
    while (end < text.size() && (text[end] & 0xC0) == 0x80) ++end;
    return end;
}

Value advance_entries(Runtime& runtime, Compound& iterator, int64_t position) {
    const Value container = iterator.items[0], last_key = iterator.items[3];
    const Type type = type_of(container);
    const auto size = static_cast<int64_t>(entries_in(container));
    if (size != to_index(iterator.items[2]))
        raise("RuntimeError",
              type == Type::deque  ? "deque mutated during iteration"
              : type == Type::dict ? "dictionary changed size during iteration"
                                   : "Set changed size during iteration",
              "loop over a copy, made with list(...)");
    const auto key_at = [&](int64_t entry) { return items_of(container)[type == Type::dict ? 2 * entry : entry]; };
    const bool has_key = type == Type::dict || type == Type::set;
    const bool has_begun = position != 0 && position != -size - 1;
    if (has_key && has_begun && !equal(runtime, last_key, key_at(position < 0 ? -position - 1 : position - 1)))
        refuse(fmt::format("this {} gained and lost keys during a loop over it, so what comes next is an accident",
                           type_name(container)),
               "loop over a copy, made with list(...)");
    if (position == size || position == -1) return finish(iterator);
    const int64_t entry = position < 0 ? -position - 2 : position;
    iterator.items[1] = Value::small(position + 1);
    if (has_key) iterator.items[3] = key_at(entry);
    return entry_at(runtime, static_cast<Walk>(iterator.flavour), container, static_cast<size_t>(entry));
}

// A span of the `count` items of an iterable, as its iterator gives them.
std::span<const Value> list_out(Runtime& runtime, Value iterable, Value count) {
    if (!count.is_small() || static_cast<uint64_t>(count.as_small()) > max_items)
        exceed(fmt::format("a list of this {} would have more than {} items", type_name(iterable),
                           with_commas(max_items)));
    const auto items = runtime.heap.compound(Type::tuple, static_cast<size_t>(count.as_small())).values();
    const Type type = type_of(iterable);
    if (type == Type::dict || type == Type::view) {
        const Walk walk = type == Type::view ? static_cast<Walk>(iterable.as().flavour) : Walk::keys;
        const Value dict = type == Type::view ? viewed_dict(iterable) : iterable;
        account_for(runtime, items.size());
        for (size_t i = 0; i < items.size(); ++i) items[i] = entry_at(runtime, walk, dict, i);
        return items;
    }
    const Value iterator = iterate(runtime, iterable);
    for (Value& item : items) {
        runtime.tick();
        item = advance(runtime, iterator);
    }
    return items;
}

// A list cannot become a bag during a loop, which is where a hand's last cards would always be read.
void read_last_cards(const Runtime& runtime, Value list) {
    constexpr ptrdiff_t most_unread = 3;
    if (!runtime.chance.has_bags || !runtime.chance.has_secrets || runtime.chance.is_watched()) return;
    const std::span<const Value> items = items_of(list);
    const ptrdiff_t unread = std::ranges::count_if(items, &Value::is_unread);
    if (0 < unread && unread <= most_unread && unread < std::ssize(items))
        need_concrete(*std::ranges::find_if(items, &Value::is_unread));
}

[[noreturn]] void not_iterable(Value value) {
    raise("TypeError", fmt::format("'{}' object is not iterable", type_name(value)));
}

}  // namespace

Value viewed_dict(Value view) {
    const Value dict = items_of(view)[0];
    if (type_of(dict) != Type::dict) require_own_type(dict);
    return dict;
}

Value iterate(Runtime& runtime, Value value) {
    switch (type_of(value)) {
    case Type::iterator:
    case Type::generator: return value;
    case Type::range: return count_from(runtime, items_of(value)[0], range_length(runtime, value), items_of(value)[2]);
    case Type::list: read_last_cards(runtime, value); [[fallthrough]];
    case Type::tuple: return make_iterator(runtime, Walk::items, {value, zero, zero});
    case Type::string: return make_iterator(runtime, Walk::characters, {value, zero, zero});
    case Type::deque:
    case Type::set:
    case Type::frozenset:
    case Type::dict:
    case Type::view: return walk_entries(runtime, value, false);
    default: not_iterable(value);
    }
}

Value iterate_backwards(Runtime& runtime, Value value) {
    switch (type_of(value)) {
    case Type::range: {
        const Value count = range_length(runtime, value);
        const Value last = range_item(runtime, value, binary(runtime, BinaryOp::subtract, count, Value::small(1)));
        return count_from(runtime, last, count, number_unary(runtime, UnaryOp::negate, items_of(value)[2]));
    }
    case Type::string:
        return iterate_backwards(runtime, runtime.heap.compound_of(Type::tuple, elements(runtime, value)));
    case Type::list:
    case Type::tuple: return make_iterator(runtime, Walk::reversed_items, {value, length_of(runtime, value), zero});
    case Type::deque:
    case Type::dict:
    case Type::view: return walk_entries(runtime, value, true);
    default: raise("TypeError", fmt::format("'{}' object is not reversible", type_name(value)));
    }
}

Value advance(Runtime& runtime, Value iterator) {
    Compound& state = to_change(iterator);
    const auto walk = static_cast<Walk>(state.flavour);
    if (walk == Walk::range) return advance_range(runtime, state);
    const Value container = state.items[0];
    const Type type = type_of(container);
    if (type == Type::instance) require_own_type(container);
    const int64_t position = state.items[1].is_small() ? state.items[1].as_small() : to_index(state.items[1]);
    const auto place = static_cast<size_t>(position);
    switch (walk) {
    case Walk::items: {
        const auto items = items_of(container);
        if (place >= items.size()) return finish(state);
        state.items[1] = Value::small(position + 1);
        if (type == Type::tuple && place + 1 == items.size()) finish(state);  // a list may yet grow
        return items[place];
    }
    case Walk::reversed_items: {
        const auto items = items_of(container);
        if (place == 0 || place > items.size()) return finish(state);
        state.items[1] = Value::small(position - 1);
        if (place == 1) finish(state);
        return items[place - 1];
    }
    case Walk::characters: {
        const std::string_view text = text_of(container);
        if (place == text.size()) return finish(state);
        const size_t end = end_of_character(text, place);
        state.items[1] = Value::small(static_cast<int64_t>(end));
        if (end == text.size()) finish(state);
        return runtime.heap.string(text.substr(place, end - place));
    }
    default: return advance_entries(runtime, state, position);
    }
}

Value advance_openly(Runtime& runtime, Value iterator) {
    if (!runtime.chance.has_secrets || !runtime.chance.is_watched()) return advance(runtime, iterator);
    const Value item = advance(runtime, shallow_copy(runtime, iterator));
    return item.is_unread() ? make_concrete(runtime, item) : advance(runtime, iterator);
}

std::span<const Value> elements(Runtime& runtime, Value iterable) {
    switch (type_of(iterable)) {
    case Type::list:
    case Type::tuple:
    case Type::deque:
    case Type::set:
    case Type::frozenset: return items_of(iterable);
    case Type::range: return list_out(runtime, iterable, range_length(runtime, iterable));
    case Type::string:
    case Type::dict:
    case Type::view: return list_out(runtime, iterable, length_of(runtime, iterable));
    case Type::iterator:
    case Type::generator: refuse("an iterator cannot be used here", "make a list of it first");
    default:
        if (!has_methods(runtime, iterable)) not_iterable(iterable);
        return elements(runtime, run_helper(runtime, Helper::items_of, iterable));
    }
}

Value length_of(Runtime& runtime, Value value) {
    switch (type_of(value)) {
    case Type::string: return Value::small(value.as<String>().length);
    case Type::list:
    case Type::tuple:
    case Type::deque:
    case Type::set:
    case Type::frozenset: return Value::small(value.as<Compound>().size);
    case Type::dict: return Value::small(value.as<Compound>().size / 2);
    case Type::view: return length_of(runtime, viewed_dict(value));
    case Type::range: {
        const Value length = range_length(runtime, value);
        if (!length.is_small() && to_integer(length).bits() > 63)
            raise("OverflowError", "Python int too large to convert to C ssize_t");
        return length;
    }
    default: raise("TypeError", fmt::format("object of type '{}' has no len()", type_name(value)));
    }
}

}  // namespace montmort::machine
