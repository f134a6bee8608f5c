#include "base/monitor.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/memory.hpp"

namespace montmort {
namespace {

std::optional<Error> limit_passed(const Limits& limits, double share, double seconds, uint64_t resident) {
    if (limits.timeout > 0 && seconds > share * limits.timeout) return out_of_time(limits.timeout);
    if (static_cast<double>(resident) > share * static_cast<double>(limits.max_memory))
        return out_of_memory(limits.max_memory);
    return std::nullopt;
}

}  // namespace

Error out_of_memory(uint64_t max_memory) {
    return {Fault::limit, "reached the memory limit of " + in_bytes(max_memory), "raise --max-memory"};
}

Error out_of_time(double timeout) {
    return {Fault::limit, fmt::format("reached the time limit of {} s", timeout), "raise --timeout"};
}

Monitor::Monitor(Limits limits, const std::atomic<bool>* cancelled, Listener listener)
    : limits_(limits), cancelled_(cancelled), listener_(std::move(listener)), start_(std::chrono::steady_clock::now()) {
    if (limits_.max_memory == 0) limits_.max_memory = available_memory() / 10 * 8;
}

Monitor::Monitor(const Monitor& parent, Limits limits) : Monitor(limits, parent.cancelled_, parent.listener_) {
    start_ = parent.start_;
}

double Monitor::seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

void Monitor::poll() {
    if (cancelled_ != nullptr && cancelled_->load(std::memory_order_relaxed))
        throw Error(Fault::interrupted, "interrupted");
    const double now = seconds();
    if (now < next_look_.load(std::memory_order_relaxed)) return;
    const uint64_t resident = resident_memory();
    if (auto error = limit_passed(limits_, 1, now, resident)) throw Error(*error);
    // Sooner near the limit, so that the work stops itself, and keeps what it has found, before it is stopped.
    next_look_ = now + std::clamp(seconds_to_fill(resident, limits_.max_memory), 0.0001, 0.01);
    if (!listener_) return;
    const std::lock_guard lock(mutex_);
    progress_.done = done_;
    progress_.memory = resident;
    progress_.seconds = now;
    listener_(progress_);
}

void Monitor::reserve(uint64_t bytes) const {
    if (bytes > limits_.max_memory || resident_memory() + bytes > limits_.max_memory)
        throw out_of_memory(limits_.max_memory);
}

void Monitor::begin(std::string_view phase, std::string_view unit, uint64_t total) {
    const std::lock_guard lock(mutex_);
    progress_ = {.phase = phase, .unit = unit, .total = total};
    done_ = 0;
}

std::optional<Error> Monitor::beyond(double share) const {
    return limit_passed(limits_, share, seconds(), resident_memory());
}

}  // namespace montmort
