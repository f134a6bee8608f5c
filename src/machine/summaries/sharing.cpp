#include "machine/summaries/sharing.hpp"

#include <algorithm>

#include "machine/run/frame.hpp"
#include "machine/state/constants.hpp"
#include "machine/values/pools/pooled.hpp"

namespace montmort::machine {
namespace {

// Bits of Object::mark, which the encoder leaves at 0 in whatever is impure.
constexpr uint32_t inner_side = 1;
constexpr uint32_t outer_side = 2;

// A die that has been sorted goes with its pool.
const Dice* source_of(const Dice* dice) { return dice->pool != nullptr ? dice->pool : dice; }

bool draws_on(Value value, const Dice* source) {
    return is_pooled(value) && std::ranges::any_of(value.as<Pooled>().terms, [&](const Term& term) {
               return dice_of(term) == nullptr || source_of(dice_of(term)) == source;
           });
}

bool have_a_common_die(const std::vector<Value>& inner, const std::vector<Value>& outer) {
    const auto is_common = [&](const Term& term) {
        return dice_of(term) == nullptr ||
               std::ranges::any_of(inner, [&](Value value) { return draws_on(value, source_of(dice_of(term))); });
    };
    return std::ranges::any_of(
        outer, [&](Value held) { return is_pooled(held) && std::ranges::any_of(held.as<Pooled>().terms, is_common); });
}

}  // namespace

void Sharing::walk(const std::vector<Value>& roots, uint32_t side, std::vector<Value>& reached) {
    const auto meet = [&](Value value) {
        if (!value.is_object() || value.as().frozen || weigh(value) != impure || (value.as().mark & side) != 0) return;
        value.as().mark |= side;
        reached.push_back(value);
    };
    for (const Value root : roots) meet(root);
    for (size_t walked = 0; walked < reached.size();) for_each_part(reached[walked++], meet);
}

const std::vector<Value>& Sharing::between(const std::vector<Value>& inner, const std::vector<Value>& outer) {
    const auto unmark = [&] {
        for (const Value object : inner_) object.as().mark = 0;
        for (const Value object : outer_) object.as().mark = 0;
    };
    inner_.clear();
    outer_.clear();
    try {
        walk(inner, inner_side, inner_);
        if (!inner_.empty()) walk(outer, outer_side, outer_);
    } catch (...) {
        unmark();
        throw;
    }
    share_dice_ = have_a_common_die(inner_, outer_);
    for (Value& object : inner_) {
        const Type type = object.as().type;
        const bool is_shared = (std::exchange(object.as().mark, 0) & outer_side) != 0;
        if (!is_shared || type < Type::list || type == Type::tally) object = Value::unbound();
    }
    std::erase_if(inner_, [](Value object) { return object.is_unbound(); });
    unmark();
    return inner_;
}

}  // namespace montmort::machine
