#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "base/error.hpp"

namespace montmort {

struct Limits {
    uint64_t max_states = 100'000'000;
    uint64_t max_memory = 0;  // bytes; 0 for most of what is free
    double timeout = 0;       // seconds; 0 for none
    unsigned threads = 0;     // 0 for every core
};

Error out_of_memory(uint64_t max_memory);
Error out_of_time(double timeout);

struct Progress {
    std::string_view phase;  // "exploring"
    std::string_view unit;   // "states"
    uint64_t done = 0;
    uint64_t total = 0;  // 0 if unknown
    uint64_t memory = 0;
    double seconds = 0;
};

// Holds one piece of work to its limits, and reports its progress. Any thread may call it.
class Monitor {
public:
    using Listener = std::function<void(const Progress&)>;

    explicit Monitor(Limits limits = {}, const std::atomic<bool>* cancelled = nullptr, Listener listener = {});
    // For a part of the parent's work, on the same clock but with limits of its own.
    Monitor(const Monitor& parent, Limits limits);

    const Limits& limits() const { return limits_; }

    // Throws an Error if the work was cancelled or is past its time or memory. It costs one look at the clock,
    // and long loops must call it at least every few milliseconds.
    void poll();
    void poll(uint64_t done) {
        done_.store(done, std::memory_order_relaxed);
        poll();
    }

    // Throws if `bytes` more would pass the memory limit. For single large allocations.
    void reserve(uint64_t bytes) const;

    // Names the work that later polls report. The texts must be literals.
    void begin(std::string_view phase, std::string_view unit, uint64_t total = 0);

    // The limit of time or memory that is more than `share` used, if any.
    std::optional<Error> beyond(double share) const;

    bool is_out_of_time() const { return limits_.timeout > 0 && seconds() > limits_.timeout; }

private:
    double seconds() const;

    Limits limits_;
    const std::atomic<bool>* cancelled_;
    Listener listener_;
    std::chrono::steady_clock::time_point start_;
    std::atomic<double> next_look_ = 0;
    std::atomic<uint64_t> done_ = 0;
    std::mutex mutex_;
    Progress progress_;
};

}  // namespace montmort
