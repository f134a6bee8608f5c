// container[key], and `in`.
#include <fmt/core.h>

#include "machine/values/counter.hpp"
#include "machine/values/failure.hpp"
#include "machine/values/iteration.hpp"
#include "machine/values/operators.hpp"
#include "machine/values/range.hpp"
#include "machine/values/sequence.hpp"
#include "machine/values/set.hpp"
#include "machine/values/special_methods.hpp"
#include "machine/values/text.hpp"

namespace montmort::machine {
namespace {

void check_index(Value sequence, Value key) {
    const Type type = type_of(key);
    if (type == Type::integer || type == Type::boolean || type == Type::player) return;
    raise("TypeError",
          fmt::format("{} indices must be integers or slices, not {}", type_name(sequence), type_name(key)),
          type == Type::fraction ? "use // to divide and round down" : "");
}

size_t checked_place(Value sequence, Value key, size_t size, std::string_view use) {
    if (!key.is_small()) check_index(sequence, key);
    if (const auto place = place_of(key.is_small() ? key.as_small() : to_index(key), size)) return *place;
    const Type type = type_of(sequence);
    raise("IndexError", fmt::format("{} {}index out of range",
                                    type == Type::string  ? "string"
                                    : type == Type::tuple ? "tuple"
                                                          : type_name(sequence),
                                    type == Type::list ? use : ""));
}

Value index_range(Runtime& runtime, Value range, Value key) {
    check_index(range, key);
    constexpr Value zero = Value::small(0);
    const Value length = range_length(runtime, range);
    Value place = type_of(key) == Type::integer ? key : Value::small(to_index(key));
    if (compare(runtime, CompareOp::less, place, zero)) place = number_binary(runtime, BinaryOp::add, place, length);
    if (compare(runtime, CompareOp::less, place, zero) || !compare(runtime, CompareOp::less, place, length))
        raise("IndexError", "range object index out of range");
    return range_item(runtime, range, place);
}

Value index_dict(Runtime& runtime, Value dict, Value key) {
    if (const Value item = dict_find(runtime, dict, key); !item.is_unbound()) return item;
    if (dict_flavour(dict) == DictFlavour::counter) return Value::small(0);
    if (dict.as<Compound>().extra.is_none()) raise_key_error(runtime, key);
    return Value::fallback();
}

bool is_among(Runtime& runtime, Value item, std::span<const Value> items) {
    account_for(runtime, items.size());
    for (const Value other : items)
        if (item.is_small() && other.is_small() ? item.same(other) : equal(runtime, other, item)) return true;
    return false;
}

bool is_in_view(Runtime& runtime, Value item, Value view) {
    const Value dict = viewed_dict(view);
    switch (static_cast<Walk>(view.as().flavour)) {
    case Walk::keys: return !dict_find(runtime, dict, item).is_unbound();
    case Walk::values: return is_among(runtime, item, elements(runtime, view));
    default:
        if (type_of(item) != Type::tuple || items_of(item).size() != 2) return false;
        const Value held = dict_find(runtime, dict, items_of(item)[0]);
        return !held.is_unbound() && equal(runtime, held, items_of(item)[1]);
    }
}

// Comparisons cap a tally, where a search by hash or by division would need all of it.
bool is_ruled_out(Runtime& runtime, Value item, Value container) {
    if (item.raw_type() != Type::erased && item.raw_type() != Type::tally) return false;
    const Type type = type_of(container);
    if (type == Type::set || type == Type::frozenset) return !is_among(runtime, item, items_of(container));
    if (type != Type::range) return false;
    const auto is_beyond = [&](CompareOp op) {
        return compare(runtime, op, item, items_of(container)[0]) && compare(runtime, op, item, items_of(container)[1]);
    };
    return is_beyond(CompareOp::less) || is_beyond(CompareOp::greater);
}

}  // namespace

Value contains(Runtime& runtime, Value item, Value container) {
    if (runtime.in_question && is_ruled_out(runtime, item, container)) return Value::boolean(false);
    switch (type_of(container)) {
    case Type::list:
    case Type::tuple:
    case Type::deque: return Value::boolean(is_among(runtime, item, items_of(container)));
    case Type::set:
    case Type::frozenset: return Value::boolean(set_has(runtime, container, item));
    case Type::dict: return Value::boolean(!dict_find(runtime, container, item).is_unbound());
    case Type::view: return Value::boolean(is_in_view(runtime, item, container));
    case Type::range: return Value::boolean(!range_find(runtime, container, item).is_unbound());
    case Type::string:
        if (type_of(item) != Type::string)
            raise("TypeError", fmt::format("'in <string>' requires string as left operand, not {}", type_name(item)));
        account_for(runtime, text_of(container).size());
        return Value::boolean(text_of(container).find(text_of(item)) != std::string_view::npos);
    case Type::iterator:
    case Type::generator: return Value::fallback();
    default: raise("TypeError", fmt::format("argument of type '{}' is not iterable", type_name(container)));
    }
}

Value get_item(Runtime& runtime, Value container, Value key) {
    if (has_attributes(key) && type_of(container) != Type::dict) key = plain_value(key);
    switch (type_of(container)) {
    case Type::list:
    case Type::tuple:
    case Type::deque: return items_of(container)[checked_place(container, key, items_of(container).size(), "")];
    case Type::dict: return index_dict(runtime, container, key);
    case Type::range: return index_range(runtime, container, key);
    case Type::string: {
        const size_t place = checked_place(container, key, container.as<String>().length, "");
        return runtime.heap.string(substring(container, place, place + 1));
    }
    default: raise("TypeError", fmt::format("'{}' object is not subscriptable", type_name(container)));
    }
}

void set_item(Runtime& runtime, Value container, Value key, Value item) {
    const Type type = type_of(container);
    if (type == Type::dict) return dict_store(runtime, container, key, item);
    if (type != Type::list && type != Type::deque)
        raise("TypeError", fmt::format("'{}' object does not support item assignment", type_name(container)));
    const size_t place = checked_place(container, key, items_of(container).size(), "assignment ");
    to_change(container).items[place] = item;
}

void delete_item(Runtime& runtime, Value container, Value key) {
    const Type type = type_of(container);
    if (type == Type::dict) {
        if (dict_remove(runtime, container, key).is_unbound() && !is_counter(container)) raise_key_error(runtime, key);
        return;
    }
    if (type != Type::list && type != Type::deque)
        raise("TypeError", fmt::format("'{}' object doesn't support item deletion", type_name(container)));
    const size_t place = checked_place(container, key, items_of(container).size(), "assignment ");
    erase_at(runtime, to_change(container), place);
}

}  // namespace montmort::machine
