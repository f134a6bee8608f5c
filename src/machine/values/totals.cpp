#include "machine/values/totals.hpp"

#include <fmt/core.h>

#include <cmath>

#include "machine/values/abstract.hpp"
#include "machine/values/deferred.hpp"
#include "machine/values/failure.hpp"
#include "machine/values/operators.hpp"
#include "machine/values/symbols.hpp"
#include "machine/values/tracer.hpp"

namespace montmort::machine {
namespace {

using compile::Extent;
using exact::Rational;
using Sort = Total::Kind;

bool is_point(const Extent& extent) { return extent.low && extent.low == extent.high; }

// 0 if it may be 0.
int sign_of(const Extent& extent) {
    return extent.low && extent.low->sign() > 0 ? 1 : extent.high && extent.high->sign() < 0 ? -1 : 0;
}

Extent quotient(const Extent& a, const Extent& b) {
    return sign_of(b) < 0 ? combine(syntax::Op::divide, negated(a), negated(b)) : combine(syntax::Op::divide, a, b);
}

bool is_finite_number(Value value) { return is_exact(value.raw_type()) || value.raw_type() == Type::real; }

// Its limit is 0, so all that a run shows of it is its error.
bool is_error(const Total& total) {
    return total.kind == Sort::ratio && total.degree == 0 && sign_of(total.extent) == 0;
}

// The error falls as the root of the count, so at this gain it no longer vanishes. A percentage is no such gain.
bool is_magnified(const Total& total) {
    return is_error(total) && total.count > 0 && total.gain != 100 &&
           total.gain * total.gain >= total.count.to_double();
}

double size_of(const Total& total) { return total.extent.low ? std::abs(total.extent.low->to_double()) : 1; }

// The operand whose kind and loop the result takes.
const Total& leading(const Total& x, const Total& y) {
    const auto rank = [](const Total& total) {
        return std::tuple(total.kind == Sort::linear, total.kind == Sort::ratio, total.loop != Total::no_loop,
                          total.degree != 0);
    };
    return rank(x) >= rank(y) ? x : y;
}

Total sum_of(syntax::Op op, const Total& x, const Total& y) {
    const Extent nothing{0, 0};
    Total sum = leading(x, y);
    sum.degree = std::max(x.degree, y.degree);
    sum.extent = combine(op, x.degree < sum.degree ? nothing : x.extent, y.degree < sum.degree ? nothing : y.extent);
    sum.drift = combine(op, x.drift, y.drift);
    sum.gain = std::max(x.kind == Sort::ratio ? x.gain : 0, y.kind == Sort::ratio ? y.gain : 0);
    sum.is_curved = x.is_curved || y.is_curved;
    return sum;
}

}  // namespace

std::string Total::text() const {
    const auto end = [](const std::optional<Rational>& number) { return number ? number->str() : ""; };
    return fmt::format("{} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {}", end(drift.low), end(drift.high),
                       gain, is_curved, static_cast<int>(kind), addend.bits(), has_fraction, loop, name,
                       static_cast<int>(origin), path, contents, item, use.begin, goal.start, goal.key, end(extent.low),
                       end(extent.high), degree, count.str());
}

Value Totals::make(Total total) {
    const auto [known, is_new] = payloads_.try_emplace(total.text(), table_.size());
    if (is_new) table_.push_back(std::move(total));
    return Value::immediate(Type::total, known->second);
}

Value Totals::scaled(Runtime& runtime, size_t loop, const compile::Cuts::Mean& mean, Value count) {
    constexpr int64_t too_long_to_play = 20'000;
    Total total = number_of(count);
    total.loop = loop;
    if (total.degree == 0) total.count = total.extent.low.value();
    total.extent = combine(syntax::Op::multiply, total.extent, {mean.low, mean.high});
    total.drift = total.extent;
    if (total.degree > 0 || total.count > too_long_to_play) cuts.usage->long_loop = true;
    if (!mean.is_certain) total.kind = Sort::linear;
    if (!mean.is_certain || total.degree > 0) return make(std::move(total));
    note_count(total.extent.low.value(), true);
    return runtime.heap.number(total.extent.low.value());
}

void Totals::need(const Runtime& runtime, Value total) const {
    TrialNews news{.total = (*this)[total]};
    if (news.total.is_number()) news.total.origin = Total::Origin::use;
    Span use = std::exchange(news.total.use, {});
    if (use.file == nullptr) use = program.spans[runtime.reductions.running_site()];
    if (use.file != nullptr) news.use = locate(use);
    throw TrialNews(std::move(news));
}

bool Totals::may_be_no_number(Value value) const {
    if (is_total(value)) return (*this)[value].is_untyped;
    return value.raw_type() >= Type::none && value.raw_type() <= Type::method;
}

std::optional<Value> Totals::unknown_among(std::span<const Value> operands) {
    // An object's own operator may change something.
    for (const Value operand : operands)
        if (program.has_busy_methods && is_total(operand) && (*this)[operand].is_untyped) need_concrete(operand);
    for (const bool takes_unmeasured : {false, true})
        for (const Value operand : operands) {
            if (!is_total(operand) || (*this)[operand].is_number()) continue;
            Total derived = (*this)[operand];
            if (derived.kind == Sort::unmeasured) {
                if (takes_unmeasured) return operand;
                continue;
            }
            if (derived.kind == Sort::summing) derived.kind = Sort::carried;
            derived.is_untyped = std::ranges::any_of(operands, [&](Value x) { return may_be_no_number(x); });
            derived.item = -2;
            derived.addend = Value::none();
            return make(std::move(derived));
        }
    return std::nullopt;
}

Value Totals::misused(const Runtime& runtime, Total total, bool is_untyped) {
    if (total.kind != Sort::count) total.name.clear();
    return make({.kind = Sort::left,
                 .loop = total.loop,
                 .name = total.name,
                 .origin = Total::Origin::use,
                 .is_untyped = is_untyped,
                 .use = program.spans[runtime.reductions.running_site()],
                 .degree = total.kind == Sort::count ? total.degree : 0});
}

Total Totals::number_of(Value value) const {
    if (is_total(value)) return (*this)[value];
    const Rational number = to_rational(value);
    return {.kind = Sort::count, .extent = {number, number}};
}

// A large number that has nothing to do with the count would turn a long walk into a ratio.
bool Totals::is_count(const Total& divisor, const Total& counter) const {
    if (divisor.kind != Sort::count) return false;
    if (divisor.degree > 0) return true;
    if (counter.degree > 0 || !is_point(divisor.extent)) return false;
    const Rational& number = divisor.extent.low.value();
    return number == counter.count || (counters_.contains(number) && number >= counter.count) ||
           (divisors_.contains(number) && (number + 1 >= counter.count || 100 * number == counter.count));
}

Value Totals::binary(Runtime& runtime, BinaryOp op, Value a, Value b, bool in_place) {
    const Value total = is_total(a) ? a : b;
    const Value other = is_total(a) ? b : a;
    // The change to a container would be lost.
    if (!is_total(other) && !is_erasable(other)) need(runtime, total);
    if (in_place && is_total(a) && (*this)[a].is_container) need(runtime, a);
    const auto is_summing = [&](Value x) { return is_total(x) && (*this)[x].kind == Sort::summing; };
    const bool adds_to_left = (op == BinaryOp::add || op == BinaryOp::subtract) && is_summing(a);
    if (adds_to_left || (op == BinaryOp::add && is_summing(b))) {
        Total sum = (*this)[adds_to_left ? a : b];
        const Value added = adds_to_left ? b : a;
        const Type type = added.raw_type();
        sum.has_fraction |= type == Type::fraction || type == Type::real || type == Type::total;
        if (is_total(added) && (*this)[added].kind < Sort::unmeasured && sum.addend.is_none()) sum.addend = added;
        return make(std::move(sum));
    }
    if (const std::optional<Value> unknown = unknown_among(std::array{a, b})) return *unknown;
    if (other.raw_type() == Type::erased) return lost_with(runtime, other);
    if (!is_total(other) && other.is_abstract()) return make_concrete(runtime, other);
    if (!is_total(other) && !is_finite_number(other)) return misused(runtime, (*this)[total], may_be_no_number(other));
    return arithmetic(runtime, op, number_of(a), number_of(b));
}

Value Totals::arithmetic(Runtime& runtime, BinaryOp op, const Total& x, const Total& y) {
    const Total& blamed = leading(x, y);
    if (op == BinaryOp::add || op == BinaryOp::subtract)
        return make(sum_of(op == BinaryOp::add ? syntax::Op::add : syntax::Op::subtract, x, y));
    if (op == BinaryOp::power || op == BinaryOp::modulo)
        return function(runtime, op == BinaryOp::power ? "**" : "%", std::array{x, y});
    if (op > BinaryOp::power) return misused(runtime, blamed);

    const Total& other = &blamed == &x ? y : x;
    Total result = blamed;
    result.is_curved = x.is_curved || y.is_curved || (op == BinaryOp::multiply && other.kind == Sort::ratio);
    if (op == BinaryOp::multiply) {
        if (x.kind == Sort::linear && y.kind == Sort::linear) return misused(runtime, x);
        Total inverse = other;
        inverse.degree = -inverse.degree;
        inverse.extent = quotient({1, 1}, inverse.extent);
        if (result.kind == Sort::linear && is_count(inverse, result)) result.kind = Sort::ratio;
        result.degree = x.degree + y.degree;
        result.extent = combine(syntax::Op::multiply, x.extent, y.extent);
        result.drift = combine(syntax::Op::multiply, blamed.drift, other.extent);
        result.gain = blamed.gain * size_of(other);
        if (other.kind == Sort::ratio && (is_magnified(x) || is_magnified(y))) return misused(runtime, blamed);
    } else {
        if (y.kind == Sort::count && y.extent == Extent{0, 0}) raise("ZeroDivisionError", "division by zero");
        if (sign_of(y.extent) == 0 || (y.kind == Sort::linear && sign_of(y.drift) == 0) ||
            (y.kind == Sort::linear && x.kind != Sort::linear && !is_count(x, y)))
            return misused(runtime, y);
        if (y.kind == Sort::linear || (x.kind == Sort::linear && is_count(y, x))) result.kind = Sort::ratio;
        result.degree = x.degree - y.degree;
        result.extent = quotient(x.extent, y.extent);
        result.drift = quotient(x.drift, y.extent);
        result.gain = x.gain / size_of(y);
    }
    if (blamed.kind != Sort::ratio) result.gain = 1;
    if (result.kind != Sort::linear) result.drift = {0, 0};
    if (result.is_curved && is_magnified(result)) return misused(runtime, result);
    if (result.kind == Sort::ratio) cuts.usage->ratio = true;
    return op == BinaryOp::floor_divide ? function(runtime, "math.floor", std::array{result}) : make(std::move(result));
}

Value Totals::compare(Runtime& runtime, CompareOp op, Value a, Value b) {
    if (const std::optional<Value> unknown = unknown_among(std::array{a, b})) return *unknown;
    const Value other = is_total(a) ? b : a;
    if (!is_total(other) && other.is_abstract()) return make_concrete(runtime, other);
    // Against an infinity, or something that is not a number, every finite number compares alike.
    const auto stand_in = [](Value x) { return is_total(x) ? Value::small(0) : x; };
    if (!is_total(other) && !is_finite_number(other))
        return Value::boolean(machine::compare(runtime, op, stand_in(a), stand_in(b)));
    const Total gap = sum_of(syntax::Op::subtract, number_of(a), number_of(b));
    const auto weighs_error = [&](const Total& error, const Total& bound) {
        return is_magnified(error) || (is_error(error) && bound.kind == Sort::ratio);
    };
    if (gap.kind == Sort::linear || sign_of(gap.extent) == 0 || repeated_.contains(gap.loop) ||
        weighs_error(number_of(a), number_of(b)) || weighs_error(number_of(b), number_of(a)))
        return misused(runtime, gap);
    return Value::boolean(holds(op, sign_of(gap.extent)));
}

Value Totals::call(Runtime& runtime, std::string_view name, std::span<const Value> arguments) {
    if (name.starts_with("builtins._")) return Value::unbound();
    if (name == "builtins.float" && arguments.size() == 1) return arguments[0];
    if ((name == "builtins.min" || name == "builtins.max") && arguments.size() == 1) return Value::unbound();
    if (const std::optional<Value> unknown = unknown_among(arguments)) return *unknown;
    std::vector<Total> numbers;
    for (const Value argument : arguments) {
        if (argument.raw_type() == Type::string && is_total(arguments[0]))
            return misused(runtime, (*this)[arguments[0]]);
        if (!is_total(argument) && !is_finite_number(argument)) return Value::unbound();
        numbers.push_back(number_of(argument));
    }
    if (name == "builtins.min" || name == "builtins.max") return Value::unbound();
    if (name == "builtins.int" && numbers.size() == 1 && numbers[0].kind == Sort::count && numbers[0].degree > 0)
        return arguments[0];
    if (name == "fractions.Fraction" && numbers.size() == 2)
        return arithmetic(runtime, BinaryOp::divide, numbers[0], numbers[1]);
    return function(runtime, name.ends_with(".pow") && numbers.size() == 2 ? "**" : name, numbers);
}

// Any function is sound on ratios, where it does not jump.
Value Totals::function(Runtime& runtime, std::string_view name, std::span<const Total> arguments) {
    Total result{.kind = Sort::ratio, .is_curved = true};
    std::vector<exact::Real> point;
    std::vector<Value> operands;
    for (const Total& argument : arguments) {
        const auto& [low, high] = argument.degree < 0 ? Extent{0, 0} : argument.extent;
        if (argument.kind == Sort::linear || is_magnified(argument) || repeated_.contains(argument.loop) ||
            argument.degree > 0 || !low || !high)
            return misused(runtime, argument);
        if (argument.kind == Sort::count && low == high) {
            operands.push_back(runtime.heap.number(*low));
            continue;
        }
        result.loop = std::min(result.loop, argument.loop);
        result.count = std::max(result.count, argument.count);
        operands.push_back(Tracer::input(point.size()));
        const int64_t bits = low == high ? cuts.bits + 4 * static_cast<int64_t>(low->bits()) : cuts.bits;
        point.push_back(low == high ? exact::Real(*low, bits)
                                    : hull(exact::Real(*low, bits), exact::Real(*high, bits)));
    }
    Tracer tracer;
    tracer.set_point(std::move(point), cuts.bits);
    tracer.enter_call();
    Value value = Value::unbound();
    try {
        value = name == "**" || name == "%"
                    ? tracer.binary(runtime, name == "%" ? BinaryOp::modulo : BinaryOp::power, operands[0], operands[1])
                    : tracer.call(runtime, name, operands);
    } catch (const Error& error) {
        if (error.message != Tracer::open_test) throw;
        return misused(runtime, result);
    }
    if (value.is_unbound()) return result.loop == Total::no_loop ? value : misused(runtime, result);
    const auto is_tie = [&](const auto& test) { return tracer.trace().values[test.step].is_zero(); };
    const bool jumps = name == "%" || !is_formula(value);
    const bool is_of_ratio = std::ranges::count(arguments, Sort::ratio, &Total::kind) > 0;
    if (jumps && is_of_ratio && std::ranges::any_of(tracer.trace().tests, is_tie)) return misused(runtime, result);
    if (!is_formula(value)) return value;
    const exact::Real real = tracer.value_of(value);
    result.extent = real.fraction() != nullptr ? Extent{*real.fraction(), *real.fraction()}
                                               : Extent{real.rounded_down(), real.rounded_up()};
    return make(std::move(result));
}

Value Totals::settle(Runtime& runtime, Value total) const {
    const Total& number = (*this)[total];
    if (!number.is_number()) need(runtime, total);
    // Within a pass, the mean of one loop must not stand in for its value.
    if (cuts.goal.kind != compile::Cuts::Goal::Kind::question &&
        (number.kind != Sort::ratio || !is_point(number.extent)))
        need(runtime, total);
    cuts.usage->total = true;
    if (number.degree < 0) return Value::small(0);
    if (number.degree > 0) {
        cuts.usage->growth = true;
        return runtime.heap.string("");
    }
    if (!is_point(number.extent)) cuts.usage->enclosure = true;
    const std::optional<Rational>& end = cuts.takes_high ? number.extent.high : number.extent.low;
    return end ? runtime.heap.number(*end) : Value::infinity(!cuts.takes_high);
}

}  // namespace montmort::machine
