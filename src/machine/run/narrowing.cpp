#include "machine/run/narrowing.hpp"

#include "exact/scaled.hpp"
#include "machine/values/draws.hpp"
#include "machine/values/operators.hpp"
#include "machine/values/symbols.hpp"
#include "machine/values/urn.hpp"

namespace montmort::machine {
namespace {

using exact::Rational;

// A source's ends are plain numbers. So it stays as it is, and each value made from it is squeezed into one side.
void narrow_at_formula(Runtime& runtime, std::span<Value* const> holders) {
    Symbols& symbols = *runtime.symbols;
    const Deferred deferred(runtime.chance.split.deferred);
    const Formula low = symbols.formula_of(deferred.low());
    const Formula high = symbols.formula_of(deferred.high());
    const Formula cut = symbols.formula_of(std::exchange(symbols.cut, std::nullopt).value());
    const std::array shares{(cut - low) / (high - low), (high - cut) / (high - low)};
    const uint64_t side = runtime.chance.pick(2).value_or(0);
    if (!runtime.chance.counting) symbols.weights.assign(shares.begin(), shares.end());
    const Value stretch = symbols.value_of(runtime.heap, shares[side]);
    const Value shift = symbols.value_of(runtime.heap, (side == 0 ? low : cut) - shares[side] * low);
    for (Value* holder : holders)
        if (const Deferred held(*holder); &held.source == &deferred.source)
            *holder = make_deferred(runtime.heap, held.source, binary(runtime, BinaryOp::multiply, held.scale, stretch),
                                    deferred_at(runtime, held, shift));
}

// The part of the source that the pending branch is. Without cuts, each whole number is a part.
std::pair<Rational, Rational> take_part(Chance& chance, const Rational& low, const Rational& high) {
    const std::vector<Rational>& cuts = chance.split.cuts;
    const Rational width = high - low;
    const uint64_t parts = cuts.empty() ? width.numerator().small() : cuts.size() + 1;
    const auto end_of = [&](uint64_t part) {
        if (cuts.empty()) return low + static_cast<int64_t>(part);
        return part == 0 ? low : part == parts ? high : cuts[part - 1];
    };
    const uint64_t part = chance.pick(parts).value_or(0);
    // Each side of a comparison of random() is one play.
    if (part == 0 && (chance.counting ? Deferred(chance.split.deferred).is_discrete() : !cuts.empty()))
        for (uint64_t i = 0; i < parts; ++i) chance.weights.push_back((end_of(i + 1) - end_of(i)) / width);
    return {end_of(part), end_of(part + 1)};
}

std::pair<Rational, Rational> sample_part(Chance& chance, const Rational& low, const Rational& high) {
    std::vector<Rational>& ends = chance.split.cuts;
    if (ends.empty()) {
        chance.branch = Chance::no_branch;
        const Rational drawn = low + Rational(sample_below(chance.random, (high - low).numerator()));
        return {drawn, drawn + 1};
    }
    ends.insert(ends.begin(), low);
    ends.push_back(high);
    std::vector<Rational> widths;
    for (size_t i = 1; i < ends.size(); ++i) widths.push_back(ends[i] - ends[i - 1]);
    const size_t part = pick_in_proportion(chance, exact::over_one_denominator(widths).numerators);
    return {ends[part], ends[part + 1]};
}

}  // namespace

Narrower::Peel Narrower::plan(Runtime& runtime, uint32_t site, const Deferred& deferred, bool large) {
    const Peel otherwise = large ? Peel::top : Peel::neither;
    if (deferred.offset.is_abstract()) return otherwise;
    const Rational scale = to_rational(deferred.scale);
    Rational bottom = to_rational(deferred_at(runtime, deferred, deferred.low()));
    Rational top = to_rational(deferred_at(runtime, deferred, deferred.high())) - scale;
    if (scale.sign() < 0) std::swap(bottom, top);

    Site& known = sites_.try_emplace(site, Site{bottom, top}).first->second;
    const Peel planned = known.peel == Peel::neither ? otherwise : known.peel;
    Peel fitting = planned;
    if (bottom != known.bottom && top == known.top) fitting = Peel::bottom;
    if (bottom == known.bottom && top != known.top && planned == Peel::neither) fitting = Peel::top;
    if (fitting == planned) return planned;
    known.peel = fitting;
    throw Resplit{};
}

void Narrower::narrow(Runtime& runtime, uint32_t site, std::span<Value* const> holders) {
    constexpr int64_t most_branches = 1024;
    if (runtime.symbols != nullptr && runtime.symbols->cut) return narrow_at_formula(runtime, holders);
    Chance& chance = runtime.chance;
    if (chance.split.deferred.is_unread())
        return read_element(runtime, std::exchange(chance.split.deferred, Value::unbound()));
    const Deferred deferred(chance.split.deferred);
    std::vector<Rational>& ends = chance.split.cuts;
    const Rational low = to_rational(deferred.low());
    const Rational high = to_rational(deferred.high());

    if (ends.empty() && !chance.sampling) {
        const Peel peel = plan(runtime, site, deferred, high - low > most_branches);
        const bool rises = number_compare(deferred.scale, Value::small(0)) > 0;
        if (peel != Peel::neither) ends.push_back((peel == Peel::top) == rises ? high - 1 : low + 1);
    }
    const auto [from, to] = chance.sampling ? sample_part(chance, low, high) : take_part(chance, low, high);
    deferred.low() = runtime.heap.number(from);
    deferred.high() = runtime.heap.number(to);
    chance.drawn = chance.split.deferred;
    chance.split.deferred = Value::unbound();
    if (!deferred.is_discrete() || to - from != 1) return;

    chance.drawn = deferred_at(runtime, deferred, deferred.low());
    for (Value* holder : holders)
        if (const Deferred held(*holder); &held.source == &deferred.source)
            *holder = deferred_at(runtime, held, deferred.low());
}

}  // namespace montmort::machine
