#include "strategic/voting/simple_game.hpp"

#include <numeric>
#include <random>

#include "exact/scaled.hpp"
#include "strategic/voting/weights.hpp"

namespace montmort::strategic {
namespace {

using exact::Integer;
using exact::Rational;
using Node = Diagram::Node;
using Predicate = std::function<bool(const Coalition&)>;

// Builds the diagram of a predicate, one voter after another.
class Poll {
public:
    Poll(Diagram& diagram, const Predicate& wins, solve::Work& work) : diagram_(diagram), wins_(wins), work_(work) {}

    Node of_every_coalition() {
        const size_t voters = diagram_.voters();
        // The last voter is the lowest bit.
        const auto coalition_of = [&](size_t bits) {
            Coalition coalition;
            for (uint32_t voter = 0; voter < voters; ++voter)
                if ((bits >> (voters - 1 - voter) & 1) != 0) coalition.push_back(voter);
            return coalition;
        };
        std::vector<Node> nodes(size_t{1} << voters);
        for (size_t bits = 0; bits < nodes.size(); ++bits) {
            nodes[bits] = ask(coalition_of(bits)) ? Diagram::all : Diagram::none;
            for (size_t bit = 1; bit <= bits && nodes[bits] == Diagram::none; bit *= 2)
                if (nodes[bits & ~bit] == Diagram::all)
                    throw SimpleGame::NotMonotone{coalition_of(bits & ~bit), coalition_of(bits)};
        }
        for (size_t level = voters; level-- > 0;)
            for (size_t i = 0; i < size_t{1} << level; ++i)
                nodes[i] = diagram_.make(level, nodes[2 * i], nodes[2 * i + 1]);
        return nodes[0];
    }

    // Asks only while those who have joined lose, and would win with all who are yet to be asked. The rest follows if
    // the predicate is monotone, of which a sample is checked.
    Node of_the_boundary() {
        const Node winning = ask({}) ? Diagram::all : ask(with_rest(0)) ? undecided(0) : Diagram::none;
        std::mt19937_64 random;  // with a fixed seed, since each run must give the same answer
        const size_t voters = diagram_.voters();
        for (size_t trial = 0; trial < 10'000; ++trial) {
            Coalition sample;
            for (uint32_t voter = 0; voter < voters; ++voter)
                if (random() % voters < trial % (voters + 1)) sample.push_back(voter);
            if (ask(sample) != diagram_.contains(winning, sample)) blame(sample);
        }
        return winning;
    }

private:
    bool ask(const Coalition& coalition) {
        work_.spend(1000);
        return wins_(coalition);
    }

    Coalition with_rest(uint32_t level) const {
        Coalition coalition = joined_;
        for (; level < diagram_.voters(); ++level) coalition.push_back(level);
        return coalition;
    }

    Node undecided(uint32_t level) {
        const Node without = ask(with_rest(level + 1)) ? undecided(level + 1) : Diagram::none;
        joined_.push_back(level);
        const Node with = ask(joined_) ? Diagram::all : undecided(level + 1);
        joined_.pop_back();
        return diagram_.make(level, without, with);
    }

    // Finds the answer from which that of the sample was wrongly inferred.
    [[noreturn]] void blame(const Coalition& sample) {
        const bool wins = ask(sample);
        for (uint32_t level = 0;; ++level) {
            if (!wins && ask(joined_)) throw SimpleGame::NotMonotone{joined_, sample};
            if (wins && !ask(with_rest(level))) throw SimpleGame::NotMonotone{sample, with_rest(level)};
            if (std::ranges::binary_search(sample, level)) joined_.push_back(level);
        }
    }

