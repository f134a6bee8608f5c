// The special methods of operators.

#include "machine/values/special_methods.hpp"

#include <algorithm>
#include <vector>

#include "machine/values/abstract.hpp"
#include "machine/values/outcome.hpp"

namespace montmort::machine {
namespace {

struct OperatorNames {
    std::string_view symbol, method, reflected, in_place;
};

// In the order of BinaryOp.
constexpr auto arithmetic_names = std::to_array<OperatorNames>({
    {"+", "__add__", "__radd__", "__iadd__"},
    {"-", "__sub__", "__rsub__", "__isub__"},
    {"*", "__mul__", "__rmul__", "__imul__"},
    {"/", "__truediv__", "__rtruediv__", "__itruediv__"},
    {"//", "__floordiv__", "__rfloordiv__", "__ifloordiv__"},
    {"%", "__mod__", "__rmod__", "__imod__"},
    {"**", "__pow__", "__rpow__", "__ipow__"},
    {"<<", "__lshift__", "__rlshift__", "__ilshift__"},
    {">>", "__rshift__", "__rrshift__", "__irshift__"},
    {"&", "__and__", "__rand__", "__iand__"},
    {"|", "__or__", "__ror__", "__ior__"},
    {"^", "__xor__", "__rxor__", "__ixor__"},
});

// In the order of CompareOp.
constexpr auto comparison_names = std::to_array<OperatorNames>({
    {"<", "__lt__", "__gt__", {}},
    {"<=", "__le__", "__ge__", {}},
    {">", "__gt__", "__lt__", {}},
    {">=", "__ge__", "__le__", {}},
    {"==", "__eq__", "__eq__", {}},
    {"!=", "__ne__", "__ne__", {}},
});

bool is_below(Value type, Value ancestor) {
    while (!type.is_none())
        if (type = base_of(type); !type.is_none() && type.same(ancestor)) return true;
    return false;
}

// The calls that an operator tries, until one gives other than NotImplemented.
class Attempts {
public:
    Attempts(Runtime& runtime, Value a, Value b) : runtime_(runtime), a_(a), b_(b) {}

    void add(std::string_view name, bool is_reflected) {
        const Value self = is_reflected ? b_ : a_, other = is_reflected ? a_ : b_;
        if (const Value method = special_method(runtime_, self, name); !method.is_unbound()) {
            calls_.at(size_++) = with_arguments(runtime_.heap, method, other);
        } else if (name == "__ne__") {
            if (const Value equality = special_method(runtime_, self, "__eq__"); !equality.is_unbound())
                calls_.at(size_++) = helper_call(runtime_, Helper::negated, equality, other);
        }
    }

    Value call(std::string_view symbol) const {
        if (size_ == 0) return Value::unbound();
        for (const Value operand : {a_, b_}) {
            // It may have methods of its own.
            const bool is_lost = operand.raw_type() == Type::erased && !Lumps::is_lump(operand);
            if (runtime_.objects->are_own && (is_lost || operand.is_unread())) typed(runtime_, operand);
        }
        const Value calls = runtime_.heap.compound_of(Type::tuple, std::span(calls_).first(size_));
        return helper_call(runtime_, Helper::operate, calls, runtime_.heap.string(symbol), a_, b_);
    }

private:
    Runtime& runtime_;
    Value a_, b_;
    std::array<Value, 3> calls_{};
    size_t size_ = 0;
};

}  // namespace

Value class_behind(const Runtime& runtime, Value value) {
    if (!Lumps::is_lump(value)) return class_of(value);
    const std::span<const Value> cards = runtime.lumps.values(value);
    const Value type = class_of(cards[0]);
    if (!std::ranges::all_of(cards, [&](Value card) { return class_of(card).same(type); })) need_concrete(value);
    return type;
}

Value special_method(Runtime& runtime, Value value, std::string_view name) {
    const Value found = class_attribute(class_behind(runtime, value), name);
    if (found.is_unbound()) return found;
    if (found.raw_type() == Type::function || is_class(value)) return with_arguments(runtime.heap, found, value);
    return value_of(runtime, bind_attribute(runtime, found, value, name));
}

bool is_callable(Value value) {
    const Type type = value.raw_type() == Type::formula ? Type::formula : type_of(value);
    return type == Type::function || type == Type::native || type == Type::method || type == Type::record_type ||
           type == Type::class_;
}

Value record_type_of(Runtime& runtime, Value shape) {
    Compound& type = runtime.heap.compound(Type::record_type, 0);
    type.extra = shape;
    return Value::of(&type);
}

Value unary_call(Runtime& runtime, UnaryOp op, Value a) {
    constexpr std::array names{"__neg__", "__pos__", "__invert__"};
    if (op != UnaryOp::logical_not) return special_method(runtime, a, names.at(static_cast<size_t>(op)));
    const Value call = truth_call(runtime, a);
    return call.is_unbound() ? call : helper_call(runtime, Helper::negated, call);
}

Value binary_call(Runtime& runtime, BinaryOp op, Value a, Value b, bool in_place) {
    const Value left = class_behind(runtime, a), right = class_behind(runtime, b);
    if (left.is_none() && right.is_none()) return Value::unbound();
    const OperatorNames& names = arithmetic_names.at(static_cast<size_t>(op));
    const Value reflected = class_attribute(right, names.reflected);
    if (op == BinaryOp::modulo && !reflected.is_unbound() && left.is_none()) {
        const bool is_word = a.raw_type() == Type::erased || a.raw_type() == Type::pooled;
        if ((is_word ? typed(runtime, a) : a).raw_type() == Type::string) return Value::unbound();
    }
    const bool right_is_first = is_below(right, left) && !reflected.same(class_attribute(left, names.reflected));
    Attempts attempts(runtime, a, b);
    if (in_place) attempts.add(names.in_place, false);
    if (right_is_first) attempts.add(names.reflected, true);
    attempts.add(names.method, false);
    if (!right_is_first && !right.same(left)) attempts.add(names.reflected, true);
    return attempts.call(names.symbol);
}

Value comparison_call(Runtime& runtime, CompareOp op, Value a, Value b) {
    const Value left = class_behind(runtime, a), right = class_behind(runtime, b);
    if (left.is_none() && right.is_none()) return Value::unbound();
    const OperatorNames& names = comparison_names.at(static_cast<size_t>(op));
    const bool right_is_first = is_below(right, left);
    // A record that lacks the method has a tuple's, which never declines another tuple.
    const auto is_tuple = [&](Value x) {
        return (Lumps::is_lump(x) ? runtime.lumps.values(x)[0] : x).raw_type() == Type::tuple;
    };
    if (is_tuple(a) && is_tuple(b)) {
        const bool is_reflected = right_is_first || left.is_none();
        if (class_attribute(is_reflected ? right : left, is_reflected ? names.reflected : names.method).is_unbound())
            return Value::unbound();
    }
    Attempts attempts(runtime, a, b);
    if (right_is_first) attempts.add(names.reflected, true);
    attempts.add(names.method, false);
    if (!right_is_first) attempts.add(names.reflected, true);
    return attempts.call(names.symbol);
}

Value truth_call(Runtime& runtime, Value value) {
    Value method = special_method(runtime, value, "__bool__");
    if (method.is_unbound()) method = special_method(runtime, value, "__len__");
    return method.is_unbound() ? method : helper_call(runtime, Helper::holds, method);
}

}  // namespace montmort::machine
