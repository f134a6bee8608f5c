#include "strategic/polytopes/cone.hpp"

#include "exact/scaled.hpp"
#include "strategic/linear/program.hpp"

namespace montmort::strategic {
namespace {

using exact::Integer;
using Vector = std::vector<Integer>;

uint64_t scrambled(uint64_t label) {
    uint64_t bits = (label + 1) * 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 31) * 0xbf58476d1ce4e5b9;
    return bits ^ bits >> 29;
}

// Begins with the whole space, and cuts it by one constraint at a time.
class DoubleDescription {
public:
    DoubleDescription(const Cone& cone, solve::Work& work)
        : work_(work), passed_(cone.inequalities.size()), label_words_(cone.inequalities.size() / 64 + 1) {
        work.monitor().reserve(cone.dimension * cone.dimension * sizeof(Integer));
        for (size_t i = 0; i < cone.dimension; ++i) found_.lines.emplace_back(cone.dimension)[i] = 1;
        for (const Point& equality : cone.equalities) take_line(exact::over_one_denominator(equality).numerators);
        for (size_t label = 0; label < cone.inequalities.size(); ++label) {
            const Vector row = exact::over_one_denominator(cone.inequalities[label]).numerators;
            if (std::optional<Vector> line = take_line(row)) {
                for (Ray& ray : found_.rays) ray.tight.insert(label);
                found_.rays.push_back({*std::move(line), passed_});
                ++rank_;
            } else {
                cut(row, label);
            }
            passed_.insert(label);
        }
    }

    Generators result() && { return std::move(found_); }

private:
    Integer height(const Vector& row, const Vector& x) {
        Integer sum;
        for (size_t i = 0; i < row.size(); ++i)
            if (!row[i].is_zero()) sum.add_product(row[i], x[i]);
        work_.spend(row.size() * (10 + 2 * solve::words(sum)));
        return sum;
    }

    // The point of height 0 on the line through two others, of which the first is above 0.
    Vector level(const Vector& above, const Integer& up, Vector other, const Integer& its_height) {
        const Integer down = -its_height;
        for (size_t i = 0; i < other.size(); ++i) {
            other[i] *= up;
            other[i].add_product(above[i], down);
        }
        exact::make_primitive(other);
        const uint64_t size = solve::words(up);
        work_.spend(other.size() * (100 + 4 * solve::product_cost(size, size)) + solve::gcd_cost(size));
        return other;
    }

    // If a line crosses the row's plane, slides all else along it into the plane, and gives the half that is above.
    std::optional<Vector> take_line(const Vector& row) {
        std::vector<Vector>& lines = found_.lines;
        const auto crossing = std::ranges::find_if(lines, [&](const Vector& x) { return !height(row, x).is_zero(); });
        if (crossing == lines.end()) return std::nullopt;
        Vector line = std::move(*crossing);
        lines.erase(crossing);
        if (height(row, line).sign() < 0)
            for (Integer& coordinate : line) coordinate = -coordinate;
        const Integer up = height(row, line);
        const auto slide = [&](Vector& x) {
            if (const Integer off = height(row, x); !off.is_zero()) x = level(line, up, std::move(x), off);
        };
        for (Vector& other : lines) slide(other);
        for (Ray& ray : found_.rays) slide(ray.direction);
        return line;
    }

    void cut(const Vector& row, size_t label) {
        std::vector<Ray>& rays = found_.rays;
        std::vector<Integer> heights;
        heights.reserve(rays.size());
        for (const Ray& ray : rays) heights.push_back(height(row, ray.direction));
        std::vector<Ray> kept;
        for (const auto& [above, below] : edges_across(heights)) {
            kept.push_back({level(rays[above].direction, heights[above], rays[below].direction, heights[below]),
                            rays[above].tight & rays[below].tight});
            kept.back().tight.insert(label);
        }
        for (size_t i = 0; i < rays.size(); ++i) {
            if (heights[i].is_zero()) rays[i].tight.insert(label);
            if (heights[i].sign() >= 0) kept.push_back(std::move(rays[i]));
        }
        rays = std::move(kept);
    }

    using Edges = std::vector<std::pair<uint32_t, uint32_t>>;
    struct Side {
        std::vector<uint32_t> simple;  // rays that lie on no more planes than they must
        std::vector<uint32_t> degenerate;
    };

