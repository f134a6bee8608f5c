// The constructors and methods of dict, Counter and defaultdict.
#include <algorithm>

#include "machine/library/container_natives.hpp"
#include "machine/values/counter.hpp"
#include "machine/values/failure.hpp"
#include "machine/values/iteration.hpp"
#include "machine/values/operators.hpp"
#include "machine/values/pools/pooled.hpp"
#include "machine/values/pools/pools.hpp"
#include "machine/values/pools/ranking.hpp"
#include "machine/values/sequence.hpp"
#include "machine/values/sort.hpp"
#include "machine/values/special_methods.hpp"

namespace montmort::machine {
namespace {

// Returns the dict, or Value::fallback(). The source and the keywords may be Value::unbound().
Value store_pairs(Runtime& runtime, Value dict, Value source, Value keywords) {
    if (!source.is_unbound()) {
        const Value pairs = pairs_to_dict(runtime, source);
        if (pairs.same(Value::fallback())) return pairs;
        dict_merge(runtime, dict, pairs);
    }
    if (!keywords.is_unbound()) dict_merge(runtime, dict, keywords);
    return dict;
}

// Likewise, for a Counter.
Value store_counts(Runtime& runtime, BinaryOp op, Value counter, Value source, Value keywords) {
    // A loop forgets each undrawn die once it is counted.
    if (is_given(source) && (is_consumable(source) || holds_pooled(runtime, source))) return Value::fallback();
    // With two sources the second could stop after the first had made its changes, so a copy takes them.
    const Value changed = keywords.is_unbound() ? counter : shallow_copy(runtime, counter);
    if (is_given(source)) counter_update(runtime, op, changed, source);
    if (!keywords.is_unbound()) {
        counter_update(runtime, op, changed, keywords);
        dict_merge(runtime, counter, changed);
    }
    return counter;
}

Value none_unless_fallback(Value result) { return result.same(Value::fallback()) ? result : Value::none(); }

Value construct_dict(Runtime& runtime, const Arguments& arguments) {
    return store_pairs(runtime, make_dict(runtime), arguments[0], arguments.keywords);
}

Value construct_counter(Runtime& runtime, const Arguments& arguments) {
    if (arguments.keywords.is_unbound() && holds_pooled(runtime, arguments[0]))
        if (const Value counter = counter_of_dice(runtime, arguments[0]); !counter.is_unbound()) return counter;
    return store_counts(runtime, BinaryOp::add, make_dict(runtime, DictFlavour::counter), arguments[0],
                        arguments.keywords);
}

// Whether the prelude should gather an iterator's items before it counts them, to judge by the first.
Value is_to_gather(Runtime& runtime, const Arguments& arguments) {
    const bool would_pay = is_pooled(arguments[1]) && is_consumable(arguments[0]) && may_count_later(runtime);
    return would_pay ? begins_a_gathering(runtime, arguments[1]) : Value::boolean(false);
}

Value construct_defaultdict(Runtime& runtime, const Arguments& arguments) {
    const Value factory = or_none(arguments[0]);
    const Type type = type_of(factory);
    if (type != Type::none && type != Type::instance && !is_callable(factory))
        raise("TypeError", "first argument must be callable or None");
    const Value dict = make_dict(runtime, DictFlavour::defaultdict);
    dict.as<Compound>().extra = factory;
    return store_pairs(runtime, dict, arguments[1], arguments.keywords);
}

Value fromkeys(Runtime& runtime, const Arguments& arguments) {
    if (is_consumable(arguments[0])) return Value::fallback();
    const Value dict = make_dict(runtime);
    every_element(runtime, arguments[0], [&](Value key) {
        dict_store(runtime, dict, key, or_none(arguments[1]));
        return true;
    });
    return dict;
}

Value update_dict(Runtime& runtime, const Arguments& arguments) {
    return none_unless_fallback(store_pairs(runtime, arguments[0], arguments[1], arguments.keywords));
}

Value get(Runtime& runtime, const Arguments& arguments) {
    const Value item = dict_find(runtime, arguments[0], arguments[1]);
    return item.is_unbound() ? or_none(arguments[2]) : item;
}

Value subscript_dict(Runtime& runtime, const Arguments& arguments) {
    return get_item(runtime, arguments[0], arguments[1]);
}

Value setdefault(Runtime& runtime, const Arguments& arguments) {
    if (const Value item = dict_find(runtime, arguments[0], arguments[1]); !item.is_unbound()) return item;
    dict_store(runtime, arguments[0], arguments[1], or_none(arguments[2]));
    return or_none(arguments[2]);
}

Value pop_key(Runtime& runtime, const Arguments& arguments) {
    if (const Value item = dict_remove(runtime, arguments[0], arguments[1]); !item.is_unbound()) return item;
    if (!arguments.has(2)) raise_key_error(runtime, arguments[1]);
    return arguments[2];
}

Value popitem(Runtime& runtime, const Arguments& arguments) {
    const auto pairs = items_of(arguments[0]);
    if (pairs.empty()) raise("KeyError", "'popitem(): dictionary is empty'");
    const Value key = pairs[pairs.size() - 2];
    return make_pair(runtime, key, dict_remove(runtime, arguments[0], key));
}

Value clear_dict(Runtime&, const Arguments& arguments) {
    dict_clear(arguments[0]);
    return Value::none();
}

Value copy_dict(Runtime& runtime, const Arguments& arguments) { return shallow_copy(runtime, arguments[0]); }

template <Walk walk>
Value view(Runtime& runtime, const Arguments& arguments) {
    Compound& made = runtime.heap.compound(Type::view, 1);
    made.items[0] = arguments[0];
    made.flavour = static_cast<uint8_t>(walk);
    return Value::of(&made);
}

template <BinaryOp op>
Value update_counts(Runtime& runtime, const Arguments& arguments) {
    return none_unless_fallback(store_counts(runtime, op, arguments[0], arguments[1], arguments.keywords));
}

Value total(Runtime& runtime, const Arguments& arguments) {
    Value sum = Value::small(0);
    every_element(runtime, view<Walk::values>(runtime, arguments), [&](Value count) {
        sum = binary(runtime, BinaryOp::add, sum, count);
        return true;
    });
    return sum;
}

Value most_common(Runtime& runtime, const Arguments& arguments) {
    const Value ranked = sorted_by(runtime, elements(runtime, view<Walk::pairs>(runtime, arguments)),
                                   elements(runtime, view<Walk::values>(runtime, arguments)), true);
    uint32_t& size = to_change(ranked).size;
    if (is_given(arguments[1])) size = static_cast<uint32_t>(std::clamp<int64_t>(to_index(arguments[1]), 0, size));
    return ranked;
}

Value counter_fromkeys(Runtime&, const Arguments&) {
    raise("NotImplementedError", "Counter.fromkeys() is undefined", "use Counter(iterable)");
}

}  // namespace

void add_dict_natives(Natives& natives) {
    natives.insert(natives.end(),
                   {
                       {"builtins.dict", "source=, /, **kwargs", construct_dict},
                       {"dict.fromkeys", "iterable, value=, /", fromkeys, Trait::none, true},
                       {"dict.clear", "self, /", clear_dict},
                       {"dict.copy", "self, /", copy_dict},
                       {"dict.get", "self, key, default=, /", get},
                       {"dict.items", "self, /", view<Walk::pairs>},
                       {"dict.keys", "self, /", view<Walk::keys>},
                       {"dict.values", "self, /", view<Walk::values>},
                       {"dict.pop", "self, key, default=, /", pop_key},
                       {"dict.popitem", "self, /", popitem},
                       {"dict.setdefault", "self, key, default=, /", setdefault},
                       {"dict.update", "self, source=, /, **kwargs", update_dict},
                       {"dict.__getitem__", "self, key, /", subscript_dict},

                       {"collections.Counter", "iterable=, /, **kwargs", construct_counter},
                       {"builtins._is_to_gather", "iterable, first, /", is_to_gather},
                       {"Counter.elements", "self, /", leave_to_prelude},
                       {"Counter.fromkeys", "iterable, v=", counter_fromkeys, Trait::none, true},
                       {"Counter.most_common", "self, n=", most_common},
                       {"Counter.subtract", "self, iterable=, /, **kwargs", update_counts<BinaryOp::subtract>},
                       {"Counter.total", "self, /", total},
                       {"Counter.update", "self, iterable=, /, **kwargs", update_counts<BinaryOp::add>},

                       {"collections.defaultdict", "default_factory=, source=, /, **kwargs", construct_defaultdict},
                   });
}

}  // namespace montmort::machine
