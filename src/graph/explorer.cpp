#include "graph/explorer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/wording.hpp"
#include "graph/rough_mass.hpp"

namespace montmort::graph {
namespace {

constexpr size_t cached_states = 50'000;  // beyond these, the table is worth fetching ahead
constexpr float no_mass = -std::numeric_limits<float>::infinity();

float log_sum(float a, float b) {
    return a == no_mass ? b : std::max(a, b) + std::log2(1 + std::exp2(-std::abs(a - b)));
}

}  // namespace

Explorer::Explorer(Rules& rules, Monitor& monitor) : rules_(rules), monitor_(monitor), crew_(monitor.limits()) {
    states_.insert({});
    graph_.add_node();
}

void Explorer::explore(Order order, uint64_t states, uint64_t work, double share) {
    if (complete() || limit_) return;
    monitor_.begin("exploring", "states");
    try {
        if (order == Order::likeliest_first) unexplored_log_mass();
        log_mass_.reset();
        for (next_poll_ = 0; !complete();) {
            if (unexplored_ == 0) throw rules_.dead_end();
            check_size();
            if (graph_.size() >= states || work_ >= work) break;
            if (work_ >= next_poll_) poll(share);
            if (order == Order::likeliest_first)
                expand_likeliest();
            else
                graph_.size() < cached_states ? expand_nearest() : expand_in_batches(states, work, share);
        }
    } catch (const Error& error) {
        stop_at(error, order);
    }
    likeliest_ = std::vector<Candidate>();
    log_masses_ = std::vector<float>();
}

bool Explorer::explore_node(Node node, double share) {
    log_mass_.reset();
    try {
        check_size();
        if (work_ >= next_poll_) poll(share);
        expand(node);
    } catch (const Error& error) {
        stop_at(error, Order::likeliest_first);
    }
    return !limit_;
}

void Explorer::check_size() const {
    if (const uint64_t most = monitor_.limits().max_states; graph_.size() > most)
        throw Error(Fault::limit, fmt::format("reached the limit of {} states", with_commas(most)),
                    "raise --max-states");
}

void Explorer::poll(double share) {
    constexpr uint64_t work_between_polls = 100'000;
    next_poll_ = work_ + work_between_polls;
    monitor_.poll(graph_.size());
    if (auto error = monitor_.beyond(share)) throw Error(*error);
}

void Explorer::stop_at(const Error& error, Order order) {
    if (error.fault == Fault::model) throw with_play(error, order);
    if (error.fault != Fault::limit) throw Error(error);
    reach_limit(error);
}

double Explorer::unexplored_log_mass() {
    if (!log_mass_) rank_frontier();
    return log_mass_.value_or(0);
}

void Explorer::rank_frontier() {
    const std::vector<long double> masses = rough_masses(graph_, monitor_);
    const auto log_of = [](long double mass) { return std::log2(mass + std::numeric_limits<long double>::min()); };
    long double total = 0;
    likeliest_.clear();
    log_masses_.assign(graph_.size(), no_mass);
    for (Node node = nearest_; node < graph_.size(); ++node) {
        if (!is_open(node)) continue;
        total += masses[node];
        log_masses_[node] = static_cast<float>(log_of(masses[node]));
        likeliest_.push_back({log_masses_[node], node});
    }
    std::make_heap(likeliest_.begin(), likeliest_.end());
    log_mass_ = static_cast<double>(log_of(total));
}

void Explorer::expand_nearest() {
    while (!is_open(nearest_)) ++nearest_;
    expand(nearest_);
}

// One batch is entered in the graph while the next is expanded. The batches are the same for any number of threads,
// and so is the graph.
void Explorer::expand_in_batches(uint64_t states, uint64_t work, double share) {
    while (forks_.size() + 1 < crew_.size())
        if (!forks_.emplace_back(rules_.fork())) forks_.resize(crew_.size() - 1);
    const uint64_t most = std::min(states - 1, monitor_.limits().max_states);
    while (!is_open(nearest_)) ++nearest_;
    Node next_node = nearest_;
    batches_[0].begin(mean_work_);
    for (size_t turn = 0;; ++turn) {
        Batch& expanded = batches_[turn % 2];
        Batch& next = batches_[1 - turn % 2];
        const std::span<const Expansion> earlier = expanded.expansions();
        if (!earlier.empty()) next_node = earlier.back().node + 1;
        const bool goes_on = graph_.size() <= most && work_ < work && (earlier.empty() || !earlier.back().failure);
        for (next.begin(mean_work_); goes_on && !next.is_full() && next_node < graph_.size(); ++next_node)
            if (is_open(next_node)) next.add(next_node, states_[next_node]);
        if (earlier.empty() && next.expansions().empty()) return;
        overlap(expanded, next);
        if (work_ >= next_poll_) poll(share);
    }
}

void Explorer::overlap(Batch& expanded, Batch& next) {
    constexpr uint64_t least_shared_work = 1000;
    if (crew_.size() == 1 || expanded.work_ahead() + next.work_ahead() < least_shared_work) {
        enter(expanded.expansions());
        return next.expand(rules_);
    }
    if (!forks_[0])
        return crew_.run(2, [&](unsigned seat) { seat == 0 ? next.expand(rules_) : enter(expanded.expansions()); });
    crew_.run(crew_.size(), [&](unsigned seat) {
        if (seat == 0) enter(expanded.expansions());
        next.expand(seat == 0 ? rules_ : *forks_[seat - 1]);
    });
}

void Explorer::expand_likeliest() {
    Node best = 0;
    do {
        std::pop_heap(likeliest_.begin(), likeliest_.end());
        best = likeliest_.back().node;
        likeliest_.pop_back();
    } while (!is_open(best));
    expand(best);
    log_masses_.resize(graph_.size(), no_mass);
    const long double leaving = leaving_weight(graph_, best);
    for (Edge edge = graph_.first_edge(best); edge < graph_.last_edge(best); ++edge) {
        const Node target = graph_.target(edge);
        if (!is_open(target)) continue;
        const long double share = graph_.rough_weight(best, edge) / leaving;
        const float log_weight = share > 0x1p-100L ? std::log2(static_cast<float>(share))
                                                   : static_cast<float>(std::log2(share + 0x1p-16000L));
        const float before = log_masses_[target];
        const float after = log_masses_[target] = log_sum(before, log_masses_[best] + log_weight);
        // Ranking a node again only when its mass passes a power of two keeps the heap small.
        if (std::floor(after) == std::floor(before)) continue;
        likeliest_.push_back({after, target});
        std::push_heap(likeliest_.begin(), likeliest_.end());
    }
}

void Explorer::expand(Node node) {
    single_.node = node;
    single_.state = states_[node];
    single_.fill(rules_);
    states_.fetch_slots(single_.hashes);
    enter(single_);
}

void Explorer::enter(std::span<Expansion> expansions) {
    constexpr size_t lead = 4;
    uint64_t work = 0;
    for (size_t i = 0; i < expansions.size() + 2 * lead; ++i) {
        if (i < expansions.size()) states_.fetch_slots(expansions[i].hashes);
        if (i - lead < expansions.size()) states_.fetch_strings(expansions[i - lead].hashes);
        if (i < 2 * lead) continue;
        enter(expansions[i - 2 * lead]);
        work += expansions[i - 2 * lead].successors.work;
    }
    if (!expansions.empty()) mean_work_ = work / expansions.size();
}

void Explorer::enter(Expansion& expansion) {
    entering_ = &expansion;
    if (expansion.failure) std::rethrow_exception(expansion.failure);
    const Node node = expansion.node;
    Successors& successors = expansion.successors;
    work_ += successors.work;
    arrivals_.clear();
    for (uint32_t i = 0; i < successors.steps.size(); ++i)
        arrivals_.push_back({arrive(expansion, i), successors.steps[i].transfer, i});
    if (successors.kind == NodeKind::end)
        graph_.settle_end(node, successors.outcome);
    else if (!successors.draws.empty())
        settle_draws(node, successors);
    else if (successors.kind == NodeKind::chance)
        settle(node, arrivals_, successors.weights.empty() ? arrivals_.size() : 0, successors);
    else
        settle_in_order(node, arrivals_, successors);
    --unexplored_;
}

Node Explorer::arrive(const Expansion& expansion, size_t index) {
    const Successors::Step& step = expansion.successors.steps[index];
    if (step.kind == NodeKind::frontier && step.begin != step.end) {
        const auto [node, is_new] = states_.insert(expansion.successors.state(step), expansion.hashes[index]);
        if (is_new) {
            graph_.add_node();
            ++unexplored_;
            work_ += step.end - step.begin;
        }
        return node;
    }
    if (step.kind == NodeKind::end && step.outcome >= ends_.size()) ends_.resize(step.outcome + 1);
    Node& node = step.kind == NodeKind::end        ? ends_[step.outcome]
                 : step.kind == NodeKind::rejected ? rejected_
                                                   : unknown_;
    if (node == 0) {
        node = graph_.add_node();
        states_.skip();
        if (step.kind == NodeKind::end) graph_.settle_end(node, step.outcome);
        if (step.kind == NodeKind::rejected) graph_.settle_rejected(node);
    }
    return node;
}

void Explorer::add_branch(const Arrival& arrival, uint32_t weight) {
    if (arrival.transfer != 0) {
        transfers_.resize(graph_.edge_count() + branches_.size());
        transfers_.push_back(arrival.transfer);
    }
    branches_.push_back({arrival.target, weight});
}

void Explorer::settle_in_order(Node node, std::span<const Arrival> arrivals, const Successors& successors) {
    branches_.clear();
    for (const Arrival& arrival : arrivals) add_branch(arrival, 1);
    if (successors.kind == NodeKind::yield) return graph_.settle_yield(node, successors.outcome, branches_[0].target);
    graph_.settle_choice(node, successors.kind, branches_);
}

void Explorer::settle_draws(Node node, Successors& successors) {
    if (successors.kind == NodeKind::chance) {
        for (Arrival& arrival : arrivals_) arrival.transfer = successors.draws[0].transfer;
        return settle(node, arrivals_, successors.draws[0].denominator, successors);
    }
    options_.clear();
    uint32_t begin = 0;
    for (const Successors::Draw& draw : successors.draws) {
        const std::span<Arrival> steps = std::span(arrivals_).subspan(begin, draw.end - begin);
        begin = draw.end;
        options_.push_back({steps.size() == 1 ? steps[0].target : graph_.add_node(), draw.transfer});
        if (steps.size() == 1) continue;
        states_.skip();
        settle(options_.back().target, steps, draw.denominator, successors);
    }
    settle_in_order(node, options_, successors);
}

// Steps with the same target and transfer become one edge. Without a denominator, they have weights.
void Explorer::settle(Node node, std::span<Arrival> arrivals, uint32_t denominator, Successors& successors) {
    const auto key = [](const Arrival& arrival) { return uint64_t{arrival.target} << 32 | arrival.transfer; };
    if (!std::ranges::is_sorted(arrivals, {}, key)) std::ranges::sort(arrivals, {}, key);
    branches_.clear();
    targets_.clear();
    weights_.clear();
    for (size_t i = 0; i < arrivals.size(); ++i) {
        const Arrival& arrival = arrivals[i];
        if (i == 0 || key(arrival) != key(arrivals[i - 1])) {
            add_branch(arrival, 0);
            if (denominator == 0) targets_.push_back(arrival.target);
            if (denominator == 0) weights_.push_back(std::move(successors.weights[arrival.step]));
        } else if (denominator == 0) {
            weights_.back() += successors.weights[arrival.step];
        }
        branches_.back().weight += successors.steps[arrival.step].numerator;
    }
    denominator != 0 ? graph_.settle_chance(node, branches_, denominator)
                     : graph_.settle_chance(node, targets_, weights_);
}

std::vector<uint32_t> Explorer::transfers() const {
    std::vector<uint32_t> all(transfers_.empty() ? 0 : graph_.edge_count());
    std::ranges::copy(transfers_, all.begin());
    return all;
}

Graph Explorer::take_graph() && {
    states_ = {};
    transfers_ = std::vector<uint32_t>();
    return std::move(graph_);
}

}  // namespace montmort::graph