    // The adjacent pairs of a ray above 0 and one below.
    Edges edges_across(const std::vector<Integer>& heights) {
        Side above;
        Side below;
        for (uint32_t i = 0; i < heights.size(); ++i) {
            if (heights[i].is_zero()) continue;
            Side& side = heights[i].sign() > 0 ? above : below;
            (found_.rays[i].tight.size() + 1 == rank_ ? side.simple : side.degenerate).push_back(i);
        }
        Edges edges = edges_of_simple(above.simple, below.simple);
        const auto try_all = [&](const std::vector<uint32_t>& ups, const std::vector<uint32_t>& downs, bool both) {
            for (const uint32_t up : ups) {
                work_.spend((4 + 5 * label_words_) * downs.size());
                for (const uint32_t down : downs)
                    if (share_enough(up, down) && (!both || are_alone(up, down))) edges.emplace_back(up, down);
            }
        };
        try_all(above.simple, below.degenerate, false);
        try_all(above.degenerate, below.simple, false);
        try_all(above.degenerate, below.degenerate, true);
        return edges;
    }

    // Simple neighbours differ in one label, so they are matched by a hash of the rest, and not pair by pair.
    Edges edges_of_simple(const std::vector<uint32_t>& ups, const std::vector<uint32_t>& downs) {
        const auto for_each_key = [&](uint32_t ray, const auto& visit) {
            uint64_t sum = 0;
            found_.rays[ray].tight.for_each([&](size_t label) { sum += scrambled(label); });
            found_.rays[ray].tight.for_each([&](size_t label) { visit(sum - scrambled(label)); });
            work_.spend(60 * rank_);
        };
        // In buckets, since one sort of them all would keep the monitor waiting.
        std::vector<std::vector<std::pair<uint64_t, uint32_t>>> buckets(1 + downs.size() * rank_ / 8);
        for (const uint32_t down : downs)
            for_each_key(down, [&](uint64_t key) { buckets[key % buckets.size()].emplace_back(key, down); });
        Edges edges;
        for (const uint32_t up : ups) {
            for_each_key(up, [&](uint64_t key) {
                for (const auto& [other, down] : buckets[key % buckets.size()]) {
                    if (other != key || !share_enough(up, down)) continue;
                    if (edges.empty() || edges.back() != std::pair(up, down)) edges.emplace_back(up, down);
                }
            });
        }
        return edges;
    }

    // Needed for an edge. If either ray is simple its planes are independent, and it is enough too.
    bool share_enough(uint32_t a, uint32_t b) const {
        return found_.rays[a].tight.count_shared(found_.rays[b].tight) + 2 >= rank_;
    }

    // Whether the least face that holds both holds no third.
    bool are_alone(uint32_t a, uint32_t b) {
        const Labels shared = found_.rays[a].tight & found_.rays[b].tight;
        uint32_t i = 0;
        while (i < found_.rays.size() && (i == a || i == b || !found_.rays[i].tight.includes(shared))) ++i;
        work_.spend(50 + (2 + label_words_) * i);
        return i == found_.rays.size();
    }

    solve::Work& work_;
    Generators found_;
    Labels passed_;
    size_t label_words_;
    size_t rank_ = 0;  // of the inequalities so far, within the equalities
};

std::vector<Term> terms_of(const Point& row) {
    std::vector<Term> terms;
    for (uint32_t i = 0; i < row.size(); ++i)
        if (!row[i].is_zero()) terms.push_back({i, row[i]});
    return terms;
}

}  // namespace

Generators generators_of(const Cone& cone, solve::Work& work) { return DoubleDescription(cone, work).result(); }

// A point of a cone can be scaled up until each inequality that it leaves has a slack of 1.
Cone flattened(Cone cone, Monitor& monitor) {
    LinearProgram program;
    for (size_t i = 0; i < cone.dimension; ++i) program.add_variable(Range::any());
    for (const Point& row : cone.equalities) program.add_constraint(terms_of(row), Range::exactly(0));
    for (const Point& row : cone.inequalities) {
        std::vector<Term> terms = terms_of(row);
        terms.push_back({program.add_variable({0, 1}, 1), -1});
        program.add_constraint(std::move(terms), Range::at_least(0));
    }
    const LinearSolution solution = maximize(program, monitor);
    size_t slack = cone.dimension;
    for (Point& row : std::exchange(cone.inequalities, {}))
        (solution.primal.at(slack++).is_zero() ? cone.equalities : cone.inequalities).push_back(std::move(row));
    return cone;
}

}  // namespace montmort::strategic
