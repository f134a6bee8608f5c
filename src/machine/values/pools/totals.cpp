#include "machine/values/pools/totals.hpp"

#include <algorithm>
#include <map>

#include "exact/scaled.hpp"
#include "machine/values/operators.hpp"
#include "machine/values/pools/pools.hpp"

namespace montmort::machine {
namespace {

// Whether the entries, all of one pool, are its highest few or its lowest few, alike.
std::optional<Spreads::Part> part_of_pool(const Dice& pool, std::span<const Ledger::Entry> entries) {
    const int64_t kept = std::ssize(entries);
    const bool from_top = entries.front().rank == pool.high - kept;
    const auto is_alike = [&](const Ledger::Entry& entry) { return entry.coefficient == entries[0].coefficient; };
    if ((!from_top && entries.back().rank != pool.low + kept - 1) || !std::ranges::all_of(entries, is_alike) ||
        std::ranges::count(pool.counts(), Dice::unknown) != static_cast<ptrdiff_t>(pool.last - pool.first))
        return std::nullopt;
    return Spreads::Part{pool.law, pool.first, pool.last, pool.left, kept, from_top, entries[0].coefficient};
}

std::optional<uint32_t> law_of(Laws& laws, const Spread& spread, int depth) {
    if (std::ssize(spread.numbers) > Law::most_faces) return std::nullopt;
    std::vector<Value> outcomes(spread.numbers.size());
    std::ranges::transform(spread.numbers, outcomes.begin(), Value::small);
    return laws.of(outcomes, exact::over_one_denominator(spread.chances).numerators, depth);
}

struct LikeSums {
    std::map<uint32_t, std::vector<size_t>> lines;  // of each sum, by its first dice
    int depth = 0;
};

}  // namespace

Spreads::Part part_of_dice(const Laws& laws, const Dice& dice, int64_t coefficient) {
    return {dice.law, 0, laws[dice.law].faces.size(), dice.count, dice.count, true, coefficient};
}

std::vector<Spreads::Part> parts_of(const Laws& laws, const Ledger& ledger, std::span<const Ledger::Entry> line) {
    std::vector<Spreads::Part> parts;
    while (!line.empty()) {
        const Dice& dice = ledger.dice(line[0]);
        const size_t size =
            std::ranges::find_if(line, [&](const auto& entry) { return entry.dice != line[0].dice; }) - line.begin();
        const std::optional<Spreads::Part> part =
            dice.is_pool() ? part_of_pool(dice, line.first(size)) : part_of_dice(laws, dice, line[0].coefficient);
        if (!part || dice.pool != nullptr || dice.is_spent || laws[dice.law].is_mixed()) return {};
        parts.push_back(*part);
        line = line.subspan(size);
    }
    return parts;
}

std::vector<bool> private_lines(Ledger& ledger) {
    const size_t none = ledger.lines();
    const auto root = [&](const Ledger::Entry& entry) {
        Dice* const pool = ledger.dice(entry).pool;
        return pool == nullptr ? entry.dice : ledger.number(*pool);
    };
    // Each entry may number one more pool.
    std::vector<size_t> first_lines(ledger.dice().size() + ledger.entries().size(), none);
    std::vector<bool> is_shared(first_lines.size());
    for (size_t line = 0; line < ledger.lines(); ++line) {
        size_t compared = line;
        bool is_copy = true;
        for (const Ledger::Entry& entry : ledger[line]) {
            size_t& first = first_lines[root(entry)];
            first = std::min(first, line);
            if (std::exchange(compared, first) != first) is_copy = std::ranges::equal(ledger[first], ledger[line]);
            if (!is_copy) is_shared[root(entry)] = true;
        }
    }
    std::vector<bool> is_private(ledger.lines());
    for (size_t line = 0; line < ledger.lines(); ++line)
        is_private[line] =
            std::ranges::none_of(ledger[line], [&](const auto& entry) { return is_shared[root(entry)]; });
    return is_private;
}

bool fuse_sums(Runtime& runtime, Ledger& ledger, std::span<Value* const> holders, Spreads& spreads) {
    Pools& pools = *runtime.pools;
    const std::vector<bool> is_private = private_lines(ledger);
    std::vector<std::pair<Spreads::Shared, LikeSums>> kinds;
    for (size_t line = 0; line < holders.size(); ++line) {
        if (!ledger.takes_several(ledger[line]) || !is_private[line] ||
            holders[line]->as<Pooled>().showing != Showing::number)
            continue;
        if (holders[line]->as<Pooled>().offset.is_abstract()) return false;
        if (!pools.sites.may_spend(ledger.dice(ledger[line][0]).site)) continue;
        const std::vector<Spreads::Part> parts = parts_of(pools.laws, ledger, ledger[line]);
        const Spreads::Shared spread = parts.empty() ? nullptr : spreads.total(parts);
        if (spread == nullptr) continue;
        const auto known = std::ranges::find(kinds, spread, &std::pair<Spreads::Shared, LikeSums>::first);
        LikeSums& like = (known != kinds.end() ? *known : kinds.emplace_back(spread, LikeSums())).second;
        like.lines[ledger[line][0].dice].push_back(line);
        for (const Spreads::Part& part : parts) like.depth = std::max(like.depth, pools.laws[part.law].depth + 1);
    }
    bool has_fused = false;
    for (const auto& [spread, like] : kinds) {
        if (std::ssize(like.lines) < Revealer::fewest_dice) continue;
        const std::optional<uint32_t> law = law_of(pools.laws, *spread, like.depth);
        if (!law) continue;
        has_fused = true;
        for (const auto& [first, lines] : like.lines) {
            const Value die = make_die(runtime, ledger.dice()[first]->site, *law);
            for (const Ledger::Entry& entry : ledger[lines[0]]) note_pooled(runtime, ledger.dice(entry).site);
            for (const size_t line : lines)
                *holders[line] = binary(runtime, BinaryOp::add, die, holders[line]->as<Pooled>().offset);
        }
    }
    return has_fused;
}

}  // namespace montmort::machine
