#include "machine/values/counter.hpp"

#include "machine/values/dict.hpp"
#include "machine/values/iteration.hpp"
#include "machine/values/operators.hpp"
#include "machine/values/sorts.hpp"

namespace montmort::machine {
namespace {

Value combine_counts(Runtime& runtime, BinaryOp op, Value a, Value b) {
    if (op == BinaryOp::bit_or) return compare(runtime, CompareOp::less, a, b) ? b : a;
    if (op == BinaryOp::bit_and) return compare(runtime, CompareOp::less, a, b) ? a : b;
    if (op == BinaryOp::add) check_given_bools(runtime, "+", a, b);
    return binary(runtime, op, a, b);
}

}  // namespace

Value count_of(Runtime& runtime, Value counter, Value key) {
    const Value count = dict_find(runtime, counter, key);
    return count.is_unbound() ? Value::small(0) : count;
}

void counter_update(Runtime& runtime, BinaryOp op, Value counter, Value source) {
    const bool is_mapping = type_of(source) == Type::dict;
    if (is_mapping && op == BinaryOp::add && items_of(counter).empty()) return dict_merge(runtime, counter, source);
    const Value changes = make_dict(runtime);
    const auto change = [&](Value key, Value amount) {
        const Value changed = dict_find(runtime, changes, key);
        const Value count = changed.is_unbound() ? count_of(runtime, counter, key) : changed;
        dict_store(runtime, changes, key, combine_counts(runtime, op, count, amount));
        return true;
    };
    every_element(runtime, source, [&](Value key) {
        return change(key, is_mapping ? dict_find(runtime, source, key) : Value::small(1));
    });
    dict_merge(runtime, counter, changes);
}

Value counter_binary(Runtime& runtime, BinaryOp op, Value a, Value b, bool in_place) {
    const Value result = make_dict(runtime, DictFlavour::counter);
    every_key(runtime, a, b, [&](Value key) {
        if (op == BinaryOp::bit_and) {
            if (dict_find(runtime, a, key).is_unbound()) return true;
            if (!is_counter(b) && dict_find(runtime, b, key).is_unbound()) raise_key_error(runtime, key);
        }
        const Value count = combine_counts(runtime, op, count_of(runtime, a, key), count_of(runtime, b, key));
        if (compare(runtime, CompareOp::greater, count, Value::small(0))) dict_store(runtime, result, key, count);
        return true;
    });
    if (!in_place) return result;
    dict_clear(a);
    dict_merge(runtime, a, result);
    return a;
}

}  // namespace montmort::machine
