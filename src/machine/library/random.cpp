#include <fmt/core.h>

#include <algorithm>

#include "exact/scaled.hpp"
#include "graph/counter_system.hpp"
#include "machine/library/machine_natives.hpp"
#include "machine/values/abstract.hpp"
#include "machine/values/deferred.hpp"
#include "machine/values/draws.hpp"
#include "machine/values/failure.hpp"
#include "machine/values/iteration.hpp"
#include "machine/values/operators.hpp"
#include "machine/values/pools/patterns.hpp"
#include "machine/values/pools/pools.hpp"
#include "machine/values/shuffling.hpp"
#include "machine/values/sorts.hpp"
#include "machine/values/symbols.hpp"
#include "machine/values/text.hpp"

namespace montmort::machine {
namespace {

using exact::Integer;

// start + step * u, for u uniform below `count`.
Value draw_progression(Runtime& runtime, const Integer& start, const Integer& step, const Integer& count) {
    Chance& chance = runtime.chance;
    Heap& heap = runtime.heap;
    const bool is_position = count.is_small() && chance.may_index_a_bag(count.small()) && start == 0 && step == 1;
    if (runtime.pools != nullptr && runtime.pools->labels.are_in_use() && !is_position)
        if (const Value label = runtime.pools->labels.draw(runtime, start, step, count); !label.is_unbound())
            return label;
    if (const std::optional<uint32_t> site = deferring_site(runtime); site && !count.is_one() && !is_position)
        if (const Value die = defer_draw(runtime, *site, runtime.pools->laws.of_range(start, step, count));
            !die.is_unbound())
            return die;
    if (count.is_small() && ((count.small() <= widest_eager_range && !is_position) || runtime.simulating ||
                             chance.sampling || !runtime.reductions.has(Reduction::ranges))) {
        const std::optional<uint64_t> position = chance.pick(count.small());
        return position ? drew(runtime, heap.number(start + step * static_cast<int64_t>(*position))) : Value::suspend();
    }
    if (runtime.pools != nullptr && runtime.pools->labels.waits_for_a_state()) return Value::suspend();
    ++chance.effects;
    if (chance.sampling) return heap.number(start + step * sample_below(chance.random, count));
    if (runtime.simulating) return Value::suspend();
    if (chance.counting) chance.plays *= count;
    runtime.reductions.applied(Reduction::ranges);
    return make_deferred(heap, make_source(heap, heap.number(count)), heap.number(step), heap.number(start));
}

Value draw_range(Runtime& runtime, const Integer& start, const Integer& stop, const Integer& step) {
    if (step.sign() == 0) raise("ValueError", "zero step for randrange()");
    const Integer count = step == 1 ? stop - start : -floor_divide(start - stop, step);
    if (count.sign() <= 0)
        raise("ValueError", fmt::format("empty range for randrange() ({}, {})", start.str(), stop.str()));
    return draw_progression(runtime, start, step, count);
}

// Python's randrange has its own error for a fraction.
Integer whole(Value value) {
    if (type_of(value) == Type::fraction) raise("ValueError", "non-integer argument for randrange()");
    return to_integer(value);
}

// From `start` up to `stop`, one of which is a formula in counters. The draw is a further symbol.
Value draw_symbol(Runtime& runtime, Value start, Value stop) {
    for (const Value end : {start, stop}) is_formula(end) ? check_whole(runtime, end) : void(whole(end));
    const Value count = binary(runtime, BinaryOp::subtract, stop, start);
    if (compare(runtime, CompareOp::less_equal, count, Value::small(0)))
        raise("ValueError", "empty range for randrange()");
    Symbols& symbols = *runtime.symbols;
    if (!is_formula(count)) {
        const std::optional<uint64_t> position = runtime.chance.pick(to_index(count));
        return position ? binary(runtime, BinaryOp::add, start, Value::small(static_cast<int64_t>(*position)))
                        : Value::suspend();
    }
    ++runtime.chance.effects;
    if (std::exchange(runtime.chance.branch, Chance::no_branch) == Chance::no_branch) return Value::suspend();
    symbols.outcomes = symbols.formula_of(count);
    return symbols.value_of(runtime.heap, symbols.formula_of(start) + Formula::symbol(graph::CounterSystem::draw));
}

Value randint(Runtime& runtime, const Arguments& arguments) {
    if (is_formula(arguments[0]) || is_formula(arguments[1]))
        return draw_symbol(runtime, arguments[0], binary(runtime, BinaryOp::add, arguments[1], Value::small(1)));
    for (const Value end : {arguments[0], arguments[1]})
        if (end.is_abstract()) return make_concrete(runtime, end);
    return draw_range(runtime, whole(arguments[0]), whole(arguments[1]) + 1, 1);
}

Value randrange(Runtime& runtime, const Arguments& arguments) {
    if (!arguments.has(2) && (is_formula(arguments[0]) || is_formula(arguments[1])))
        return arguments.has(1) ? draw_symbol(runtime, arguments[0], arguments[1])
                                : draw_symbol(runtime, Value::small(0), arguments[0]);
    if (arguments[0].is_abstract()) return make_concrete(runtime, arguments[0]);
    const Integer step = arguments.has(2) ? whole(arguments[2]) : 1;
    if (arguments.has(1) && !arguments[1].is_none())
        return draw_range(runtime, whole(arguments[0]), whole(arguments[1]), step);
    if (step != 1) raise("TypeError", "Missing a non-None stop argument");
    return draw_range(runtime, 0, whole(arguments[0]), 1);
}

Value getrandbits(Runtime& runtime, const Arguments& arguments) {
    const int64_t bits = to_index(arguments[0]);
    if (bits < 0) raise("ValueError", "number of bits must be non-negative");
    if (static_cast<uint64_t>(bits) >= max_bits) exceed("getrandbits() is asked for too many bits");
    return draw_progression(runtime, 0, 1, Integer(1) << bits);
}

// How many positions a population has. Python indexes it, so a set will not do, and a dict gives its values.
Integer population_size(Value population) {
    switch (type_of(population)) {
    case Type::string: return population.as<String>().length;
    case Type::list:
    case Type::tuple:
    case Type::deque: return population.as<Compound>().size;
    case Type::dict: return population.as<Compound>().size / 2;
    case Type::range: {
        const std::span<Value> range = items_of(population);
        return std::max<Integer>(0, -floor_divide(to_integer(range[0]) - to_integer(range[1]), to_integer(range[2])));
    }
    default: break;
    }
    raise("TypeError", fmt::format("cannot draw from a '{}' object, which has no positions", type_name(population)),
          "make it a list first, as with sorted(...)");
}

Value item_at(Runtime& runtime, Value population, uint64_t position) {
    const Value item = get_item(runtime, population, Value::small(static_cast<int64_t>(position)));
    if (item.is_signal()) refuse("a draw from a defaultdict would add a key to it", "draw from list(...) of it");
    return drew(runtime, item);
}

// An undrawn die, Value::suspend(), or Value::unbound() if the draw is to be made at once. The weights are as
// `choice_weights` gives them, if there are any.
Value defer_choice(Runtime& runtime, Value population, std::span<const Value> weighted) {
    const std::optional<uint32_t> site = deferring_site(runtime);
    if (!site) return Value::unbound();
    const Integer size = population_size(population);
    if (size == 1 || weighted.size() == 2) return Value::unbound();
    if (type_of(population) == Type::dict || size > Law::most_faces) return defer_draw(runtime, *site, std::nullopt);
    const std::span<const Value> items = elements(runtime, population);
    if (std::ranges::any_of(items, &Value::is_abstract) || std::ranges::any_of(weighted, &Value::is_abstract))
        return Value::unbound();
    if (weighted.empty()) return defer_draw(runtime, *site, runtime.pools->laws.of(items, {}));

    std::vector<Value> outcomes;
    std::vector<exact::Rational> chances;
    for (size_t i = 0; i < weighted.size(); i += 2) {
        outcomes.push_back(items[to_index(weighted[i + 1])]);
        chances.push_back(runtime.chance.counting ? 1 : to_rational(weighted[i]));
    }
    return defer_draw(runtime, *site,
                      runtime.pools->laws.of(outcomes, exact::over_one_denominator(chances).numerators));
}

Value choice(Runtime& runtime, const Arguments& arguments) {
    const Value population = without_dice(runtime, arguments[0]);
    if (population.is_signal()) return population;
    if (type_of(population) == Type::range && std::ranges::any_of(items_of(population), is_formula) &&
        to_index(items_of(population)[2]) == 1)
        return draw_symbol(runtime, items_of(population)[0], items_of(population)[1]);
    const Integer size = population_size(population);
    if (size.sign() == 0) raise("IndexError", "Cannot choose from an empty sequence");
    if (type_of(population) == Type::range)
        return draw_progression(runtime, to_integer(items_of(population)[0]), to_integer(items_of(population)[2]),
                                size);
    // A random position of a shuffled list gives what `sample` would.
    if (holds_unread(runtime, population)) return Value::fallback();
    if (runtime.pools != nullptr && runtime.pools->labels.are_in_use())
        if (const Value label = runtime.pools->labels.draw(runtime, population); !label.is_unbound()) return label;
    if (const Value die = defer_choice(runtime, population, {}); !die.is_unbound()) return die;
    const std::optional<uint64_t> position = runtime.chance.pick(size.small());
    return position ? item_at(runtime, population, *position) : Value::suspend();
}

// The weights that `choices` was given, checked as Python checks them. The tuple holds each positive one, and then its
// position.
Value choice_weights(Runtime& runtime, const Arguments& arguments) {
    const std::span<const Value> given = elements(runtime, arguments[1]);
    const bool cumulative = truth(runtime, arguments[2]);
    if (population_size(arguments[0]) != static_cast<int64_t>(given.size()))
        raise("ValueError", "The number of weights does not match the population");
    if (given.empty()) raise("IndexError", "list index out of range");
    if (!cumulative && given.size() > 1) check_given_bools(runtime, "choices", given[0], given[1]);
    Compound& weights = runtime.heap.compound(Type::tuple, 2 * given.size());
    weights.size = 0;
    Value total = Value::small(0);
    bool negative = false;
    for (size_t position = 0; position < given.size(); ++position) {
        Value weight = given[position];
        if (!is_formula(weight) && type_of(weight) == Type::infinity)
            raise("ValueError", "Total of weights must be finite");
        if (cumulative) weight = binary(runtime, BinaryOp::subtract, weight, total);
        total = binary(runtime, BinaryOp::add, total, weight);
        if (compare(runtime, CompareOp::greater, weight, Value::small(0))) {
            weights.items[weights.size++] = weight;
            weights.items[weights.size++] = Value::small(static_cast<int64_t>(position));
        } else {
            negative |= compare(runtime, CompareOp::less, weight, Value::small(0));
        }
    }
    if (compare(runtime, CompareOp::less_equal, total, Value::small(0)))
        raise("ValueError", "Total of weights must be greater than zero");
    if (negative)
        refuse("a weight is negative, which Python does not check and gives no meaning", "use max(0, weight)");
    return Value::of(&weights);
}

size_t sample_weighted(Random& random, std::span<const Value> weights) {
    double total = 0;
    for (size_t i = 0; i < weights.size(); i += 2) total += to_double(weights[i]);
    double left = random.unit() * total;
    size_t i = 0;
    while (i + 2 < weights.size() && (left -= to_double(weights[i])) >= 0) i += 2;
    return i / 2;
}

void note_chances(Runtime& runtime, std::span<const Value> weights) {
    Value total = Value::small(0);
    for (size_t i = 0; i < weights.size(); i += 2) total = binary(runtime, BinaryOp::add, total, weights[i]);
    for (size_t i = 0; i < weights.size(); i += 2) {
        const Value share = binary(runtime, BinaryOp::divide, weights[i], total);
        if (runtime.symbols != nullptr)
            runtime.symbols->weights.push_back(runtime.symbols->formula_of(share));
        else
            runtime.chance.weights.push_back(to_rational(share));
    }
}

Value weighted_choice(Runtime& runtime, const Arguments& arguments) {
    Chance& chance = runtime.chance;
    if (chance.is_watched() && holds_unread(runtime, arguments[0])) return Value::fallback();
    check_picked_from(runtime, arguments[0]);
    const std::span<const Value> weights = elements(runtime, arguments[1]);
    if (const Value die = defer_choice(runtime, arguments[0], weights); !die.is_unbound()) return die;
    chance.effects += chance.sampling ? 1 : 0;
    const std::optional<uint64_t> branch =
        chance.sampling ? sample_weighted(chance.random, weights) : chance.pick(weights.size() / 2);
    if (!branch) return Value::suspend();
    if (*branch == 0 && weights.size() > 2 && !chance.counting && !chance.sampling) note_chances(runtime, weights);
    return item_at(runtime, arguments[0], to_index(weights[2 * *branch + 1]));
}

Value unit(Runtime& runtime, const Arguments& /*arguments*/) {
    Chance& chance = runtime.chance;
    ++chance.effects;
    if (runtime.simulating) return chance.sampling ? runtime.heap.real(chance.random.unit()) : Value::suspend();
    chance.has_secrets = true;
    return make_deferred(runtime.heap, make_source(runtime.heap, Value::unbound()), Value::small(1), Value::small(0));
}

// Guards the prelude's continuous draws.
Value continuous(Runtime& runtime, const Arguments& arguments) {
    if (!runtime.simulating) refuse_inexact(fmt::format("`{}` is a continuous draw", text_of(arguments[0])));
    return Value::none();
}

Value nothing(Runtime& /*runtime*/, const Arguments& /*arguments*/) { return Value::none(); }

}  // namespace

void add_random_natives(Natives& natives) {
    natives.insert(natives.end(), {
                                      {"random.randint", "a, b", randint},
                                      {"random.randrange", "start, stop=, step=", randrange},
                                      {"random.getrandbits", "k, /", getrandbits},
                                      {"random.choice", "seq", choice},
                                      {"random.random", "", unit},
                                      {"random.seed", "a=, version=", nothing},
                                      {"builtins._choice_weights", "population, weights, cumulative", choice_weights},
                                      {"builtins._weighted_choice", "population, weights", weighted_choice},
                                      {"builtins._continuous", "name", continuous},
                                  });
}

}  // namespace montmort::machine
