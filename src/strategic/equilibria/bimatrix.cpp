#include "strategic/equilibria/bimatrix.hpp"

#include <map>
#include <numeric>
#include <set>

#include "exact/scaled.hpp"
#include "strategic/linear/modular_lu.hpp"
#include "strategic/matrix_game.hpp"
#include "strategic/polytopes/vertices.hpp"

namespace montmort::strategic {
namespace {

using exact::Integer;
using exact::Rational;

// Strategies that are still in play, with their payoffs.
class Bimatrix {
public:
    explicit Bimatrix(const NormalForm& game) : game_(game) {
        for (const int side : {0, 1}) {
            kept_[side].resize(game.sizes[side]);
            std::iota(kept_[side].begin(), kept_[side].end(), 0);
        }
    }

    size_t size(int side) const { return kept_[side].size(); }
    const Rational& payoff(int side, size_t own, size_t other) const {
        const size_t row = kept_[0][side == 0 ? own : other];
        return game_.payoff(row * game_.sizes[1] + kept_[1][side == 0 ? other : own], side);
    }

    // A strategy that is always worse than some mix of others is in no equilibrium, and tempts nobody away from one.
    // Single rivals go first, since they cost far less to try.
    void drop_dominated(solve::Work& work) {
        for (const auto test : {&Bimatrix::is_beaten_by_one, &Bimatrix::is_beaten_by_a_mix}) {
            for (int side = 0, quiet = 0; quiet < 2; side = 1 - side) {
                ++quiet;
                const std::vector<bool> is_safe = best_replies(side, work);
                for (size_t own = size(side); own-- > 0;) {
                    if (is_safe[own] || !(this->*test)(side, own, work)) continue;
                    kept_[side].erase(kept_[side].begin() + static_cast<ptrdiff_t>(own));
                    quiet = 1;
                }
            }
        }
    }

    // Over all of the side's strategies.
    Point widened(int side, const Point& mix) const {
        Point whole(game_.sizes[side]);
        for (size_t own = 0; own < size(side); ++own) whole[kept_[side][own]] = mix[own];
        return whole;
    }

private:
    // Which strategies are a best reply to some pure one.
    std::vector<bool> best_replies(int side, solve::Work& work) const {
        std::vector<bool> is_reply(size(side));
        for (size_t other = 0; other < size(1 - side); ++other) {
            const Rational* most = &payoff(side, 0, other);
            for (size_t own = 1; own < size(side); ++own) most = &std::max(*most, payoff(side, own, other));
            for (size_t own = 0; own < size(side); ++own)
                if (payoff(side, own, other) == *most) is_reply[own] = true;
            work.spend(40 * size(side));
        }
        return is_reply;
    }

    bool is_beaten_by_a_mix(int side, size_t own, solve::Work& work) const {
        work.spend(size(side) * size(1 - side) * (1000 + 10 * std::min(size(0), size(1))));
        std::vector<Rational> gains;
        for (size_t rival = 0; rival < size(side); ++rival)
            for (size_t other = 0; rival != own && other < size(1 - side); ++other)
                gains.push_back(payoff(side, rival, other) - payoff(side, own, other));
        return solve_matrix_game(gains, size(1 - side), work.monitor()).value.sign() > 0;
    }

    bool is_beaten_by_one(int side, size_t own, solve::Work& work) const {
        for (size_t rival = 0; rival < size(side); ++rival) {
            size_t other = 0;
            while (other < size(1 - side) && payoff(side, own, other) < payoff(side, rival, other)) ++other;
            work.spend(30 * (other + 1));
            if (other == size(1 - side)) return true;
        }
        return false;
    }

