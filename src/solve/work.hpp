#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <exception>
#include <optional>

#include "base/monitor.hpp"
#include "exact/integer.hpp"

namespace montmort::solve {

// What Effort::if_cheap allows. Up to `small_graph` nodes, an answer that is short is found whatever its steps cost.
constexpr uint64_t cheap_work = 2'000'000'000;
constexpr size_t small_graph = 10'000;

struct OverBudget : std::exception {};

// Counts work, in units of about a nanosecond. The count, and not the clock, decides when a budget is spent, so that
// every run gives the same answer. It also paces the polls of the monitor.
class Work {
public:
    static constexpr uint64_t unlimited = uint64_t{1} << 62;

    explicit Work(Monitor& monitor, uint64_t budget = unlimited) : monitor_(monitor), budget_(budget) {}

    Monitor& monitor() { return monitor_; }
    uint64_t left() const { return budget_ - std::min(spent_, budget_); }
    void lift_budget() { budget_ = unlimited; }

    void spend(uint64_t units) {
        spent_ += units;
        if (spent_ < next_poll_) return;
        if (spent_ > budget_) throw OverBudget();
        next_poll_ = spent_ + 200'000;
        done_ ? monitor_.poll(*done_) : monitor_.poll();
    }

    // Gives up now if work that is sure to come would pass the budget.
    void foresee(double units) const {
        if (budget_ != unlimited && units > static_cast<double>(left())) throw OverBudget();
    }

    // The same, where `done` parts of `total` took what has been spent, and the rest will take no less.
    void foresee_in_proportion(uint64_t done, uint64_t total) const {
        if (spent_ > budget_ / 16 && done > total / 256)
            foresee(static_cast<double>(spent_) * static_cast<double>(total - done) / static_cast<double>(done + 1) /
                    2);
    }

    void begin(std::string_view phase, std::string_view unit, uint64_t total = 0) {
        monitor_.begin(phase, unit, total);
        done_ = 0;
    }
    void report(uint64_t done) { done_ = done; }

private:
    Monitor& monitor_;
    uint64_t budget_;
    uint64_t spent_ = 0;
    uint64_t next_poll_ = 0;
    std::optional<uint64_t> done_;  // none if the progress is another's to report
};

inline uint64_t words(const exact::Integer& n) { return n.is_small() ? 1 : n.bits() / 64 + 1; }

// The work of multiplying integers of so many words: schoolbook, then Karatsuba and Toom, then Fourier transforms.
inline uint64_t product_cost(uint64_t a, uint64_t b) {
    const uint64_t shorter = std::min(a, b);
    if (shorter <= 32) return 10 + a * b;
    return std::max(a, b) * std::min<uint64_t>(static_cast<uint64_t>(std::sqrt(32 * shorter)), 500);
}

// The same for a greatest common divisor, or a rational reconstruction.
inline uint64_t gcd_cost(uint64_t size) { return 200 * size + 12 * product_cost(size, size); }

}  // namespace montmort::solve
