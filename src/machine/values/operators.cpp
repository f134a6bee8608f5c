#include "machine/values/operators.hpp"

#include <fmt/core.h>

#include <array>

#include "machine/values/abstract.hpp"
#include "machine/values/counter.hpp"
#include "machine/values/failure.hpp"
#include "machine/values/iteration.hpp"
#include "machine/values/range.hpp"
#include "machine/values/sequence.hpp"
#include "machine/values/set.hpp"
#include "machine/values/shuffling.hpp"
#include "machine/values/special_methods.hpp"
#include "machine/values/text.hpp"

namespace montmort::machine {
namespace {

// Each of these gives Value::unbound() where the operator does not apply to the types.

Value add_sequences(Runtime& runtime, Value a, Value b, bool in_place) {
    const Type type = type_of(a);
    if (in_place && (type == Type::list || type == Type::deque)) {
        const Value source = to_copy(runtime, b, a);
        if (source.is_signal()) return source;
        extend_right(runtime, a, elements(runtime, source));
        return a;
    }
    if (!holds_sequence(type) && type != Type::string) return Value::unbound();
    if (type != type_of(b))
        raise("TypeError", fmt::format(R"(can only concatenate {0} (not "{1}") to {0})",
                                       type == Type::tuple ? "tuple" : type_name(a), type_name(b)));
    return concatenate(runtime, a, b);
}

Value multiply_sequence(Runtime& runtime, Value sequence, Value times, bool in_place) {
    if (!holds_sequence(type_of(sequence)) && type_of(sequence) != Type::string) return Value::unbound();
    if (type_of(times) != Type::integer && type_of(times) != Type::boolean)
        raise("TypeError", fmt::format("can't multiply sequence by non-int of type '{}'", type_name(times)));
    return replicate(runtime, sequence, to_index(times), in_place);
}

Value combine_sets(Runtime& runtime, BinaryOp op, Value a, Value b, bool in_place) {
    if (is_set(type_of(a)) && is_set(type_of(b))) {
        if (!in_place || type_of(a) == Type::frozenset) return set_binary(runtime, op, a, b);
        if (items_of(b).size() == 1 && op == BinaryOp::bit_or)
            set_add(runtime, a, items_of(b)[0]);
        else
            set_assign(runtime, a, set_binary(runtime, op, a, b));
        return a;
    }
    // A view of a dict combines with any iterable, and gives a set.
    const auto is_set_view = [](Value value) { return type_of(value) == Type::view && is_set_like(value); };
    if (!is_set_view(a) && !is_set_view(b)) return Value::unbound();
    return set_binary(runtime, op, make_set(runtime, Type::set, elements(runtime, a)), as_set(runtime, b));
}

Value join_dicts(Runtime& runtime, Value a, Value b, bool in_place) {
    if (in_place) {
        const Value pairs = pairs_to_dict(runtime, b);
        if (pairs.same(Value::fallback())) refuse("`|=` on a dict cannot read an iterator", "call its `update` method");
        dict_merge(runtime, a, pairs);
        return a;
    }
    if (type_of(b) != Type::dict) return Value::unbound();
    const Value result = make_dict(runtime);
    for (const Value part : {a, b}) {
        if (dict_flavour(part) == DictFlavour::defaultdict && dict_flavour(result) == DictFlavour::plain) {
            result.as().flavour = part.as().flavour;
            result.as<Compound>().extra = part.as<Compound>().extra;
        }
        dict_merge(runtime, result, part);
    }
    return result;
}

Value container_binary(Runtime& runtime, BinaryOp op, Value a, Value b, bool in_place) {
    const bool on_multisets =
        op == BinaryOp::add || op == BinaryOp::subtract || op == BinaryOp::bit_or || op == BinaryOp::bit_and;
    if (on_multisets && is_counter(a) && (is_counter(b) || (in_place && type_of(b) == Type::dict)))
        return counter_binary(runtime, op, a, b, in_place);
    switch (op) {
    case BinaryOp::add: return add_sequences(runtime, a, b, in_place);
    case BinaryOp::multiply: {
        const Value result = multiply_sequence(runtime, a, b, in_place);
        return result.is_unbound() ? multiply_sequence(runtime, b, a, false) : result;
    }
    case BinaryOp::modulo: return type_of(a) == Type::string ? percent_format(runtime, a, b) : Value::unbound();
    case BinaryOp::bit_or:
        if ((type_of(a) == Type::native && type_of(b) == Type::native) || is_class(a) || is_class(b))
            refuse("a union of types is not supported", "give `isinstance` a tuple of types");
        if (type_of(a) == Type::dict && (in_place ? !is_counter(a) : type_of(b) == Type::dict))
            return join_dicts(runtime, a, b, in_place);
        [[fallthrough]];
    case BinaryOp::subtract:
    case BinaryOp::bit_and:
    case BinaryOp::bit_xor: return combine_sets(runtime, op, a, b, in_place);
    default: return Value::unbound();
    }
}

}  // namespace

bool truth(Runtime& runtime, Value value) {
    if (value.is_small()) return value.as_small() != 0;
    if (has_methods(runtime, value))
        if (const Value call = truth_call(runtime, value); !call.is_unbound())
            return truth(runtime, runtime.objects->run(call));
    if (value.is_abstract()) return abstract_truth(runtime, value);
    switch (type_of(value)) {
    case Type::boolean: return value.payload() != 0;
    case Type::none: return false;
    case Type::real: return value.as<Real>().value != 0;
    case Type::string: return value.as<String>().bytes != 0;
    case Type::tuple:
    case Type::frozenset:
    case Type::list:
    case Type::deque:
    case Type::set:
    case Type::dict: return value.as<Compound>().size != 0;
    case Type::view: return truth(runtime, items_of(value)[0]);
    case Type::range: return truth(runtime, range_length(runtime, value));
    default: return true;
    }
}

Value unary(Runtime& runtime, UnaryOp op, Value a) {
    if (has_methods(runtime, a))
        if (const Value call = unary_call(runtime, op, a); !call.is_unbound()) return runtime.objects->run(call);
    if (a.is_abstract()) return abstract_unary(runtime, op, a);
    if (op == UnaryOp::logical_not) return Value::boolean(!truth(runtime, a));
    if (is_number(type_of(a))) return number_unary(runtime, op, a);
    if (is_counter(a) && op != UnaryOp::invert)
        return counter_binary(runtime, op == UnaryOp::plus ? BinaryOp::add : BinaryOp::subtract,
                              make_dict(runtime, DictFlavour::counter), a, false);
    constexpr std::array symbols{"-", "+", "~"};
    raise("TypeError",
          fmt::format("bad operand type for unary {}: '{}'", symbols.at(static_cast<size_t>(op)), type_name(a)));
}

Value binary(Runtime& runtime, BinaryOp op, Value a, Value b, bool in_place) {
    if (a.is_small() && b.is_small()) {
        if (op == BinaryOp::add) return runtime.heap.integer(a.as_small() + b.as_small());
        return number_binary(runtime, op, a, b);
    }
    if (has_methods(runtime, a) || has_methods(runtime, b))
        if (const Value call = binary_call(runtime, op, a, b, in_place); !call.is_unbound())
            return runtime.objects->run(call);
    if (a.is_abstract() || b.is_abstract()) return abstract_binary(runtime, op, a, b, in_place);
    if (is_number(type_of(a)) && is_number(type_of(b))) return number_binary(runtime, op, a, b);
    if (const Value result = container_binary(runtime, op, a, b, in_place); !result.is_unbound()) return result;
    raise("TypeError", fmt::format("unsupported operand type(s) for {}{}: '{}' and '{}'", spelling(op),
                                   in_place ? "=" : "", type_name(a), type_name(b)));
}

}  // namespace montmort::machine