    const NormalForm& game_;
    std::array<std::vector<uint32_t>, 2> kept_;
};

// True only if these equalities, each with its right side last, have at most one solution.
bool fix_a_point(const std::vector<Point>& equalities, size_t dimension, solve::Work& work) {
    SparseRows rows;
    for (const Point& equality : equalities) {
        exact::Scaled whole = exact::over_one_denominator(std::span(equality).first(dimension));
        std::vector<Entry>& row = rows.emplace_back();
        for (uint32_t i = 0; i < dimension; ++i)
            if (!whole.numerators[i].is_zero()) row.push_back({i, std::move(whole.numerators[i])});
    }
    return ModularLu(rows, dimension, exact::largest_prime, work).pivots().size() == dimension;
}

// The corners of one side's optimal mixes in a constant-sum game, given one for each side. They use only best replies
// to the other's mix, and pay the value against all that it uses, which as a rule leaves no freedom.
std::vector<Point> optimal_mixes(const Bimatrix& game, int side, const MixedProfile& known, solve::Work& work) {
    const exact::Scaled other_mix = exact::over_one_denominator(known[1 - side]);
    Point earnings(game.size(side));
    for (size_t own = 0; own < earnings.size(); ++own) {
        for (size_t other = 0; other < game.size(1 - side); ++other)
            earnings[own].add_product(game.payoff(side, own, other), other_mix.numerators[other]);
        work.spend(game.size(1 - side) * (100 + solve::words(other_mix.denominator)));
    }
    const Rational most = std::ranges::max(earnings);
    const Rational value = most / other_mix.denominator;
    std::vector<size_t> replies;
    for (size_t own = 0; own < earnings.size(); ++own)
        if (earnings[own] == most) replies.push_back(own);

    Polyhedron optimal{replies.size(), {}, {Point(replies.size() + 1, 1)}};
    for (size_t i = 0; i < replies.size(); ++i) optimal.inequalities.emplace_back(replies.size() + 1)[i] = -1;
    for (size_t other = 0; other < game.size(1 - side); ++other) {
        Point& row = (known[1 - side][other].is_zero() ? optimal.inequalities : optimal.equalities).emplace_back();
        for (const size_t own : replies) row.push_back(-game.payoff(side, own, other));
        row.push_back(-value);
    }
    if (fix_a_point(optimal.equalities, replies.size(), work)) return {known[side]};
    std::vector<Point> mixes;
    for (const Point& corner : vertices_of(optimal, work).points) {
        Point& mix = mixes.emplace_back(game.size(side));
        for (size_t i = 0; i < replies.size(); ++i) mix[replies[i]] = corner[i];
    }
    return mixes;
}

MixedProfile one_solution(const Bimatrix& game, solve::Work& work) {
    std::vector<Rational> payoffs;
    for (size_t row = 0; row < game.size(0); ++row)
        for (size_t column = 0; column < game.size(1); ++column) payoffs.push_back(game.payoff(0, row, column));
    MatrixSolution solution = solve_matrix_game(payoffs, game.size(1), work.monitor());
    return {std::move(solution.row_mix), std::move(solution.column_mix)};
}

// The corners of the other side's best payoff, as a function of this side's mix. A corner's labels are the strategies
// that it leaves out, and then those of the other side that are best replies to it.
std::vector<Ray> corners_of_best_replies(const Bimatrix& game, int side, solve::Work& work) {
    const size_t size = game.size(side);
    Cone cone{size + 1};
    for (size_t own = 0; own < size; ++own) cone.inequalities.emplace_back(size + 1)[own] = 1;
    for (size_t other = 0; other < game.size(1 - side); ++other) {
        Point& row = cone.inequalities.emplace_back();
        for (size_t own = 0; own < size; ++own) row.push_back(-game.payoff(1 - side, other, own));
        row.emplace_back(1);
    }
    std::vector<Ray> corners = generators_of(cone, work).rays;
    for (Ray& corner : corners) corner.direction.pop_back();
    std::erase_if(corners, [](const Ray& ray) { return std::ranges::all_of(ray.direction, &Integer::is_zero); });
    return corners;
}

Point mix_at(const Ray& corner) {
    const Integer total = std::accumulate(corner.direction.begin(), corner.direction.end(), Integer());
    Point mix;
    for (const Integer& weight : corner.direction) mix.emplace_back(weight, total);
    return mix;
}

// The pairs of corners in which every strategy is left out or is a best reply.
std::vector<MixedProfile> complementary_pairs(const Bimatrix& game, solve::Work& work) {
    const size_t rows = game.size(0);
    const size_t columns = game.size(1);
    const std::vector<Ray> firsts = corners_of_best_replies(game, 0, work);
    const std::vector<Ray> seconds = corners_of_best_replies(game, 1, work);
    std::map<Labels, const Ray*> simple;
    std::vector<const Ray*> degenerate;
    for (const Ray& second : seconds) {
        if (second.tight.size() == columns)
            simple.emplace(second.tight, &second);
        else
            degenerate.push_back(&second);
        work.spend(1000);
    }
    std::vector<MixedProfile> pairs;
    for (const Ray& first : firsts) {
        Labels missing(rows + columns);  // as the second numbers them
        for (size_t label = 0; label < rows + columns; ++label)
            if (!first.tight.contains(label)) missing.insert((label + columns) % (rows + columns));
        const auto consider = [&](const Ray& second) {
            work.spend(10);
            if (second.tight.includes(missing)) pairs.push_back({mix_at(first), mix_at(second)});
        };
        work.spend(1000);
        if (first.tight.size() > rows) {
            std::ranges::for_each(seconds, consider);
            continue;
        }
        if (const auto found = simple.find(missing); found != simple.end()) consider(*found->second);
        for (const Ray* second : degenerate) consider(*second);
    }
    return pairs;
}

}  // namespace

bool is_constant_sum(const NormalForm& game) {
    const Rational total = game.payoff(0, 0) + game.payoff(0, 1);
    for (size_t index = 1; 2 * index < game.payoffs.size(); ++index)
        if (game.payoff(index, 0) + game.payoff(index, 1) != total) return false;
    return true;
}

std::vector<MixedProfile> extreme_equilibria(const NormalForm& game, solve::Work& work) {
    Bimatrix bimatrix(game);
    std::vector<MixedProfile> pairs;
    if (is_constant_sum(game)) {
        const MixedProfile known = one_solution(bimatrix, work);
        const std::vector<Point> seconds = optimal_mixes(bimatrix, 1, known, work);
        for (const Point& first : optimal_mixes(bimatrix, 0, known, work)) {
            for (const Point& second : seconds) {
                pairs.push_back({first, second});
                work.spend(50 * (first.size() + second.size()));
            }
        }
        return pairs;
    }
    bimatrix.drop_dominated(work);
    for (const MixedProfile& pair : complementary_pairs(bimatrix, work))
        pairs.push_back({bimatrix.widened(0, pair[0]), bimatrix.widened(1, pair[1])});
    std::ranges::sort(pairs, [&](const MixedProfile& a, const MixedProfile& b) {
        work.spend(200);
        return a < b;
    });
    return pairs;
}

// The equilibria are a union of products of polytopes, and one that is more than a point has two corners with a mix in
// common.
bool span_a_continuum(const std::vector<MixedProfile>& equilibria) {
    std::array<std::set<Point>, 2> seen;
    return std::ranges::any_of(equilibria, [&](const MixedProfile& pair) {
        return !seen[0].insert(pair[0]).second || !seen[1].insert(pair[1]).second;
    });
}

std::vector<Point> extreme_symmetric_equilibria(const NormalForm& game, solve::Work& work) {
    Bimatrix bimatrix(game);
    bimatrix.drop_dominated(work);
    const size_t size = bimatrix.size(0);
    std::vector<Point> mixes;
    for (const Ray& corner : corners_of_best_replies(bimatrix, 0, work)) {
        size_t own = 0;
        while (own < size && (corner.tight.contains(own) || corner.tight.contains(size + own))) ++own;
        if (own == size) mixes.push_back(bimatrix.widened(0, mix_at(corner)));
        work.spend(5 * size);
    }
    std::ranges::sort(mixes);
    return mixes;
}

}  // namespace montmort::strategic
