#include "solve/ordering.hpp"

#include <Eigen/OrderingMethods>
#include <Eigen/SparseCore>
#include <algorithm>
#include <chrono>
#include <future>
#include <memory>
#include <system_error>
#include <thread>

namespace montmort::solve {
namespace {

using Matrix = Eigen::SparseMatrix<float, Eigen::ColMajor, int64_t>;

constexpr int64_t instant_entries = 50'000;  // so few are ordered within milliseconds

// Eigen wants sorted entries, and the whole diagonal.
std::shared_ptr<Matrix> to_eigen(const Pattern& pattern, Work& work) {
    auto matrix = std::make_shared<Matrix>(pattern.size(), pattern.size());
    matrix->reserve(static_cast<Eigen::Index>(pattern.entries() + pattern.size()));
    std::vector<uint32_t> columns;
    for (uint32_t row = 0; row < pattern.size(); ++row) {
        columns.assign(pattern[row].begin(), pattern[row].end());
        columns.push_back(row);
        std::ranges::sort(columns);
        columns.erase(std::unique(columns.begin(), columns.end()), columns.end());
        matrix->startVec(row);
        for (const uint32_t column : columns) matrix->insertBack(column, row) = 1;
        work.spend(20 * columns.size());
    }
    matrix->finalize();
    return matrix;
}

std::vector<uint32_t> order_with_eigen(const Matrix& matrix) {
    Eigen::AMDOrdering<int64_t>::PermutationType permutation;
    Eigen::AMDOrdering<int64_t>()(matrix, permutation);
    return {permutation.indices().begin(), permutation.indices().end()};
}

}  // namespace

std::vector<uint32_t> feedback_order(const Pattern& pattern, Work& work) {
    enum class Mark : uint8_t { unseen, open, feedback, closed };
    struct Frame {
        uint32_t row;
        uint32_t entry;
    };
    std::vector<Mark> marks(pattern.size(), Mark::unseen);
    std::vector<Frame> path;
    std::vector<uint32_t> order;
    std::vector<uint32_t> last;
    order.reserve(pattern.size());
    const auto enter = [&](uint32_t row) {
        marks[row] = Mark::open;
        path.push_back({row, pattern.begin(row)});
    };
    for (uint32_t root = 0; root < pattern.size(); ++root) {
        if (marks[root] == Mark::unseen) enter(root);
        while (!path.empty()) {
            work.spend(8);
            Frame& top = path.back();
            if (top.entry == pattern.end(top.row)) {
                (marks[top.row] == Mark::feedback ? last : order).push_back(top.row);
                marks[top.row] = Mark::closed;
                path.pop_back();
            } else if (const uint32_t next = pattern.columns[top.entry++]; marks[next] == Mark::unseen) {
                enter(next);
            } else if (marks[next] == Mark::open && next != top.row) {
                marks[next] = Mark::feedback;
            }
        }
    }
    std::ranges::reverse(order);
    order.insert(order.end(), last.begin(), last.end());
    return order;
}

std::vector<uint32_t> minimum_degree_order(const Pattern& pattern, Work& work) {
    const uint64_t size = pattern.entries() + pattern.size();
    if (size > instant_entries) work.monitor().reserve(100 * size);
    const std::shared_ptr<const Matrix> matrix = to_eigen(pattern, work);
    if (size <= instant_entries) return order_with_eigen(*matrix);

    // Eigen cannot be interrupted. It gets a thread that owns all it touches, so that we can walk away from it.
    std::packaged_task<std::vector<uint32_t>()> task([matrix] { return order_with_eigen(*matrix); });
    std::future<std::vector<uint32_t>> order = task.get_future();
    try {
        std::thread(std::move(task)).detach();
    } catch (const std::system_error&) {
        return order_with_eigen(*matrix);
    }
    while (order.wait_for(std::chrono::milliseconds(5)) != std::future_status::ready) work.monitor().poll();
    return order.get();
}

std::vector<uint32_t> breadth_first_order(const Pattern& pattern, Work& work) {
    std::vector<bool> seen(pattern.size());
    std::vector<uint32_t> order;
    order.reserve(pattern.size());
    const auto reach = [&](uint32_t row) {
        if (!seen[row]) order.push_back(row);
        seen[row] = true;
    };
    for (uint32_t next = 0, root = 0; next < pattern.size(); ++next) {
        while (next == order.size()) reach(root++);
        for (const uint32_t column : pattern[order[next]]) reach(column);
        work.spend(10 * pattern[order[next]].size());
    }
    return order;
}

// A graph needs a node that leads to all the others, so row i is node i + 1.
graph::Components components_of(const Pattern& pattern, Work& work) {
    graph::Graph graph;
    std::vector<graph::Graph::Branch> branches;
    for (graph.add_node(); graph.size() <= pattern.size();) branches.push_back({graph.add_node(), 1});
    graph.settle_chance(0, branches, 1);
    for (uint32_t row = 0; row < pattern.size(); ++row) {
        branches.clear();
        for (const uint32_t column : pattern[row]) branches.push_back({column + 1, 1});
        graph.settle_chance(row + 1, branches, 1);
    }
    graph::Components found = graph::find_components(graph, work.monitor());
    for (std::vector<uint32_t>* list : {&found.nodes, &found.starts}) {
        list->erase(list->begin());
        for (uint32_t& number : *list) --number;
    }
    return found;
}

std::vector<uint32_t> inverse_order(const std::vector<uint32_t>& order) {
    std::vector<uint32_t> places(order.size());
    for (uint32_t place = 0; place < order.size(); ++place) places[order[place]] = place;
    return places;
}

}  // namespace montmort::solve