    Diagram& diagram_;
    const Predicate& wins_;
    solve::Work& work_;
    Coalition joined_;
};

std::vector<uint32_t> in_order(size_t voters) {
    std::vector<uint32_t> order(voters);
    std::iota(order.begin(), order.end(), 0);
    return order;
}

}  // namespace

SimpleGame::SimpleGame(const std::vector<Rational>& weights, const Rational& quota)
    : order_(in_order(weights.size())), diagram_(weights.size()) {
    std::ranges::stable_sort(order_, std::greater(), [&](uint32_t voter) { return weights[voter]; });
    std::vector<Rational> sorted;
    for (const uint32_t voter : order_) sorted.push_back(std::min(weights[voter], std::max(quota, Rational(0))));
    exact::Scaled whole = exact::over_one_denominator(sorted);
    const Integer unit = exact::make_primitive(whole.numerators);
    given_ = Weighting{std::move(whole.numerators), ceil(quota * Rational(whole.denominator, unit))};
}

SimpleGame::SimpleGame(size_t voters, const Predicate& wins, solve::Work& work)
    : order_(in_order(voters)), diagram_(voters) {
    Poll poll(diagram_, wins, work);
    winning_ = voters <= most_voters_tested ? poll.of_every_coalition() : poll.of_the_boundary();
}

Node SimpleGame::winning(solve::Work& work) {
    if (!winning_) winning_ = diagram_.reaching(given_.value().weights, given_.value().quota, work);
    return *winning_;
}

template <class Number>
std::vector<Number> SimpleGame::by_voter(std::vector<Number> by_level) const {
    std::vector<Number> numbers(voters());
    for (size_t level = 0; level < voters(); ++level) numbers[order_[level]] = std::move(by_level[level]);
    return numbers;
}

// The diagram of any weights has at most 2^(n/2) nodes a level, so the table is the smaller if the quota is below that.
std::vector<Integer> SimpleGame::swings(Power kind, solve::Work& work) {
    if (!given_ || given_->quota.sign() <= 0 || given_->quota.bits() > std::min<size_t>(voters() / 2 + 1, 24))
        return count_swings(diagram_, winning(work), kind, work);
    std::vector<uint64_t> weights;
    for (const Integer& weight : given_->weights) weights.push_back(weight.small());
    return count_swings(weights, given_->quota.small(), kind, work);
}

std::optional<std::vector<Rational>> SimpleGame::power(Power kind, solve::Work& work) {
    const std::vector<Integer> counts = swings(kind, work);
    const Integer total = std::accumulate(counts.begin(), counts.end(), Integer());
    if (total.is_zero()) return std::nullopt;
    std::vector<Rational> shares;
    for (const Integer& count : counts) {
        shares.emplace_back(count, total);
        work.spend(solve::gcd_cost(solve::words(total)));
    }
    return by_voter(std::move(shares));
}

Integer SimpleGame::count_minimal_winning(solve::Work& work) {
    return diagram_.count(diagram_.minimal(winning(work), work), work);
}

std::vector<Coalition> SimpleGame::minimal_winning(solve::Work& work) {
    std::vector<Coalition> found;
    diagram_.for_each(diagram_.minimal(winning(work), work), [&](const Coalition& levels) {
        Coalition& coalition = found.emplace_back();
        for (const uint32_t level : levels) coalition.push_back(order_[level]);
        std::ranges::sort(coalition);
        work.spend(100 + 30 * voters());
    });
    return found;
}

bool SimpleGame::is_proper(solve::Work& work) {
    const Node winners = winning(work);
    return diagram_.difference(winners, diagram_.mirrored(winners, work), work) == winners;
}

bool SimpleGame::is_strong(solve::Work& work) {
    const Node losers = diagram_.difference(Diagram::all, winning(work), work);
    return diagram_.difference(losers, diagram_.mirrored(losers, work), work) == losers;
}

bool SimpleGame::is_weighted(solve::Work& work) {
    return given_ || WeightSearch(diagram_, winning(work), swings(Power::banzhaf, work), order_, work).is_weighted();
}

bool SimpleGame::is_homogeneous(solve::Work& work) {
    return WeightSearch(diagram_, winning(work), swings(Power::banzhaf, work), order_, work).is_homogeneous();
}

const std::optional<Weighting>& SimpleGame::least_weights(solve::Work& work) {
    if (least_) return *least_;
    WeightSearch search(diagram_, winning(work), swings(Power::banzhaf, work), order_, work);
    std::optional<Weighting> found = search.least(given_);
    if (found) found->weights = by_voter(std::move(found->weights));
    return least_.emplace(std::move(found));
}

}  // namespace montmort::strategic
