#include "machine/values/sorts.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "machine/values/abstract.hpp"
#include "machine/values/deferred.hpp"
#include "machine/values/failure.hpp"
#include "machine/values/forgotten.hpp"
#include "machine/values/instances.hpp"
#include "machine/values/pools/pools.hpp"
#include "machine/values/urn.hpp"

namespace montmort::machine {
namespace {

// What numpy does with two bools, and what to write instead.
std::pair<std::string_view, std::string_view> numpys_way_with_bools(std::string_view symbol) {
    constexpr std::string_view count = "put `int(...)` round it";
    if (symbol == "+") return {"means `or`", "put `int(...)` round it to count, or write `or`"};
    if (symbol == "*") return {"means `and`", "put `int(...)` round it to count, or write `and`"};
    if (symbol == "~") return {"means `not`", "write `not`"};
    if (symbol == "abs") return {"gives a bool", count};
    if (symbol.starts_with("is"))
        return {"tells it from Python's `True` and `False`", "compare with `==`, or test the bool itself"};
    if (symbol == "choices") return {"joins the weights with `or`", "make them numbers, as with `.astype(int)`"};
    return {"gives an integer of 8 bits", count};
}

}  // namespace

void add_sorts(Runtime& runtime, Value value, std::set<char>& letters) {
    const auto add_each = [&](std::span<const Value> values) {
        for (const Value each : values) add_sorts(runtime, each, letters);
    };
    const auto add = [&](char letter) { letters.insert(letter); };
    if (Lumps::is_lump(value)) return add_each(runtime.lumps.values(value));
    switch (former_type(value)) {
    case Type::erased: throw demand_for(runtime, value, Level::tally);
    case Type::boolean: return add('b');
    case Type::integer:
    case Type::tally:
    case Type::total:
    case Type::formula: return add('n');
    case Type::deferred: return add(Deferred(value).is_discrete() ? 'n' : 'f');
    case Type::fraction:
    case Type::infinity:
    case Type::real: return add('f');
    case Type::string: return add('U');
    case Type::list:
    case Type::tuple:
    case Type::deque:
    case Type::range: return add('S');
    case Type::pooled: {
        const auto& pooled = value.as<Pooled>();
        if (pooled.showing == Showing::word) return add_each(runtime.pools->laws[pooled.law].words);
        return add(pooled.showing == Showing::truth ? 'b' : 'n');
    }
    case Type::unread: {
        const Urn urn(urn_of(value));
        for (size_t i = 0; i < urn.kinds(); ++i) add_sorts(runtime, urn.kind(i), letters);
        return;
    }
    case Type::instance:
        if (!plain_value(value).same(value)) return add('E');
        return add(class_attribute(own_class(value), "__len__").is_unbound() ? 'O' : 'S');
    default: return add('O');
    }
}

bool may_be_of_sort(Runtime& runtime, Value value, std::string_view sorts) {
    if (value.raw_type() == Type::erased && !Lumps::is_lump(value)) return false;
    std::set<char> letters;
    add_sorts(runtime, value, letters);
    return std::ranges::any_of(sorts, [&](char sort) { return letters.contains(sort); });
}

void check_bools(Runtime& runtime, std::string_view symbol, Value a, Value b) {
    if (!may_be_of_sort(runtime, a, "b") || !may_be_of_sort(runtime, b, "b")) return;
    const auto [way, advice] = numpys_way_with_bools(symbol);
    refuse(fmt::format("this bool may be numpy's, for which `{}` {}", symbol, way), std::string(advice));
}

}  // namespace montmort::machine
